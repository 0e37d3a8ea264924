"""Carries a match forward: a player's action, then all that follows from it by itself."""

from bgcore.engine.resigning import certain_loss
from bgcore.rules import (
    BAR,
    OFF,
    Action,
    Choose,
    Imported,
    Match,
    Move,
    Phase,
    Play,
    Reject,
    Resign,
    Roll,
    Turn,
    plays,
)
from bgcore.rules.cube import against_offering
from bgcore.rules.dice import Seed, throw
from bgcore.rules.position import HOME, pips
from bgcore.rules.referee import Entry
from bgcore.ui.app import routes
from bgcore.ui.app.match.seats import Computer, DiceSource, Local
from bgcore.ui.app.match.session import History, Session
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Table
from bgcore.ui.app.values import replace
from bgcore.ui.board.move_input import step_sound
from bgcore.ui.play import friend_moves
from bgcore.ui.play.animation import hold, hold_decision, paced, show_steps
from bgcore.ui.play.state import Playing, on_table, playing, with_session
from bgcore.ui.shared import narration

READ = 1500
"""Milliseconds in which a sentence can be read."""


def resume(model: Model, session: Session) -> Model:
    """Puts a match on the table as it stood, and lets it go on."""
    if session.dice is DiceSource.SHARED:
        if session.id:
            model = revive(model.show_only(Playing(Table(session))))
            return model.send(routes.Rejoin(session.id))
        if session.end == (0, 0):
            return model.send(routes.Invite(session.match))
        # The friend has no part in a copy.
        session = replace(session, seats=(Local(), Local()), dice=DiceSource.SEEDED)
    if session.imported or not session.id:
        today = model.world.date()
        match = replace(session.match, details=session.match.details._replace(date=today))
        identity = model.world.secret()
        history = History((identity,), model.world.time())
        session = replace(session, id=identity, match=match, imported=False, history=history)
    return revive(model.show_only(Playing(Table(session))))


def revive(model: Model) -> Model:
    session = playing(model).session
    entries = session.log.entries
    return settle(model.say(narration.happened(entries[-1], session.names) if entries else ""))


def perform(model: Model, action: Action | None) -> Model:
    """A player's own decision. No action is to roll."""
    model = model.say("")
    if action is None and playing(model).session.dice is DiceSource.SHARED:
        return model.send(routes.RollShared())
    model = record(model, action) if action else _throw_dice(model)
    return settle(model if isinstance(action, Roll | Choose | None) else hold_decision(model))


def record(model: Model, action: Action) -> Model:
    """Enters an action in the match and adds it to the status."""
    state = playing(model)
    before = state.session
    session = before.with_match(before.match.apply(action))
    entry = session.log.entries[-1]
    sound = "cube"
    if entry.after.result:
        sound = "win" if session.seats[entry.after.result.winner] == Local() else "loss"
    elif isinstance(action, Move):
        stepped = before.turn and before.turn.steps
        sound = step_sound(entry.steps) if entry.steps and not stepped else ""
    elif isinstance(action, Roll | Choose):
        sound = "roll"
    model = model.with_mode(replace(state, table=Table(session), sound=sound))
    return _adding(model, narration.happened(entry, session.names))


def settle(model: Model) -> Model:
    """Goes on until a seat has a decision to make."""
    while onward := _by_itself(model):
        model = onward
    state = playing(model)
    if state.computer_decides or state.waits:
        return model
    return _adding(model, narration.prompt(state.session))


def catch_up(model: Model, shared: routes.CatchUp) -> Model:
    """Shows what is new in a match with a distant friend, now or once it is in front again."""
    state = on_table(model)
    if state is None or state.session.id != shared.identity:
        return model
    session = friend_moves.aligned(state.session, shared.match)
    now = replace(state.with_subject(session), shared=shared)
    model = model.with_mode(now)
    if model.mode is not now:
        return model
    if friend_moves.next_entry(session, shared.match):
        return settle(model.say(""))
    return (
        revive(model) if state.waits and not now.waits and model.status.tone == "plain" else model
    )


def _throw_dice(model: Model) -> Model:
    """Rolls from the game's seed, which is made when first needed."""
    session = playing(model).session
    log = session.log
    seed = log.seed or Seed(model.world.secret(), log.rolls)
    model = with_session(model, session.with_log(replace(log, seed=seed)))
    return record(model, Roll(throw(seed.secret, log.rolls)))


def _by_itself(model: Model) -> Model | None:
    state = playing(model)
    session = state.session
    game, turn, by_computer = session.game, session.turn, isinstance(session.seat, Computer)
    if state.shared and (entry := friend_moves.next_entry(session, state.shared.match)):
        return _replayed(model, entry, state.shared.match)
    if state.waits:
        return None
    if game.phase is Phase.ROLL and by_computer and (level := _resignation(session)):
        return hold_decision(record(model, Resign(level)))
    if game.phase in (Phase.OPENING, Phase.ROLL):
        may_double = state.computer_decides if by_computer else against_offering(game) is None
        return _throw_dice(model) if session.dice is DiceSource.SEEDED and not may_double else None
    if game.phase is not Phase.MOVE or turn is None or turn.steps:
        return None
    if turn.complete:
        return _passed(model)
    if isinstance(session.seat, Local) and (play := _obvious_play(model, turn)):
        model = show_steps(model, turn, play.steps)
        # Manual dice may be mistyped, so that play waits to be confirmed.
        return model if session.manual_dice else record(model.say(""), Move.of(play.steps))
    return None


def _passed(model: Model) -> Model:
    passed = record(model.say(""), Move())
    # Long enough to read at any pace.
    held = hold(replace(model, status=passed.status), max(paced(model, READ), READ // 2))
    return passed.with_mode(replace(playing(passed), frames=playing(held).frames))


def _replayed(model: Model, entry: Entry, shared: Match) -> Model:
    """What the friend has done, or the dice that the two have made."""
    action, session = entry.action, playing(model).session
    assert not isinstance(action, Imported)
    if action == Move():
        model = _passed(model)
    elif entry.steps and session.turn:
        turn = Turn.begin(session.turn.start, session.turn.dice)
        model = record(show_steps(model, turn, entry.steps).say(""), action)
    else:
        model = record(model, action)
        model = model if isinstance(action, Roll | Choose) else hold_decision(model)
    return with_session(model, friend_moves.aligned(playing(model).session, shared))


def _resignation(session: Session) -> int | None:
    """The computer offers only once a game: whoever rejects it wants to play to the end."""
    level = certain_loss(session.game)
    if level and any(entry.action == Reject() for entry in session.log.entries):
        return None
    return level


def _obvious_play(model: Model, turn: Turn) -> Play | None:
    """The play that the settings allow to be made without asking."""
    position, preferences = turn.position, model.preferences
    bearing_off = not position.contact and not any(position.mover[HOME + 1 :])
    if preferences.auto_bear_off and bearing_off:
        return max(plays(position, turn.dice), key=_bear_off_merit)
    if preferences.play_forced and len(found := plays(position, turn.dice)) == 1:
        return found[0]
    return None


def _bear_off_merit(play: Play) -> tuple[int, int, int]:
    """Most checkers off, then fewest pips left, then fewest gaps."""
    side = play.position.mover
    return side[OFF], -pips(side), sum(count > 0 for count in side[1:BAR])


def _adding(model: Model, sentence: str) -> Model:
    return model.say(f"{model.status.text} {sentence}".strip())
