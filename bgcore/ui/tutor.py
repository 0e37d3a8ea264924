"""Every decision of a person's passes here, where the tutor or an exercise may hold it back."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from bgcore import analysis
from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.language import _
from bgcore.rules import Action, Move, Resign, Roll, Turn, apply
from bgcore.rules.hops import resolve
from bgcore.ui import exercises, flow, hints, notices
from bgcore.ui.effects import Think
from bgcore.ui.model import Handler, Model
from bgcore.ui.modes import Check

if TYPE_CHECKING:
    from bgcore.analysis.judgement import Judgement


def submit(model: Model, action: Action | None) -> Model:
    """No action is to roll the page's dice."""
    session, exercise = flow.playing(model), model.exercise
    game = session.game
    if exercise and exercise.lesson is not None:
        return exercises.answer_lesson(model, action)
    watched = exercise or (model.preferences.tutor and model.has_engine)
    # Dice that are already thrown cannot be thought about again.
    if (
        isinstance(action, Roll | Resign)
        or not watched
        or not analysis.judgement.has_decision(game)
        or game.decider == session.computer
    ):
        return exercises.not_an_answer(model) if exercise else carry_out(model, action)
    if action:
        apply(game, action)
    if isinstance(action, Move) and session.turn:
        model = flow.with_turn(
            model, resolve(Turn.begin(game.position, session.turn.dice), action.hops)
        )
    check = Check(game, action)
    thinking = analysis.judgement.judge_action(game, action, LEVELS[DEFAULT])
    effect = Think(
        game.settings.variant, thinking, lambda now: now.check is check, _judged, _failed
    )
    model = model if exercise else flow.helped(model)
    return replace(model, check=check, consult=None).causing(effect)


def carry_out(model: Model, action: Action | None) -> Model:
    model = replace(model, check=None)
    return flow.perform(model, action) if action else flow.settle(flow.throw_dice(model.saying("")))


def _judged(model: Model, judgement: Judgement | None) -> Model:
    assert model.check
    if model.exercise:
        return exercises.answer_problem(model, judgement)
    if judgement is None or not judgement.grade:
        return carry_out(model, model.check.action)
    return replace(model, check=model.check._replace(judgement=judgement)).saying(
        warning(judgement)
    )


def _failed(model: Model, cause: str) -> Model:
    """The match goes on without its tutor."""
    assert model.check
    told = replace(model, notice=notices.engine_trouble(cause), check=None)
    return told if model.exercise else carry_out(told, model.check.action)


def warning(judgement: Judgement) -> str:
    text = _("That is a blunder: it loses {loss:.3f}. Think again?")
    if judgement.grade != "blunder":
        text = _("That is an error: it loses {loss:.3f}. Think again?")
    return text.format(loss=judgement.loss)


def think_again(model: Model, with_hint: str) -> Model:
    model = flow.start_turn_again(replace(model, check=None), despite_touch_move=True).saying("")
    return hints.open_on(model) if with_hint else model


def insist(model: Model, _value: str) -> Model:
    return carry_out(model, model.check.action) if model.check else model


HANDLERS: dict[str, Handler] = {"think-again": think_again, "insist": insist}
