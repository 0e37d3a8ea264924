"""The lessons, in the order of the course."""

from collections.abc import Container

from bgcore.learning.course.chapters import cube, endings, openings, plans, rules, tactics, variants
from bgcore.learning.course.lesson import Chapter, Lesson

CHAPTERS: tuple[Chapter, ...] = tuple(
    each.CHAPTER for each in (rules, openings, tactics, plans, endings, cube, variants)
)
LESSONS = {lesson.key: lesson for chapter in CHAPTERS for lesson in chapter.lessons}


def lesson_on(theme: str) -> Lesson | None:
    return next((lesson for lesson in LESSONS.values() if theme in lesson.themes), None)


def next_lesson(done: Container[str], after: str = "") -> Lesson | None:
    """The first that is not done, looking on from `after` and then from the start."""
    keys = list(LESSONS)
    first = keys.index(after) + 1 if after else 0
    return next((LESSONS[key] for key in keys[first:] + keys[:first] if key not in done), None)
