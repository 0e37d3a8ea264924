"""Hands each message about learning to its handler."""

from typing import assert_never

from bgcore.learning import problem_bank
from bgcore.ui.app import inputs, routes
from bgcore.ui.app.effects import Ask
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.messages import Unfetched
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene
from bgcore.ui.app.values import Form, replace
from bgcore.ui.learn import answering, home, learner, lesson_view, lessons, problem_view, problems
from bgcore.ui.learn import messages as m
from bgcore.ui.learn.state import Daily, Due, InLesson, Learning, Listed, Rated, Solving
from bgcore.ui.shared import notices

LearnMode = Learning | InLesson | Solving


def update(model: Model, message: m.LearnMessage) -> Model:
    mode = model.mode
    match message:
        case routes.Follow() | routes.PractiseSet() | m.SolveRated():
            return _enter(model, message)
        case routes.Reviewed(session, in_bulk):
            return learner.keep_review(model, session, in_bulk)
        case m.BankRead(puzzles, waiting, place):
            model = model.with_state(learner.Bank(puzzles))
            # A player who has gone elsewhere meanwhile is not pulled back.
            return model.send(waiting) if place == _place(model) else model
        case m.GoToStep(key, number):
            return lessons.go_to(model, key, number)
        case m.Pick(number):
            return lessons.pick(model, mode, number) if isinstance(mode, InLesson) else model
        case m.Filter(form):
            return model.with_mode(Learning(form.get("theme", ""), form.get("grade", "")))
        case m.NextProblem():
            if isinstance(mode, Solving) and mode.judgement:
                return problems.following(model, mode)
            return model
        case m.Analyse():
            if isinstance(mode, Solving) and mode.judgement:
                return model.send(routes.Analyse(mode.focus(), mode.table.session.bottom))
            return model
        case m.Marked() | m.Unmarked():
            return _marked(model, message)
        case _:
            assert_never(message)


def _marked(model: Model, message: m.Marked | m.Unmarked) -> Model:
    mode = model.mode
    if not (isinstance(mode, InLesson | Solving) and mode.answer):
        return model
    judged = isinstance(message, m.Marked) and message.game == mode.focus() and message.judgement
    if isinstance(mode, InLesson):
        # The lesson's own words stand if the engine has none.
        return model.with_mode(replace(mode, answer=None, judgement=judged or None))
    if judged:
        return problems.marked(model, mode, judged)
    model = model.with_mode(replace(mode, table=answering.afresh(mode.table), answer=None))
    return (
        notices.engine_trouble(model, message.cause) if isinstance(message, m.Unmarked) else model
    )


def _place(model: Model) -> tuple[str, int]:
    return model.mode.kind, len(model.modes)


def _enter(model: Model, message: m.Entering) -> Model:
    if _needs_bank(message) and not model.state_of(learner.Bank).puzzles:
        place = _place(model)

        def read(data: bytes) -> m.BankRead:
            return m.BankRead(problem_bank.read_bank(data.decode()), message, place)

        return model.with_effect(Ask(lambda host: host.data(problem_bank.FILE), read, Unfetched))
    match message:
        case routes.Follow(form):
            return _follow(model, form)
        case m.SolveRated(form):
            return _follow(model, {**form, "problem": "on"})
        case routes.PractiseSet(title, positions):
            return problems.pose(model, Listed(title, positions))
        case _:
            assert_never(message)


def _needs_bank(message: m.Entering) -> bool:
    if isinstance(message, routes.Follow):
        return not {"learn", "daily", "problem"}.isdisjoint(message.form)
    return isinstance(message, m.SolveRated)


def _follow(model: Model, form: Form) -> Model:
    if "lesson" in form:
        return lessons.follow(model, form)
    if "practise" in form:
        return problems.pose(model, Due(form["practise"]))
    if "daily" in form:
        return problems.pose(model, Daily())
    if form.get("problem") == "on":
        return problems.pose(model, Rated(form.get("theme", ""), form.get("grade", "")))
    if "problem" in form:
        return problems.pose(model, Listed("", (form["problem"],)))
    earlier = (mode for mode in model.modes if isinstance(mode, Learning))
    return model.enter(next(earlier, Learning()))


def take(model: Model, mode: LearnMode, given: inputs.Input) -> Model:
    if isinstance(mode, InLesson):
        return lessons.take(model, mode, given)
    return problems.take(model, mode, given) if isinstance(mode, Solving) else model


def scene(model: Model, mode: LearnMode) -> Scene:
    if isinstance(mode, InLesson):
        return lesson_view.scene(model, mode)
    return problem_view.scene(model, mode) if isinstance(mode, Solving) else home.scene(model, mode)


FEATURE = Feature(update=update, take=take, scene=scene, reads=learner.READS, jobs=answering.jobs)
