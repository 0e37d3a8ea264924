"""Sets positions one by one, and shows nothing of an answer until it is given."""

import re
from collections.abc import Iterator
from functools import partial
from typing import assert_never

from bgcore.analysis.advice import has_decision
from bgcore.errors import IllegalActionError
from bgcore.formats import parse_action
from bgcore.language import _
from bgcore.learning.collections.answers import Answer, marked
from bgcore.learning.collections.quiz_link import pack_quiz, unpack_quiz
from bgcore.rules import Action, Move, Phase, Resign, Roll, apply
from bgcore.rules.referee import out_of_turn
from bgcore.ui.app import inputs
from bgcore.ui.app.jobs import Job, Rank
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Table
from bgcore.ui.app.values import Form, replace
from bgcore.ui.board import move_input
from bgcore.ui.collections import positions, state, wording
from bgcore.ui.collections.state import Quizzing
from bgcore.ui.shared import notices


def begin(model: Model, form: Form) -> Model:
    notices.need_engine(model)
    title, questions = unpack_quiz(form["quiz"])
    at, *missed = map(int, re.findall("[0-9]{1,3}", f"{form.get('at', 0)} {form.get('missed')} 0"))
    mode = Quizzing(
        form["quiz"],
        title,
        questions,
        0,
        Table(Session.at(questions[0].game)),
        "own" in form,
        tuple(sorted({index for index in missed[:-1] if index < min(at, len(questions))})),
    )
    return _set(model.enter(mode), mode, min(at, len(questions)))


def _set(model: Model, mode: Quizzing, at: int) -> Model:
    mode = replace(mode, at=at, given=None, answer=None, arrows=0)
    if not mode.is_over:
        game = mode.questions[at].game
        # With nothing to decide, there is only its note to read.
        mode = replace(
            mode, table=Table(Session.at(game)), answer=None if has_decision(game) else Answer(())
        )
    return described(model.with_mode(mode), mode)


def described(model: Model, mode: Quizzing) -> Model:
    if mode.is_over:
        count = len(mode.questions)
        sentence = _("{right} of {count} right.")
        return model.say(sentence.format(right=count - len(mode.missed), count=count))
    if mode.answer is None:
        return model.say(wording.question(mode.focus()))
    if mode.answer.made is None:
        return model.say(_("There is nothing to decide here."))
    loses = _("That loses {loss:.3f}.").format(loss=mode.answer.loss(mode.answer.made))
    if not mode.answer.right:
        return model.say(loses)
    return model.say(f"{_('Close enough.')} {loses}" if mode.answer.made else _("Right."))


def update(model: Model, mode: Quizzing, message: state.QuizMessage) -> Model:
    match message:
        case state.Marked(answer) if mode.given:
            missed = mode.missed + (mode.at,) * (not answer.right)
            mode = replace(_afresh(mode), answer=answer, missed=missed)
            return described(model.with_mode(mode).play_sound("end" if answer.right else ""), mode)
        case state.Point(option):
            return model.with_mode(replace(mode, arrows=option))
        case state.Next(at) if mode.answer and at == mode.at:
            return _set(model, mode, at + 1)
        case state.Again() if mode.missed:
            packed = pack_quiz(mode.title, [mode.questions[index] for index in mode.missed])
            return begin(model, {"quiz": packed} | ({"own": "on"} if mode.own else {}))
        case state.KeepAll():
            return positions.add(model, mode.title, mode.questions)
        case state.Marked() | state.Next() | state.Again():
            return model
        case _:
            assert_never(message)


def _afresh(mode: Quizzing) -> Quizzing:
    return replace(mode, table=Table(Session.at(mode.focus())), given=None)


def unmarked(model: Model, mode: Quizzing, cause: str) -> Model:
    return notices.engine_trouble(model.with_mode(_afresh(mode)), cause)


def take(model: Model, mode: Quizzing, given: inputs.Input) -> Model:
    word = given.text.strip().lower() if isinstance(given, inputs.Command) else None
    goes_on = isinstance(given, inputs.Proceed) or word in ("", "next")
    if mode.is_over or mode.given or mode.answer:
        return update(model, mode, state.Next(mode.at)) if goes_on else model
    table = mode.table
    if isinstance(given, inputs.Gesture) and not move_input.proceeds(table, given):
        model, after = move_input.moved(model, table, given)
        play = move_input.stands(table, after)
        return _give(model, mode, play) if play else model.with_mode(replace(mode, table=after))
    if isinstance(given, inputs.Undo) or word == "undo":
        return model.with_mode(replace(mode, table=move_input.undone(table))).say(_("Taken back."))
    if isinstance(given, inputs.Hint) or word == "hint":
        raise IllegalActionError("no-hint", _("Answer first. Then the best choice is shown."))
    if isinstance(given, inputs.Key):
        return model
    typed = given.action if isinstance(given, inputs.Decide) else word
    if typed and typed not in ("roll", "no double"):
        return _give(model, mode, move_input.with_steps_made(table.session, parse_action(typed)))
    turn = table.session.turn
    if not turn and mode.focus().phase is not Phase.ROLL:
        raise out_of_turn(mode.focus())
    return _give(model, mode, Move.of(turn.steps) if turn else None)


def _give(model: Model, mode: Quizzing, action: Action | None) -> Model:
    if isinstance(action, Roll | Resign):
        raise IllegalActionError("exercise", _("That is not part of this exercise."))
    if action:
        apply(mode.focus(), action)
    return model.with_mode(
        replace(mode, table=move_input.with_play(mode.table, action), given=(action,))
    )


def jobs(model: Model) -> Iterator[Job[Answer]]:
    mode = model.mode
    if isinstance(mode, Quizzing) and mode.given:
        kept, game = mode.questions[mode.at], mode.focus()
        task = partial(marked, kept, *mode.given)
        key = "quiz", kept, mode.given
        yield Job(
            key, Rank.MOVE, game.settings.variant, (game,), task, state.Marked, state.Unsolved
        )
