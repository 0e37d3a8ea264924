"""Intents that decide something: typed commands, and the buttons that stand for them."""

from dataclasses import replace

from bgcore.errors import IllegalActionError
from bgcore.formats import parse_action
from bgcore.language import _
from bgcore.rules import Choose, Double, Match, Move, Phase, Resign, Roll, Turn, scoring
from bgcore.rules.cube import against_offering
from bgcore.rules.hops import resolve
from bgcore.rules.match import GameLog
from bgcore.rules.referee import out_of_turn
from bgcore.ui import flow, tutor
from bgcore.ui.clock import Clock
from bgcore.ui.model import Handler, Model
from bgcore.ui.session import Session


def command(model: Model, text: str) -> Model:
    word = text.strip().lower()
    if not word:
        return proceed(model, "")
    # Whoever types has read the board, and need not wait for it.
    model = replace(model, frames=(), sheet="")
    if word in _WORDS:
        return _WORDS[word](model, "")
    action = parse_action(text)
    session = flow.deciding(model)
    game = session.game
    match action:
        case Double() | Resign() if game.phase is Phase.ROLL and game.turn == session.computer:
            raise out_of_turn(game)
        case Roll() if not session.manual_dice:
            raise IllegalActionError(
                "not-manual", _("Type “roll” alone. Numbers are for matches with manual dice.")
            )
        case Roll() if session.game.phase is Phase.OVER:
            model = next_game(model, "")
        case Double() if session.game.phase is Phase.ROLL:
            if refusal := against_offering(session.game):
                raise refusal
        case Resign(int(level)) if level in scoring.LEVELS:
            _check_resignation(session, level)
        case Move() if session.game.phase is Phase.MOVE and session.turn and session.turn.steps:
            action = _with_steps_made(session, session.turn, action)
    return tutor.submit(model, action)


def _check_resignation(session: Session, level: int) -> None:
    game = session.game
    if scoring.gammons_count(game) and level not in scoring.resignations(game):
        raise IllegalActionError("not-possible", _("You can no longer lose that much."))


def _with_steps_made(session: Session, turn: Turn, move: Move) -> Move:
    """A typed play may be the rest of the turn, or all of it."""
    try:
        return Move.of(resolve(turn, move.hops).steps)
    except IllegalActionError:
        if session.game.settings.touch_move:
            raise
        return move


def roll(model: Model, _value: str) -> Model:
    session = flow.deciding(model)
    if session.game.phase is Phase.OVER:
        return next_game(model, "")
    if session.game.phase not in (Phase.OPENING, Phase.ROLL):
        raise out_of_turn(session.game)
    if session.manual_dice:
        raise IllegalActionError("manual", _("Enter the dice that you threw, like “roll 3 1”."))
    return tutor.submit(model, None)


def enter_die(model: Model, value: str) -> Model:
    """One die of a manual roll."""
    if model.first_die is None:
        return replace(model, first_die=int(value))
    return flow.perform(model, Roll((model.first_die, int(value))))


def proceed(model: Model, _value: str) -> Model:
    """Enter, or the main button: confirms, rolls or goes on. It never touches the cube."""
    if model.frames:
        return model
    session = flow.deciding(model)
    if session.game.phase is Phase.MOVE and session.turn:
        return tutor.submit(model, Move.of(session.turn.steps))
    return roll(model, "")


def next_game(model: Model, _value: str) -> Model:
    session = flow.playing(model)
    return flow.open_session(model, session.with_match(session.match.next_game()))


def rematch(model: Model, _value: str) -> Model:
    session = flow.playing(model)
    match = Match(session.match.settings, session.match.players).next_game()
    clock = session.clock and Clock.wound(session.clock.allowance, session.clock.delay)
    session = replace(session, id=model.secret(), review="", clock=clock)
    return flow.open_session(model, session.with_match(match))


def undo(model: Model, _value: str) -> Model:
    session = flow.playing(model)
    if model.first_die:
        return replace(model, first_die=None)
    earlier = taken_back(session)
    if earlier is None:
        stands = session.game.settings.touch_move and session.turn and session.turn.steps
        if stands:
            raise IllegalActionError("touch-move", _("With touch-move, a step stands."))
        raise IllegalActionError("no-undo", _("There is nothing to take back."))
    model = replace(model, session=earlier, selected=None, frames=(), sound="step")
    return model.saying(_("Taken back."))


def taken_back(session: Session) -> Session | None:
    """The session before the last step, named double or manual roll. Thrown dice stand."""
    game, turn, log = session.game, session.turn, session.log
    if game.phase in (Phase.RESIGNED, Phase.OVER):
        return None
    if turn and turn.steps:
        return None if game.settings.touch_move else replace(session, turn=turn.undone())
    entries = log.entries
    # Dice that were played without a person's say may still have been mistyped.
    unasked = entries and isinstance(entries[-1].action, Move)
    if unasked and (not entries[-1].steps or entries[-1].player == session.computer):
        entries = entries[:-1]
    last = entries[-1].action if entries else None
    named = isinstance(last, Choose) and entries is log.entries
    if named or (isinstance(last, Roll) and session.manual_dice):
        return session.with_log(replace(log, entries=entries[:-1]))
    return None


def may_switch_table(log: GameLog) -> bool:
    return log.start.settings.variant.starter_picks_table and not log.plays


def switch_table(model: Model, _value: str) -> Model:
    session = flow.playing(model)
    log = session.log
    if not may_switch_table(log):
        raise IllegalActionError("table", _("The table is picked before the first play."))
    left = (log.table or model.preferences.home) == "left"
    match = session.match.with_log(replace(log, table="right" if left else "left"))
    return replace(model, session=replace(session, match=match))


_WORDS: dict[str, Handler] = {
    "roll": roll,
    "next": next_game,
    "undo": undo,
    "table": switch_table,
}
HANDLERS: dict[str, Handler] = {
    "command": command,
    "proceed": proceed,
    "die": enter_die,
    "undo": undo,
    "rematch": rematch,
}
