"""Checks a learner's answer to a lesson's task."""

from bgcore.analysis.advice import NO_DOUBLE, Option, play_of
from bgcore.formats import format_play, parse_action
from bgcore.learning.course.lesson import Task
from bgcore.rules import Action, Choose, Game, apply


def answer_of(task: Task) -> Action | None:
    """None means rolling without doubling."""
    return None if task.answer == NO_DOUBLE else parse_action(task.answer)


def label_of(task: Task, game: Game) -> str:
    """The answer as a hint would write it."""
    play, action = play_of(game, task.answer), answer_of(task)
    notation = f"{action.die}-{action.die}" if isinstance(action, Choose) else ""
    return Option(task.answer, format_play(play.steps) if play else notation, 0, None, 0).label


def is_right(task: Task, game: Game, action: Action | None) -> bool:
    """Raises IllegalActionError."""
    wanted = answer_of(task)
    if action is None or wanted is None:
        return action is wanted
    return apply(game, action) == apply(game, wanted)
