"""Turns taps, keys and typed lines into an answer, in every kind of exercise."""

from contextlib import suppress

from bgcore.errors import BackgammonError, IllegalActionError
from bgcore.language import _
from bgcore.rules import Action, Move, Phase, Resign, Roll, apply
from bgcore.rules.referee import out_of_turn
from bgcore.ui.app import inputs
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import Form, replace
from bgcore.ui.board import move_input
from bgcore.ui.exercise import wording
from bgcore.ui.exercise.state import Exercise
from bgcore.ui.shared.typed_lines import Command, Word, command_of, parse_line


def begin(model: Model, mode: Exercise, form: Form) -> Model:
    """The answer in an address is judged again. If it does not fit, the question is open."""
    if "answer" in form and mode.is_open:
        with suppress(BackgammonError):
            action = _action(mode.table.session, parse_line(form["answer"]))
            mode = replace(mode, question=replace(mode.question, booked=True))
            return mode.submit(model.enter(mode), action)
    return model.enter(mode).say(mode.status())


def take(model: Model, mode: Exercise, given: inputs.Input) -> Model:
    command, table = command_of(given), mode.table
    if not mode.is_open:
        goes_on = command in (Word.ENTER, Word.NEXT, inputs.Key("ArrowRight"))
        return mode.next_question(model) if goes_on and not mode.question.judging else model
    match command:
        case inputs.Key():
            return model
        case inputs.Tap() | inputs.Lift() | inputs.Drop() | inputs.TakeStep():
            if move_input.proceeds(table, command):
                word = Word.ENTER if table.session.turn else Word.NO_DOUBLE
                return mode.submit(model, _action(table.session, word))
            model, after = move_input.moved(model, table, command)
            mode = replace(mode, question=replace(mode.question, table=after))
            play = move_input.stands(table, after)
            return mode.submit(model, play) if play else model.with_mode(mode)
        case Word.ENTER | Word.NEXT if command is Word.NEXT or not table.session.turn:
            # Enter also leads to the next question, so it must not decide about the cube.
            return model.say(wording.question(mode.focus()))
        case Word.UNDO | Word.TAKE_BACK:
            question = replace(mode.question, table=move_input.undone(table))
            return mode.update(model, question).say(_("Taken back."))
        case Word.HINT:
            raise IllegalActionError("no-hint", _("Answer first. Then the best choice is shown."))
        case _:
            return mode.submit(model, _action(table.session, command))


def _action(session: Session, command: Command) -> Action | None:
    """None is No double. Raises IllegalActionError."""
    if command in (Word.ROLL, Word.NO_DOUBLE):
        if session.game.phase is not Phase.ROLL:
            raise out_of_turn(session.game)
        return None
    if command is Word.ENTER and session.turn:
        action: Action = Move.of(session.turn.steps)
    elif isinstance(command, Word | Roll | Resign):
        raise IllegalActionError("exercise", _("That is not part of this exercise."))
    else:
        action = move_input.with_steps_made(session, command)
    apply(session.game, action)
    return action
