"""Hands each message about the drills to its handler."""

from typing import assert_never

from bgcore.storage.kinds.drills import DRILL
from bgcore.ui.app import inputs, routes
from bgcore.ui.app.addresses import parse_form
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene
from bgcore.ui.app.values import Form, replace
from bgcore.ui.drills import clock, rounds
from bgcore.ui.drills import state as m
from bgcore.ui.drills.state import Drills, Equities, Round
from bgcore.ui.drills.views import equities, overview, question

DrillMode = Drills | Round | Equities


def update(model: Model, message: m.DrillMessage) -> Model:
    mode = model.mode
    match message:
        case routes.Follow(form):
            return _follow(model, form)
        case m.Gathered():
            return rounds.begin(model, message)
        case m.ChooseTable(form):
            if not isinstance(mode, Equities):
                return model
            return model.with_mode(_table(parse_form(mode.address()) | form))
        case _ if not isinstance(mode, Round):
            return model
        case m.Onward(after):
            return mode.next_question(model) if mode.at == after and not mode.is_open else model
        case _ if not mode.is_open:
            return model
        case m.Typed(form):
            return model.with_mode(replace(mode, typed=form.get(question.BOX, ""))).say("")
        case m.Submit(form):
            return rounds.answer(model, mode, form.get(question.BOX, ""))
        case m.GiveUp(at):
            return rounds.book(model, mode, None) if mode.at == at else model
        case m.Tick(since):
            return clock.tick(model, mode, since)
        case _:
            assert_never(message)


def _follow(model: Model, form: Form) -> Model:
    if "drills" not in form:
        return model.enter(_table(form))
    return model.enter(Drills()) if form["drills"] in ("", "on") else rounds.follow(model, form)


def _table(form: Form) -> Equities:
    score = rounds.numbers(form.get("away", ""))[:2]
    first = max(rounds.numbers(form.get("from", "")) or score[1:], default=1)
    crawford = form.get("equities") == "crawford"
    return Equities(crawford, equities.first_column(first), score, "after" in form)


def take(model: Model, mode: DrillMode, given: inputs.Input) -> Model:
    return rounds.take(model, mode, given) if isinstance(mode, Round) else model


def scene(model: Model, mode: DrillMode) -> Scene:
    if isinstance(mode, Round):
        return question.scene(model, mode)
    return equities.scene(model, mode) if isinstance(mode, Equities) else overview.scene(model)


def revive(model: Model, mode: DrillMode) -> Model:
    return model.say(mode.status()) if isinstance(mode, Round) else model


FEATURE = Feature(
    update=update, take=take, scene=scene, revive=revive, reads=(DRILL,), follow=clock.follow
)
