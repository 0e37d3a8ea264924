"""Checks a learner's answer to a lesson's task."""

from bgcore.analysis.advice import NO_DOUBLE
from bgcore.formats import parse_action
from bgcore.learning.course.lesson import Task
from bgcore.rules import Action, Game, apply


def answer_of(task: Task) -> Action | None:
    """None means rolling without doubling."""
    return None if task.answer == NO_DOUBLE else parse_action(task.answer)


def is_right(task: Task, game: Game, action: Action | None) -> bool:
    """Raises IllegalActionError."""
    wanted = answer_of(task)
    if action is None or wanted is None:
        return action is wanted
    return apply(game, action) == apply(game, wanted)
