"""Hands each message of the desk and the hint to its handler."""

from collections.abc import Iterator
from typing import Any, assert_never

from bgcore.storage.kinds.positions import ROLLOUT
from bgcore.storage.kinds.profile import DRAFT
from bgcore.storage.kinds.xg_rollouts import XG_ROLLOUT
from bgcore.ui.app import routes
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.jobs import Job, Rank
from bgcore.ui.app.match.session import Moment, Session
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import replace
from bgcore.ui.desk import hints, navigation, opinion, questions, rollouts, tools, variations
from bgcore.ui.desk import input as desk_input
from bgcore.ui.desk import messages as m
from bgcore.ui.desk.state import Hinting, Studying
from bgcore.ui.desk.views import desk, dialogs, hint
from bgcore.ui.shared import reasons, reviews


def update(model: Model, message: m.DeskMessage) -> Model:
    mode = model.mode
    if isinstance(message, m.StudyMessage):
        return _studied(model, mode, message) if isinstance(mode, Studying) else model
    if isinstance(message, m.VariationMessage):
        return variations.update(model, mode, message) if isinstance(mode, Studying) else model
    if isinstance(message, m.RolloutMessage):
        return rollouts.update(model, message)
    match message:
        case m.Answered():
            return questions.remember(model, message)
        case m.Pick(action):
            return desk_input.pick(model, action)
        case routes.Follow(form):
            return navigation.follow_address(model, form)
        case routes.Study(session, at, link):
            return navigation.begin(model, session, at, link)
        case routes.Analyse(game, bottom):
            return navigation.begin(model, Session.at(game, bottom))
        case routes.Look(at):
            return _looking(model, at)
        case routes.Review():
            model = model if isinstance(mode, Studying) else _looking(model, None)
            return (
                navigation.review(model, model.mode) if isinstance(model.mode, Studying) else model
            )
        case routes.Consult(playable):
            return hints.toggle(model, playable)
        case _:
            assert_never(message)


def _looking(model: Model, at: Moment | None) -> Model:
    if at and isinstance(model.mode, Studying):
        return navigation.go_to(model, model.mode, at)
    session = model.mode.subject()
    return navigation.begin(model, session, at) if session else model


def _studied(model: Model, mode: Studying, message: m.StudyMessage) -> Model:
    match message:
        case m.Step(way):
            return desk_input.go(model, mode, way)
        case m.Seek(form):
            return navigation.seek(model, mode, form)
        case m.ResumeMatch():
            return model.send(routes.Resume(mode.session)) if mode.can_resume else model
        case m.StopReview():
            model = model.with_mode(replace(mode, awaits_report=False))
            return model.send(reviews.StopReview(mode.session))
        case m.ShowTab(tab):
            turn = None if tab == "what-if" else mode.turn
            return model.with_mode(replace(mode, tab=tab, held=None, turn=turn))
        case m.Deepen(level):
            return model.with_mode(replace(mode, level=level))
        case m.Compare(form):
            inquiry = replace(mode.inquiry.picking(form["a"]).picking(form["b"]), rival=form["a"])
            return model.with_mode(
                replace(mode, inquiry=inquiry, mapped=form.get("map", ""), turn=None)
            )
        case m.SaveNote(at, form):
            return navigation.save_note(model, mode, at, form.get("note", ""))
        case _:
            assert_never(message)


def follow(before: Model, model: Model) -> Model:
    return rollouts.follow(before, navigation.follow(before, hints.follow(before, model)))


def jobs(model: Model) -> Iterator[Job[Any]]:
    if not model.device.has_engine:
        return
    yield from questions.jobs(model, opinion.questions(model), Rank.HINT)
    mode, hinting = model.mode, isinstance(model.aside, Hinting)
    found = hints.opinion(model) if hinting else opinion.opinion_of(model)
    # A hint's best choice has its one sentence without these.
    if found and not (hinting and found.picked is found.best):
        yield from questions.jobs(model, filter(None, [opinion.judging(found)]), Rank.HINT)
        if judgement := opinion.judgement_of(model, found):
            yield from reasons.jobs(model, found.game, judgement)
    if found and isinstance(mode, Studying):
        yield from questions.jobs(
            model, filter(None, tools.questions(model, mode, found)), Rank.HINT
        )
        yield from questions.jobs(model, tools.next_cell(model, mode), Rank.BACKGROUND)
    yield from rollouts.jobs(model)


FEATURE = Feature(
    update=update,
    take=desk_input.take,
    scene=desk.scene,
    menu=dialogs.entries,
    revive=navigation.described,
    sheet=dialogs.sheet,
    beside=hint.beside,
    reads=(ROLLOUT, XG_ROLLOUT, DRAFT),
    follow=follow,
    jobs=jobs,
)
