"""A person's input during play."""

from collections.abc import Callable

from bgcore.errors import BackgammonError, IllegalActionError
from bgcore.language import _
from bgcore.rules import Action, Double, Match, Move, Phase, Resign, Roll, apply, scoring
from bgcore.rules.cube import against_offering
from bgcore.rules.game import Ending
from bgcore.rules.match import GameLog
from bgcore.rules.referee import out_of_turn
from bgcore.ui.app import inputs, routes
from bgcore.ui.app.inputs import Input
from bgcore.ui.app.match.clock import Clock
from bgcore.ui.app.match.seats import Local, turn_in
from bgcore.ui.app.match.session import UNSAVED, Session
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import replace
from bgcore.ui.board import move_input
from bgcore.ui.play import animation, clock, flow, take_back, undo
from bgcore.ui.play.state import deciding, on_table, playing, with_session, with_table
from bgcore.ui.shared import fair_play, notices
from bgcore.ui.shared.typed_lines import Word, command_of, not_here


def take(model: Model, given: Input) -> Model:
    if lost := clock.timed_out(model):
        return lost
    if isinstance(given, inputs.Key):
        return clock.pause(model) if given.name == "p" else model
    command = command_of(given)
    if isinstance(given, inputs.Command) and command is not Word.ENTER:
        # Whoever types has read the board, and need not wait for it.
        model = animation.skip_all(model)
    elif playing(model).frames:
        return animation.skip(model) if isinstance(given, inputs.Tap | inputs.Lift) else model
    if model.aside and model.aside.holds():
        if command in (Word.UNDO, Word.TAKE_BACK, Word.HINT):
            return think_again(model, with_hint=command is Word.HINT)
        if command is Word.ENTER:
            onward = None if isinstance(given, inputs.Confirm) else model.aside.on_enter()
            return model.send(onward) if onward else model
        if not isinstance(given, inputs.Command):
            return model
        if isinstance(command, Action):
            return _instead(model, command)
    if isinstance(command, Word):
        return _confirm(model) if isinstance(given, inputs.Confirm) else _word(model, command)
    if isinstance(command, inputs.Gesture):
        return _gesture(model, command)
    return decide(model, command) if isinstance(command, Action) else model


def _instead(model: Model, action: Action) -> Model:
    """A refusal takes the place of the tutor's warning, so it has to recall that."""
    try:
        return decide(model, action)
    except BackgammonError as error:
        return model.refuse(f"{error} {_('The tutor still holds your last choice.')}")


def _word(model: Model, word: Word) -> Model:
    handlers: dict[Word, Callable[[Model], Model]] = {
        Word.ENTER: _proceed,
        Word.ROLL: _roll,
        Word.NO_DOUBLE: _no_double,
        Word.NEXT: next_game,
        Word.UNDO: undo.undo,
        Word.TAKE_BACK: take_back.take_back,
        Word.TABLE: switch_table,
        Word.HINT: hint,
        Word.PAUSE: clock.pause,
    }
    if word not in handlers:
        raise not_here(word)
    return handlers[word](model)


def play_on(model: Model, session: Session, given: Input | None) -> Model:
    """Resumes a match with this input. If the input is refused, the match is not resumed."""
    model = flow.resume(model, model.session_of(session.id) or session)
    if given:
        # Only a trial: what resuming has sent, as for a friend's match, has to come first.
        take(model, given)
        return model.send(given)
    return model


def _gesture(model: Model, gesture: inputs.Gesture) -> Model:
    table = playing(model).table
    if not isinstance(gesture, inputs.Drop):
        deciding(model)
    if move_input.proceeds(table, gesture):
        return _proceed(model)
    model, after = move_input.moved(model, table, gesture)
    model = with_table(model, after)
    return _submit(model, play) if (play := move_input.stands(table, after)) else model


def decide(model: Model, action: Action) -> Model:
    session = deciding(model)
    game = session.game
    match action:
        case Double() | Resign() if game.phase is Phase.ROLL and session.seat != Local():
            raise out_of_turn(game)
        case Roll() if not session.manual_dice:
            raise IllegalActionError(
                "not-manual", _("Type “roll” alone. Numbers are for matches with manual dice.")
            )
        case Roll() if game.phase is Phase.OVER:
            model = next_game(model)
        case Double() if game.phase is Phase.ROLL and (refusal := against_offering(game)):
            raise refusal
        case Resign(int(level)) if level in scoring.LEVELS and scoring.gammons_count(game):
            if level not in scoring.resignations(game):
                raise IllegalActionError("not-possible", _("You can no longer lose that much."))
    return _submit(model, move_input.with_steps_made(session, action))


def _submit(model: Model, action: Action | None) -> Model:
    """Every decision of a person's passes here, where the tutor may hold it back."""
    state = playing(model)
    game = state.session.game
    watched = model.preferences.tutor and model.device.has_engine
    watched = watched and not turn_in(state.session.seats)
    # Dice that are already thrown cannot be thought about again.
    if not watched or isinstance(action, Roll | Resign) or state.session.seat != Local():
        return flow.perform(model, action)
    if action:
        apply(game, action)
    model = with_table(model, move_input.with_play(state.table, action))
    return model.send(routes.AskTutor(game, action))


def _proceed(model: Model) -> Model:
    game, state = deciding(model).game, playing(model)
    if game.result and game.result.ending is Ending.BORNE_OFF and state.confirmed is not game:
        # The last checker needs no confirming, so this press is most likely one of habit.
        return model.with_mode(replace(state, confirmed=game))
    return _confirm(model) if game.phase is Phase.MOVE else _roll(model)


def _confirm(model: Model) -> Model:
    session = deciding(model)
    if session.game.phase is not Phase.MOVE or session.turn is None:
        raise out_of_turn(session.game)
    return _submit(model, Move.of(session.turn.steps))


def _no_double(model: Model) -> Model:
    if (game := deciding(model).game).phase is not Phase.ROLL:
        raise out_of_turn(game)
    return _roll(model)


def _roll(model: Model) -> Model:
    session = deciding(model)
    if session.game.phase is Phase.OVER:
        return next_game(model)
    if session.game.phase not in (Phase.OPENING, Phase.ROLL):
        raise out_of_turn(session.game)
    if session.manual_dice:
        raise IllegalActionError("manual", _("Enter the dice that you threw, like “roll 3 1”."))
    return _submit(model, None)


def enter_die(model: Model, face: int) -> Model:
    session, table = deciding(model), playing(model).table
    if session.game.phase not in (Phase.OPENING, Phase.ROLL) or not session.manual_dice:
        raise out_of_turn(session.game)
    if table.first_die is None:
        return with_table(model, table._replace(first_die=face))
    return flow.perform(model, Roll((table.first_die, face)))


def hint(model: Model) -> Model:
    """The desk marks the match as helped, if there is anything to help with."""
    fair_play.no_help(playing(model).session)
    notices.need_engine(model)
    deciding(model)
    model = with_table(model, move_input.restarted(playing(model).table))
    return model.send(routes.Consult(playable=True))


def think_again(model: Model, with_hint: bool) -> Model:
    model = with_table(model.with_aside(None), move_input.restarted(playing(model).table)).say("")
    return hint(model) if with_hint else model


def next_game(model: Model) -> Model:
    session = playing(model).session
    if session.game.result and (onward := playing(model).instead_of_next_game()):
        return model.send(onward)
    return flow.revive(with_session(model, session.with_match(session.match.next_game())))


def toggle_result(model: Model) -> Model:
    state = playing(model)
    hidden = state.session.game if state.shows_result else None
    return model.with_mode(replace(state, put_aside=hidden))


def rematch(model: Model) -> Model:
    session = playing(model).session
    if session.match.winner is None or playing(model) is not on_table(model):
        return model
    match = Match(session.match.settings, session.match.players).next_game()
    wound = session.clock and Clock.wound(session.clock.allowance, session.clock.delay)
    return flow.resume(model, replace(session, id=UNSAVED, clock=wound).with_match(match))


def may_switch_table(log: GameLog) -> bool:
    return log.start.settings.variant.starter_picks_table and not log.plays


def switch_table(model: Model) -> Model:
    state = playing(model)
    log = state.session.log
    if not may_switch_table(log):
        raise IllegalActionError("table", _("The table is picked before the first play."))
    left = (log.table or model.preferences.home) == "left"
    match = state.session.match.with_log(replace(log, table="right" if left else "left"))
    model = model.with_mode(state.with_subject(replace(state.session, match=match)))
    return model.say(_("The checkers now enter on the other table. The rules are the same."))
