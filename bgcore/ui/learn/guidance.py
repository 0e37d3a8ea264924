"""What a guided task says while its play is being entered, and which control it points to."""

from typing import NamedTuple

from bgcore.language import _
from bgcore.learning.course.answers import answer_of
from bgcore.learning.course.lesson import Task
from bgcore.rules import Move, Turn
from bgcore.ui.app.scene import Table
from bgcore.ui.board.move_input import can_become


class Guidance(NamedTuple):
    words: str
    control: str = ""
    """dice, undo or confirm"""


def has_strayed(task: Task, turn: Turn | None) -> bool:
    """Whether the steps made can no longer become the task's play."""
    play = answer_of(task)
    return bool(turn and turn.steps and isinstance(play, Move) and not can_become(turn, play))


def guidance(task: Task, table: Table, tap_to_select: bool) -> Guidance:
    turn = table.session.turn
    if turn and has_strayed(task, turn):
        return Guidance(_why_astray(task, turn, table.swapped, tap_to_select), "undo")
    if turn and turn.complete:
        return Guidance(_("That is the play. Press Confirm to end your turn."), "confirm")
    if not task.by_taps:
        return Guidance(_(task.guide))
    if tap_to_select:
        how = _("Tap a checker, and then the place where it should go.")
        return Guidance(f"{_(task.guide)} {how}")
    swap = task.swaps and turn and not (turn.steps or table.swapped)
    return Guidance(f"{_(task.guide)} {_(task.by_taps)}", "dice" if swap else "")


def _why_astray(task: Task, turn: Turn, swapped: bool, tap_to_select: bool) -> str:
    before, step = turn.undone(), turn.steps[-1]
    if has_strayed(task, before):
        return _("An earlier step left the arrows. Press Undo until they show again.")
    if task.slip and not before.steps and (step.source, step.die) == task.slip[:2]:
        return _(task.slip.text)
    right = [each for each in before.continuations(step.source) if not has_strayed(task, each)]
    if not right:
        return _(
            "That step is allowed, but it used the {die} on a checker that should stay. Press "
            "Undo to see the arrows again."
        ).format(die=step.die)
    words = _("That step played the {die}, and this checker needs the {other}. Press Undo.").format(
        die=step.die, other=right[0].steps[-1].die
    )
    first = min(before.due) if swapped else max(before.due)
    if step.die == first and not tap_to_select:
        words += " " + _("A tap plays the first die, so then tap the dice to swap them.")
    return words
