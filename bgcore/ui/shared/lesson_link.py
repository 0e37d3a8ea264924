"""The way from errors to the lesson about them. The start does not import this."""

from collections.abc import Iterable

from bgcore.analysis.themes import CUBE_ERRORS
from bgcore.language import _
from bgcore.learning.course.chapters import LESSONS, lesson_on
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup
from bgcore.ui.app.markup import button


def lesson_link(themes: Iterable[str], in_race: bool = False) -> Markup:
    """A button for the first of these themes that has a lesson, so give the costliest first."""
    for theme in themes:
        if lesson := LESSONS["race-cube"] if in_race and theme in CUBE_ERRORS else lesson_on(theme):
            label = _("Lesson: {title}").format(title=_(lesson.title))
            opening = routes.Follow({"lesson": lesson.key})
            return button(label, opening, style="lesson-link", symbol="bulb")
    return EMPTY
