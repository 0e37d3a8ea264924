"""Carries a match forward: a player's action, then all that follows from it by itself."""

from dataclasses import replace

from bgcore.engine.resigning import certain_loss
from bgcore.errors import IllegalActionError
from bgcore.language import _
from bgcore.rules import (
    BAR,
    OFF,
    Action,
    Choose,
    Move,
    Phase,
    Play,
    Reject,
    Resign,
    Roll,
    Step,
    Turn,
    plays,
)
from bgcore.rules.cube import against_offering
from bgcore.rules.dice import Seed, throw
from bgcore.rules.position import HOME, pips
from bgcore.ui import narration
from bgcore.ui.model import Frame, Model, Status
from bgcore.ui.modes import Review
from bgcore.ui.preferences import PACES
from bgcore.ui.session import Session

GUARD = 350
"""Milliseconds after a decision in which a second tap does nothing."""
_STEP = 420
_READ = 1500


def playing(model: Model) -> Session:
    if model.session is None:
        raise IllegalActionError("no-match", _("Start a match first."))
    return model.session


def deciding(model: Model) -> Session:
    """The session, if its next decision is a person's."""
    if model.computer_decides:
        raise IllegalActionError("not-your-turn", _("It is the computer's turn."))
    return playing(model)


def put_on_board(model: Model, session: Session | None) -> Model:
    """Clears away whatever belonged to the last one."""
    model = replace(_at_rest(model), session=session, sheet="", frames=(), asked=None, failures=0)
    return replace(model, review=Review(), consult=None, check=None, exercise=None, editor=None)


def helped(model: Model) -> Model:
    session = playing(model)
    if session.match.helped:
        return model
    return replace(model, session=replace(session, match=replace(session.match, helped=True)))


def start_turn_again(model: Model, *, despite_touch_move: bool = False) -> Model:
    session = playing(model)
    turn, stands = session.turn, session.game.settings.touch_move and not despite_touch_move
    return (
        with_turn(model, Turn.begin(turn.start, turn.dice))
        if turn and turn.steps and not stands
        else model
    )


def open_session(model: Model, session: Session) -> Model:
    """Puts a match on the board as it stood, and lets it go on."""
    model = put_on_board(model, replace(session, studying=False))
    entries = session.log.entries
    told = narration.happened(entries[-1], session.match.players) if entries else ""
    return settle(model.saying(told))


def perform(model: Model, action: Action) -> Model:
    """A player's own decision."""
    model = record(model.saying(""), action)
    if not isinstance(action, Roll | Choose):
        model = hold(model, GUARD, skippable=False)
    return settle(model)


def record(model: Model, action: Action) -> Model:
    """Enters an action in the match and adds it to the status."""
    before = playing(model)
    session = before.with_match(before.match.apply(action))
    entry = session.log.entries[-1]
    told = narration.happened(entry, session.match.players)
    sound = "cube"
    if entry.after.result:
        sound = "end"
    elif isinstance(action, Move):
        stepped = before.turn and before.turn.steps
        sound = step_sound(any(s.hits for s in entry.steps)) if entry.steps and not stepped else ""
    elif isinstance(action, Roll | Choose):
        sound = "roll"
    return replace(_at_rest(model), session=session, sound=sound, status=_and(model.status, told))


def settle(model: Model) -> Model:
    """Goes on until someone has a decision to make."""
    while onward := _by_itself(model):
        model = onward
    if model.computer_decides:
        return model
    return replace(model, status=_and(model.status, narration.prompt(playing(model).match)))


def hold(model: Model, milliseconds: int, *, skippable: bool = True) -> Model:
    """Keeps the present moment on the screen for a while."""
    if not milliseconds:
        return model
    frame = Frame(playing(model), model.status, milliseconds, model.sound, skippable)
    return replace(model, frames=(*model.frames, frame), sound="")


def paced(model: Model, milliseconds: int) -> int:
    return round(milliseconds * PACES[model.preferences.pace])


def throw_dice(model: Model) -> Model:
    """Rolls from the game's seed, which is made when first needed."""
    session = playing(model)
    log = session.log
    seed = log.seed or Seed(model.secret(), log.rolls)
    session = replace(session, match=session.match.with_log(replace(log, seed=seed)))
    return record(replace(model, session=session), Roll(throw(seed.secret, log.rolls)))


def with_turn(model: Model, turn: Turn) -> Model:
    return replace(model, session=replace(playing(model), turn=turn), selected=None)


def step_sound(hits: bool) -> str:
    return "hit" if hits else "step"


def show_steps(model: Model, turn: Turn, steps: tuple[Step, ...]) -> Model:
    """Makes a play's steps one by one, at a pace that can be followed."""
    for step in steps:
        model = hold(model, paced(model, _STEP))
        turn = turn.then(step.source, step.die) or turn
        model = replace(with_turn(model, turn), sound=step_sound(step.hits))
    return hold(model, paced(model, _STEP))


def _by_itself(model: Model) -> Model | None:
    session = playing(model)
    game, turn = session.game, session.turn
    by_computer = game.decider == session.computer
    if game.phase is Phase.ROLL and by_computer and (level := _resignation(session)):
        return hold(record(model, Resign(level)), GUARD, skippable=False)
    if game.phase in (Phase.OPENING, Phase.ROLL):
        may_double = model.computer_decides if by_computer else against_offering(game) is None
        return None if session.manual_dice or may_double else throw_dice(model)
    if game.phase is not Phase.MOVE or turn is None or turn.steps:
        return None
    if turn.complete:
        passed = record(model.saying(""), Move())
        # Long enough to read at any pace.
        held = hold(replace(model, status=passed.status), max(paced(model, _READ), _READ // 2))
        return replace(passed, frames=held.frames)
    if not by_computer and (play := _obvious_play(model, turn)):
        model = show_steps(model, turn, play.steps)
        # Manual dice may be mistyped, so that play waits to be confirmed.
        return model if session.manual_dice else record(model.saying(""), Move.of(play.steps))
    return None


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


def _at_rest(model: Model) -> Model:
    return replace(model, selected=None, swapped=False, first_die=None)


def _and(status: Status, sentence: str) -> Status:
    return Status(f"{status.text} {sentence}".strip())
