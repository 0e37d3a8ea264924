"""Hints and rollouts for the decision in focus: a quick answer first, then a better one."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from bgcore import analysis
from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.errors import IllegalActionError
from bgcore.language import _
from bgcore.rules import Game
from bgcore.ui import flow, notices
from bgcore.ui.effects import Think
from bgcore.ui.model import Handler, Model
from bgcore.ui.modes import Consult

if TYPE_CHECKING:
    from bgcore.analysis.judgement import Advice, Judgement
    from bgcore.analysis.rollout import Rollout

_QUICK = "expert"
_ROLLED_OUT = 3
"""The best plays that a rollout takes, beside the one that is picked."""
_TRIALS_AT_ONCE, MOST_TRIALS = 12, 1296


def toggle(model: Model, _value: str) -> Model:
    if model.consult:
        return replace(model, consult=None)
    notices.need_engine(model)
    session, game = flow.deciding(model), model.focus
    if game is None or not (session.studying or analysis.judgement.has_decision(game)):
        raise IllegalActionError("no-decision", _("There is nothing to decide here."))
    if not session.studying:
        model = flow.start_turn_again(flow.helped(model))
    return _consult(replace(model, frames=(), check=None, sheet=""), game)


def open_on(model: Model) -> Model:
    return toggle(model, "") if model.has_engine and not model.consult else model


def followed(model: Model) -> Model:
    """A hint ends with its decision. In a study it moves along with the cursor."""
    consult, game = model.consult, model.focus
    if consult and consult.game is game:
        return model
    if game and model.studying and not model.editor and (consult or judgement_at(model)):
        return _consult(model, game)
    return replace(model, consult=None) if consult else model


def judgement_at(model: Model) -> Judgement | None:
    finding = model.review.findings.get(model.cursor) if model.studying else None
    return finding.judgement if finding else None


def _consult(model: Model, game: Game) -> Model:
    if judgement := judgement_at(model):
        return replace(model, consult=Consult(game, judgement.advice, chosen=judgement.made))
    if not analysis.judgement.has_decision(game):
        return replace(model, consult=Consult(game))
    session = flow.playing(model)
    # Looking at a decision that is still to be made is help, also from within a study.
    if game is session.game and session.log.entries:
        model = flow.helped(model)
    return _ask(replace(model, consult=Consult(game, refining=True)), game, _QUICK)


def _ask(model: Model, game: Game, level: str) -> Model:
    def answered(model: Model, advice: Advice) -> Model:
        model = replace(model, consult=Consult(game, advice, refining=level == _QUICK))
        return _ask(model, game, DEFAULT) if level == _QUICK else model

    def wanted(model: Model) -> bool:
        return bool(model.consult and model.consult.game is game and model.consult.refining)

    return model.causing(
        Think(
            game.settings.variant,
            analysis.judgement.advise(game, LEVELS[level]),
            wanted,
            answered,
            _failed,
        )
    )


def _failed(model: Model, cause: str) -> Model:
    return replace(model, consult=None, notice=notices.engine_trouble(cause, "hint"))


def choose(model: Model, index: str) -> Model:
    return replace(model, consult=model.consult and model.consult._replace(chosen=int(index)))


def toggle_rollout(model: Model, _value: str) -> Model:
    consult = model.consult
    if consult is None or consult.advice is None:
        return model
    if consult.rolling:
        return replace(model, consult=consult._replace(rolling=False))
    options = consult.advice.options
    actions = [option.action for option in (*options[:_ROLLED_OUT], options[consult.chosen])]
    rollout = analysis.rollout.start_rollout(consult.game, list(dict.fromkeys(actions)))
    if consult.rollout and _actions(consult.rollout) == _actions(rollout):
        rollout = consult.rollout
    return _rolled(replace(model, consult=consult._replace(rolling=True, refining=False)), rollout)


def _actions(rollout: Rollout) -> set[str]:
    return {estimate.action for estimate in rollout.estimates}


def _rolled(model: Model, rollout: Rollout) -> Model:
    assert model.consult
    rolling = rollout.estimates[0].trials < MOST_TRIALS
    model = replace(model, consult=model.consult._replace(rollout=rollout, rolling=rolling))
    if not rolling or model.consult is None:
        return model

    def wanted(model: Model) -> bool:
        return bool(model.consult and model.consult.rolling and model.consult.rollout is rollout)

    variant = model.consult.game.settings.variant
    return model.causing(
        Think(variant, analysis.rollout.roll_on(rollout, _TRIALS_AT_ONCE), wanted, _rolled, _failed)
    )


HANDLERS: dict[str, Handler] = {"hint": toggle, "option": choose, "rollout": toggle_rollout}
