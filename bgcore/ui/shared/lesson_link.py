"""The way from errors to the lesson about them. The start does not import this."""

from collections.abc import Iterable

from bgcore.analysis.themes import CUBE_ERRORS, GENERAL, THEMES
from bgcore.language import _
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup
from bgcore.ui.app.markup import button


def lesson_link(themes: Iterable[str], in_race: bool = False) -> Markup:
    """A button for the first of these themes that has a lesson, so give the costliest first."""
    theme = next((each for each in themes if each in THEMES and each != GENERAL), None)
    if theme is None:
        return EMPTY
    label = _("Lesson: {theme}").format(theme=_(THEMES[theme]))
    lesson = "race-cube" if in_race and theme in CUBE_ERRORS else theme
    return button(label, routes.Follow({"lesson": lesson}), style="lesson-link", symbol="bulb")
