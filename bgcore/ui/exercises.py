"""Lessons, and a player's own errors coming back as problems."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from bgcore.analysis.practice import answered, due_problems
from bgcore.errors import IllegalActionError
from bgcore.formats import parse_action, parse_position
from bgcore.language import _
from bgcore.rules import Action, Match, Move, Turn, apply
from bgcore.rules.hops import resolve
from bgcore.rules.match import GameLog
from bgcore.ui import flow, narration, notices, study
from bgcore.ui.lessons import LESSONS
from bgcore.ui.model import Handler, Model
from bgcore.ui.modes import Consult, Exercise
from bgcore.ui.session import UNSAVED, Session

if TYPE_CHECKING:
    from bgcore.analysis.judgement import Judgement


def _set(model: Model, position: str, exercise: Exercise, player: str = "") -> Model:
    start = parse_position(position)
    players = [_("White"), _("Black")]
    players[start.decider] = player or players[start.decider]
    match = Match(start.settings, (players[0], players[1]), (GameLog(start),))
    session = Session(UNSAVED, match, bottom=start.decider).with_match(match)
    return replace(flow.put_on_board(model, session), exercise=exercise)


def _parked(model: Model) -> Session | None:
    return model.exercise.parked if model.exercise else model.session


def lesson(model: Model, number: str) -> Model:
    index = int(number)
    return _set(model, LESSONS[index].position, Exercise(_parked(model), lesson=index)).saying("")


def answer_lesson(model: Model, action: Action | None) -> Model:
    session, exercise = flow.playing(model), model.exercise
    assert exercise
    assert exercise.lesson is not None
    game, current = session.game, LESSONS[exercise.lesson]
    if action is None or apply(game, action) != apply(game, parse_action(current.answer)):
        model = flow.start_turn_again(model)
        return model.refusing(
            _("That is allowed, but the lesson asks for something else. Try again.")
        )
    if isinstance(action, Move) and game.dice:
        model = flow.with_turn(model, resolve(Turn.begin(game.position, game.dice), action.hops))
    else:
        model = flow.record(model, action)
    return replace(model, exercise=exercise._replace(solved=True), sound="end").saying(_("Right."))


def practise(model: Model, player: str) -> Model:
    """Sets this player's next problem."""
    notices.need_engine(model)
    due = due_problems(model.practice, player, model.today())
    if not due:
        return replace(leave(model, ""), sheet="practice")
    model = _set(model, due[0].position, Exercise(_parked(model), due[0].id), player)
    return model.saying(narration.prompt(flow.playing(model).match) or _("Find the best play."))


def answer_problem(model: Model, judgement: Judgement | None) -> Model:
    exercise, game = model.exercise, flow.playing(model).game
    assert exercise
    solved = not (judgement and judgement.grade)
    practice = answered(model.practice, exercise.problem, solved, model.today())
    verdict = _("Right.")
    if judgement and not solved:
        verdict = f"{_('That loses {loss:.3f}.').format(loss=judgement.loss)} {judgement.reason}"
    model = replace(
        flow.start_turn_again(model, despite_touch_move=True),
        exercise=exercise._replace(solved=solved),
        practice=practice,
        check=None,
        consult=Consult(game, judgement.advice) if judgement else None,
    )
    return model.saying(verdict)


def not_an_answer(_model: Model) -> Model:
    raise IllegalActionError("exercise", _("That is not part of this exercise."))


def leave(model: Model, _value: str) -> Model:
    if model.exercise is None:
        return model
    if parked := model.exercise.parked:
        return study.reopen(model, parked)
    return replace(model, exercise=None, session=None, check=None, sheet="start").saying("")


HANDLERS: dict[str, Handler] = {"lesson": lesson, "practise": practise, "leave-exercise": leave}
