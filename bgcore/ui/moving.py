"""Intents that move checkers: taps and drags on the board."""

from dataclasses import replace

from bgcore.errors import IllegalActionError
from bgcore.formats import format_play
from bgcore.language import _
from bgcore.rules import BAR, HAND, OFF, Move, Phase, Turn
from bgcore.rules.position import rearmost
from bgcore.rules.referee import out_of_turn
from bgcore.rules.refusals import why_not
from bgcore.ui import decisions, flow, tutor
from bgcore.ui.model import Handler, Model
from bgcore.ui.session import Session

DICE = "dice"
BAR_AREA = "bar"
TRAYS = ("tray-bottom", "tray-top")


def place_in(area: str, on_top: bool) -> int:
    """A side's place for an area of the board. Areas are numbered from the bottom side."""
    if area == BAR_AREA:
        return BAR
    if area in TRAYS:
        # Checkers in hand wait where they enter: in the other side's tray.
        return OFF if area == TRAYS[on_top] else HAND
    return BAR - int(area) if on_top else int(area)


def place_of(session: Session, area: str) -> int:
    return place_in(area, session.game.turn != session.bottom)


def tap(model: Model, area: str) -> Model:
    if model.frames:
        return _skip(model)
    if area == DICE:
        return _tap_dice(model)
    session, turn = _moving(model)
    place = place_of(session, area)
    own = place != OFF and turn.position.mover[place] > 0
    if model.selected is not None:
        if place == model.selected:
            return replace(model, selected=None)
        if not own or place in turn.routes(model.selected):
            return _send(model, turn, model.selected, place)
    touch_move = session.game.settings.touch_move
    if touch_move or (own and model.preferences.tap_to_select):
        return lift(model, area)
    if own:
        return _advance(model, _by_left_die(model, turn, place))
    return _advance(model, _borne_off(model, turn) if place == OFF else _landing_on(turn, place))


def lift(model: Model, area: str) -> Model:
    """Picks a checker up, which commits to nothing."""
    if model.frames:
        return _skip(model)
    session, turn = _moving(model)
    place = place_of(session, area)
    if not any(turn.continuations(place)):
        raise why_not(turn, place)
    return replace(model, selected=place)


def drop(model: Model, area: str) -> Model:
    source = model.selected
    model = replace(model, selected=None)
    if source is None or area in ("", DICE):
        return model
    session, turn = _moving(model)
    target = place_of(session, area)
    return model if target == source else _send(model, turn, source, target)


def take_step(model: Model, step: str) -> Model:
    """`step` is a place and a die."""
    turn, (source, die) = _moving(model)[1], map(int, step.split())
    onward = turn.then(source, die)
    if onward is None:
        raise why_not(turn, source)
    return _advance(model, onward, _("{play}. Press Enter to confirm."))


def dice_order(model: Model, turn: Turn) -> list[int]:
    """The dice still due, the left one first."""
    return sorted(set(turn.due), reverse=not model.swapped)


def _skip(model: Model) -> Model:
    return replace(model, frames=()) if model.frames[0].skippable else model


def _moving(model: Model) -> tuple[Session, Turn]:
    session = flow.deciding(model)
    if session.game.phase is not Phase.MOVE or session.turn is None:
        raise out_of_turn(session.game)
    return session, session.turn


def _tap_dice(model: Model) -> Model:
    turn = flow.deciding(model).turn
    if turn and not turn.complete:
        return replace(model, swapped=not model.swapped)
    return decisions.proceed(model, "")


def _send(model: Model, turn: Turn, source: int, target: int) -> Model:
    # Of two equal ways the first is taken, so the left die has to lead.
    left_first = turn._replace(due=tuple(sorted(turn.due, reverse=not model.swapped)))
    onward = left_first.routes(source).get(target)
    if onward is None:
        raise why_not(turn, source, target)
    return _advance(model, onward)


def _by_left_die(model: Model, turn: Turn, source: int) -> Turn:
    for die in dice_order(model, turn):
        if onward := turn.then(source, die):
            return onward
    raise why_not(turn, source)


def _borne_off(model: Model, turn: Turn) -> Turn:
    for die in dice_order(model, turn):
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
    raise IllegalActionError(
        "no-point", _("You cannot make the {point}-point. Tap a checker to move it."), point=point
    )


def _advance(model: Model, turn: Turn, whole: str = "") -> Model:
    session = flow.playing(model)
    sound = flow.step_sound(turn.hits > (session.turn or turn).hits)
    model = flow.with_turn(model, turn)
    # Neither the last checker off nor a touch-move play can be taken back, so neither waits.
    if turn.position.finished or (turn.complete and session.game.settings.touch_move):
        return tutor.submit(model, Move.of(turn.steps))
    text = (whole or _("{play}. Tap the dice to confirm.")) if turn.complete else "{play}"
    return replace(model, sound=sound).saying(text.format(play=format_play(turn.steps)))


HANDLERS: dict[str, Handler] = {"tap": tap, "lift": lift, "drop": drop, "take-step": take_step}
