"""Runs the match clock, for as long as a person has a decision in plain view."""

from dataclasses import replace

from bgcore.errors import IllegalActionError
from bgcore.language import _
from bgcore.rules import Phase, Roll, Timeout
from bgcore.ui import flow
from bgcore.ui.clock import SECOND, Clock
from bgcore.ui.effects import Intent, Later
from bgcore.ui.model import Handler, Model
from bgcore.ui.modes import Ticking
from bgcore.ui.session import Session

_MOVES_A_GAME = 10_000


def move_number(session: Session) -> int:
    """A roll belongs to the move that follows it, so the two share one delay."""
    made = sum(not isinstance(entry.action, Roll) for entry in session.log.entries)
    return _MOVES_A_GAME * len(session.match.games) + made


def clock_now(model: Model) -> Clock | None:
    """The session's clock is charged only when it stops, so that no tick has to be saved."""
    session, ticking = model.session, model.ticking
    if session is None or session.clock is None or not ticking or ticking.match != session.id:
        return session.clock if session else None
    return session.clock.charged(ticking.player, ticking.move, model.time - ticking.since)


def checked(model: Model) -> Model:
    """Reads the time before an intent, so that a move that comes too late does not count."""
    model = replace(model, time=model.now()) if model.ticking else model
    clock = clock_now(model)
    if not model.ticking or clock is None or clock.left[model.ticking.player]:
        return model
    return flow.perform(replace(_stopped(model), check=None), Timeout())


def followed(before: Model, model: Model) -> Model:
    """Starts and stops the clock after an intent."""
    session = model.session
    if session and session.clock and session.clock.paused and _has_acted(before, session):
        model = _with_clock(model, session.clock._replace(paused=False))
    due = _due(model)
    if model.ticking and model.ticking[:3] != due:
        model = _stopped(model)
    if due and not model.ticking:
        now = model.now()
        model = _next_tick(replace(model, time=now, ticking=Ticking(*due, now)))
    return model


def _has_acted(before: Model, session: Session) -> bool:
    """A step or a decision ends a pause. The computer's does not."""
    earlier = before.session
    if earlier is None or earlier.id != session.id or before.computer_decides:
        return False
    return (earlier.game, earlier.turn) != (session.game, session.turn)


def _due(model: Model) -> tuple[str, int, int] | None:
    session = model.session
    if session is None or session.clock is None or session.clock.paused or session.studying:
        return None
    game, waiting = session.game, model.frames or (model.check and not model.check.judgement)
    if model.hidden or model.sheet or model.editor or waiting:
        return None
    if game.phase in (Phase.OPENING, Phase.OVER) or game.decider == session.computer:
        return None
    return session.id, game.decider, move_number(session)


def _with_clock(model: Model, clock: Clock) -> Model:
    return replace(model, session=replace(flow.playing(model), clock=clock))


def _stopped(model: Model) -> Model:
    clock = clock_now(model)
    return replace(_with_clock(model, clock) if clock else model, ticking=None)


def _next_tick(model: Model) -> Model:
    """Wakes when the reading changes."""
    clock, ticking = clock_now(model), model.ticking
    assert clock
    assert ticking
    running = clock.delay_left(ticking.move) or clock.left[ticking.player]
    return model.causing(Later(running % SECOND or SECOND, Intent("tick", str(ticking))))


def tick(model: Model, run: str) -> Model:
    return _next_tick(model) if run == str(model.ticking) else model


def pause(model: Model, _value: str) -> Model:
    clock = flow.playing(model).clock
    if clock is None:
        raise IllegalActionError("no-clock", _("This match has no clock."))
    told = _("The clock runs again.") if clock.paused else _("The clock is paused.")
    return _with_clock(model, clock._replace(paused=not clock.paused)).saying(told)


HANDLERS: dict[str, Handler] = {
    "tick": tick,
    "pause": pause,
    "hidden": lambda model, hidden: replace(model, hidden=bool(hidden)),
}
