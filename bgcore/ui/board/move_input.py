"""Enters a play by taps, drags and typing. What becomes of it is up to the mode."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from bgcore.errors import IllegalActionError
from bgcore.formats import format_play
from bgcore.language import _
from bgcore.rules import BAR, OFF, Action, Move, Phase, Position, Step, Turn
from bgcore.rules.hops import resolve
from bgcore.rules.position import distance, rearmost
from bgcore.rules.referee import out_of_turn
from bgcore.rules.refusals import why_not
from bgcore.rules.steps import Obstacle
from bgcore.ui.app.inputs import Drop, Gesture, Lift, TakeStep, Tap
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Table
from bgcore.ui.board.areas import DICE, place_in


def proceeds(table: Table, gesture: Gesture) -> bool:
    """Whether this is a tap on dice that have nothing left to swap, and so confirms or rolls."""
    turn = table.session.turn
    return gesture == Tap(DICE) and not (turn and not turn.complete)


def moved(model: Model, table: Table, gesture: Gesture) -> tuple[Model, Table]:
    """The table after a gesture, and the model with what there is to say and hear of it.

    A refused drop is no error, since the checker has to go back all the same.
    """
    try:
        after = _moved(table, gesture, model.preferences.tap_to_select)
    except IllegalActionError as error:
        if not isinstance(gesture, Drop):
            raise
        return model.refuse(str(error)), table._replace(picked=None)
    before, turn = table.session.turn, after.session.turn
    if before is None or turn is None or turn is before:
        return model, after
    text = "{play}"
    if turn.complete:
        by_keys = isinstance(gesture, TakeStep)
        text = (
            _("{play}. Press Enter to confirm.")
            if by_keys
            else _("{play}. Tap the dice to confirm.")
        )
    model = model.play_sound(step_sound(turn.steps[len(before.steps) :]), touched=True)
    return model.say(text.format(play=format_play(turn.steps))), after


def stands(before: Table, after: Table) -> Move | None:
    """The play, if a step has just ended one that cannot be taken back, and so need not wait."""
    turn = after.session.turn
    if turn is None or turn is before.session.turn:
        return None
    final = turn.position.finished or (turn.complete and after.session.game.settings.touch_move)
    return Move.of(turn.steps) if final else None


def with_steps_made(session: Session, action: Action) -> Action:
    """A typed play may be the rest of the turn, or all of it."""
    turn = session.turn
    if not (isinstance(action, Move) and session.game.phase is Phase.MOVE and turn and turn.steps):
        return action
    try:
        return Move.of(resolve(turn, action.hops).steps)
    except IllegalActionError:
        if session.game.settings.touch_move and not can_become(turn, action):
            raise
        return action


def can_become(turn: Turn, play: Move) -> bool:
    """Whether the steps made so far can still lead to the position after this whole play."""
    try:
        return resolve(Turn.begin(turn.start, turn.dice), play.hops).position in _endings(turn)
    except IllegalActionError:
        return False


def _endings(turn: Turn) -> set[Position]:
    if turn.complete:
        return {turn.position}
    return {position for onward in turn.continuations() for position in _endings(onward)}


def with_play(table: Table, action: Action | None) -> Table:
    """Shows a legal play as made, though it is not yet in the match."""
    turn = table.session.turn
    if turn is None or not isinstance(action, Move):
        return table
    return with_turn(table, resolve(Turn.begin(turn.start, turn.dice), action.hops))


def undone(table: Table) -> Table:
    """Without the last step. Raises IllegalActionError."""
    turn = table.session.turn
    if not (turn and turn.steps) or table.session.game.phase is not Phase.MOVE:
        raise IllegalActionError("no-undo", _("There is nothing to take back."))
    if table.session.game.settings.touch_move:
        raise IllegalActionError("touch-move", _("With touch-move, a step stands."))
    return with_turn(table, turn.undone())


def restarted(table: Table) -> Table:
    """Without the steps that can be taken back."""
    turn = table.session.turn
    if not (turn and turn.steps) or table.session.game.settings.touch_move:
        return table
    return with_turn(table, Turn.begin(turn.start, turn.dice))


def with_turn(table: Table, turn: Turn) -> Table:
    return table._replace(session=replace(table.session, turn=turn), picked=None)


def step_sound(steps: Sequence[Step]) -> str:
    """One sound for steps that are made at once."""
    if any(step.hits for step in steps):
        return "hit"
    return "off" if any(step.target == OFF for step in steps) else "step"


def _moved(table: Table, gesture: Gesture, tap_to_select: bool) -> Table:
    match gesture:
        case Tap(area) if area == DICE:
            return table._replace(swapped=not table.swapped)
        case Tap(area):
            return _tap(table, _place(table, area), tap_to_select)
        case Lift(area):
            return table if area == DICE else _lift(table, _place(table, area))
        case Drop(area):
            if table.picked is None or area in ("", DICE) or _place(table, area) == table.picked:
                return table._replace(picked=None)
            return _send(table, table.picked, _place(table, area))
        case TakeStep(source, die):
            if onward := _turn(table).then(source, die):
                return with_turn(table, onward)
            raise why_not(_turn(table), source)
        case _:
            assert_never(gesture)


def _place(table: Table, area: str) -> int:
    return place_in(area, table.session.game.turn != table.session.bottom)


def _turn(table: Table) -> Turn:
    session = table.session
    if session.game.phase is not Phase.MOVE or session.turn is None:
        raise out_of_turn(session.game)
    return session.turn


def _tap(table: Table, place: int, tap_to_select: bool) -> Table:
    turn = _turn(table)
    own = place != OFF and turn.position.mover[place] > 0
    if table.picked is not None:
        if place == table.picked:
            return table._replace(picked=None)
        if not own or place in turn.routes(table.picked):
            return _send(table, table.picked, place)
    if table.session.game.settings.touch_move or (own and tap_to_select):
        return _lift(table, place)
    dice = sorted(set(turn.due), reverse=not table.swapped)
    if own:
        return with_turn(table, _by_left_die(turn, dice, place))
    return with_turn(table, _borne_off(turn, dice) if place == OFF else _landing_on(turn, place))


def _lift(table: Table, place: int) -> Table:
    """Picks a checker up, which commits to nothing."""
    if not any(_turn(table).continuations(place)):
        raise why_not(_turn(table), place)
    return table._replace(picked=place)


def _send(table: Table, source: int, target: int) -> Table:
    turn = _turn(table)
    # Of two equal ways the first is taken, so the left die has to lead.
    left_first = turn._replace(due=tuple(sorted(turn.due, reverse=not table.swapped)))
    onward = left_first.routes(source).get(target)
    if onward is None:
        raise why_not(turn, source, target)
    return with_turn(table, onward)


def _by_left_die(turn: Turn, dice: list[int], source: int) -> Turn:
    for die in dice:
        if onward := turn.then(source, die):
            return onward
    raise why_not(turn, source)


def _borne_off(turn: Turn, dice: list[int]) -> Turn:
    for die in dice:
        for onward in turn.continuations():
            if (onward.steps[-1].target, onward.steps[-1].die) == (OFF, die):
                return onward
    last = rearmost(turn.position.mover)
    raise why_not(turn, turn.entrance if last == BAR else last, OFF)


def _landing_on(turn: Turn, point: int) -> Turn:
    """Makes the point with two checkers, or brings the only one that can come."""

    def arrivals(start: Turn) -> list[Turn]:
        return [onward for onward in start.continuations() if onward.steps[-1].target == point]

    first = arrivals(turn)
    for onward in first:
        if second := arrivals(onward):
            return second[0]
    if len(first) == 1:
        return first[0]
    if turn.complete or point >= BAR:
        raise why_not(turn, point)
    raise _why_no_point(turn, point)


def _why_no_point(turn: Turn, point: int) -> IllegalActionError:
    """A tap on a blot that may not be hit yet is told so, whichever checker was meant."""
    sources = (place for place, count in enumerate(turn.position.mover) if count)
    for source in (place for place in sources if distance(place) > point):
        if (refusal := why_not(turn, source, point)).code == Obstacle.MAY_NOT_HIT.value:
            return refusal
    return IllegalActionError(
        "no-point", _("You cannot make the {point}-point. Tap a checker to move it."), point=point
    )
