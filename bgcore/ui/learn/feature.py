"""Hands each message about learning to its handler."""

from typing import assert_never

from bgcore.learning import problem_bank
from bgcore.ui.app import inputs, routes
from bgcore.ui.app.effects import Ask
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.messages import Unfetched
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene
from bgcore.ui.app.values import Form
from bgcore.ui.learn import home, learner, lesson_view, lessons, problems, summary
from bgcore.ui.learn import messages as m
from bgcore.ui.learn.lessons import InLesson
from bgcore.ui.learn.problems import Daily, Due, Listed, Rated
from bgcore.ui.learn.state import Learning


def update(model: Model, message: m.LearnMessage) -> Model:
    match message:
        case routes.Follow() | routes.PractiseSet() | m.SolveRated():
            return _enter(model, message)
        case routes.Reviewed(session, in_bulk):
            return learner.keep_review(model, session, in_bulk)
        case routes.SummariseLearning():
            return model
        case m.BankRead(puzzles, waiting, place):
            model = model.with_state(learner.Bank(puzzles))
            # A player who has gone elsewhere meanwhile is not pulled back.
            return model.send(waiting) if place == _place(model) else model
        case m.GoToStep(key, number):
            return lessons.turn_to(model, key, number)
        case m.Filter(form):
            return model.with_mode(Learning(form.get("theme", ""), form.get("grade", "")))
        case _:
            assert_never(message)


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
            return problems.pose(model, Listed(title, tuple(dict.fromkeys(positions))), {})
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
        return problems.pose(model, Due(form["practise"]), form)
    if "daily" in form:
        return problems.pose(model, Daily(model.world.today()), form)
    if form.get("problem") == "on":
        return problems.pose(model, Rated(form.get("theme", ""), form.get("grade", "")), form)
    if "problem" in form:
        return problems.pose(model, problems.listed(form), form)
    earlier = (mode for mode in model.modes if isinstance(mode, Learning))
    return model.enter(next(earlier, Learning()))


def take(model: Model, mode: Learning | InLesson, given: inputs.Input) -> Model:
    return lessons.take(model, mode, given) if isinstance(mode, InLesson) else model


def scene(model: Model, mode: Learning | InLesson) -> Scene:
    return lesson_view.scene(model, mode) if isinstance(mode, InLesson) else home.scene(model, mode)


def revive(model: Model, mode: Learning | InLesson) -> Model:
    return model.say(mode.status()) if isinstance(mode, InLesson) else model


FEATURE = Feature(
    update=update,
    take=take,
    scene=scene,
    revive=revive,
    reads=learner.READS,
    follow=summary.follow,
)
