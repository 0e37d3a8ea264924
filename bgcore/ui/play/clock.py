"""Runs the match clock, for as long as a person has a decision in plain view."""

from bgcore.errors import IllegalActionError
from bgcore.language import _
from bgcore.rules import Phase, Roll, Timeout
from bgcore.ui.app.effects import Later
from bgcore.ui.app.match.clock import SECOND, Clock
from bgcore.ui.app.match.seats import Local
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import replace
from bgcore.ui.play import animation, flow
from bgcore.ui.play.messages import Tick
from bgcore.ui.play.state import Playing, Ticking, on_table, playing

_MOVES_A_GAME = 10_000


def clock_now(model: Model, state: Playing) -> Clock | None:
    """The session's clock is charged once a second, and when it stops."""
    clock, ticking = state.session.clock, state.ticking
    if clock is None or ticking is None:
        return clock
    return clock.charged(ticking.player, ticking.move, model.world.now() - ticking.since)


def timed_out(model: Model) -> Model | None:
    """The lost match, if the time is gone. Asked before input too, since timers can be late."""
    state = playing(model)
    clock = clock_now(model, state)
    if state.ticking is None or clock is None or clock.left[state.ticking.player]:
        return None
    model = flow.settle(flow.record(_stopped(model, state).say(""), Timeout()))
    # Whoever was about to confirm has to read this first.
    return animation.hold(model, flow.READ, skippable=False)


def tick(model: Model, run: Ticking) -> Model:
    state = model.mode
    if not isinstance(state, Playing) or state.ticking is not run:
        return model
    # Charging the clock saves it, so that a crash gives no time back. `follow` starts it again.
    return timed_out(model) or _stopped(model, state)


def pause(model: Model) -> Model:
    state = playing(model)
    clock = state.session.clock
    if clock is None:
        raise IllegalActionError("no-clock", _("This match has no clock."))
    told = _("The clock runs again.") if clock.paused else _("The clock is paused.")
    return model.with_mode(_with_clock(state, clock._replace(paused=not clock.paused))).say(told)


def follow(before: Model, model: Model) -> Model:
    """Starts and stops the clock."""
    state = on_table(model)
    if state is None or (clock := state.session.clock) is None:
        return model
    if clock.paused and _has_acted(on_table(before), state.session):
        state = _with_clock(state, clock._replace(paused=False))
        model = model.with_mode(state)
    due = _due(model, state)
    if state.ticking and state.ticking[:2] == due:
        return model
    model = _stopped(model, state) if state.ticking else model
    if due is None:
        return model
    run = Ticking(*due, model.world.now())
    state = replace(playing(model), ticking=run)
    return _next_tick(model.with_mode(state), state, run)


def _has_acted(earlier: Playing | None, session: Session) -> bool:
    """A step or a decision ends a pause. The computer's does not."""
    if earlier is None or earlier.session.id != session.id or earlier.computer_decides:
        return False
    return (earlier.session.game, earlier.session.turn) != (session.game, session.turn)


def _due(model: Model, state: Playing) -> tuple[int, int] | None:
    """Whose time should run, and for which move."""
    session = state.session
    covered = model.device.hidden or model.dialogs or model.mode is not state
    waiting = state.frames or (model.aside and model.aside.holds())
    if covered or waiting or session.clock is None or session.clock.paused:
        return None
    if session.game.phase in (Phase.OPENING, Phase.OVER) or session.seat != Local():
        return None
    # A roll belongs to the move that follows it, so the two share one delay.
    made = sum(not isinstance(entry.action, Roll) for entry in session.log.entries)
    return session.game.decider, _MOVES_A_GAME * len(session.match.games) + made


def _with_clock(state: Playing, clock: Clock | None) -> Playing:
    return state.with_subject(replace(state.session, clock=clock))


def _stopped(model: Model, state: Playing) -> Model:
    return model.with_mode(replace(_with_clock(state, clock_now(model, state)), ticking=None))


def _next_tick(model: Model, state: Playing, run: Ticking) -> Model:
    """Wakes when the reading changes."""
    clock = clock_now(model, state)
    assert clock
    running = clock.delay_left(run.move) or clock.left[run.player]
    return model.with_effect(Later(running % SECOND or min(running, SECOND), Tick(run)))
