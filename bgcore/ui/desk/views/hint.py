"""The hint beside a board in play: a choice and why, with the figures unfolded on request."""

from bgcore.analysis.advice import NO_DOUBLE
from bgcore.formats import parse_action
from bgcore.language import _
from bgcore.rules import Move
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup
from bgcore.ui.app.inputs import Decide, RollDice
from bgcore.ui.app.markup import button, icon_button, row, text
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene
from bgcore.ui.desk import hints
from bgcore.ui.desk.messages import Pick
from bgcore.ui.desk.opinion import Opinion, judgement_of
from bgcore.ui.desk.state import Hinting
from bgcore.ui.desk.views import choices, cube, rollouts
from bgcore.ui.desk.views.parts import thinking
from bgcore.ui.shared import choice_words
from bgcore.ui.shared.fold import figures_button

_CHOICES = 6


def beside(model: Model, hint: Hinting, scene: Scene) -> Scene:
    opinion = hints.opinion(model)
    if opinion is None:
        return scene._replace(panel=scene.panel + _panel(model, thinking()), roomy=True)
    words = _words(model, opinion)
    if model.preferences.figures:
        body = _figures(model, opinion) + words
    else:
        body = _cards(opinion) + words
    move = parse_action(opinion.picked.action) if opinion.advice.kind == "play" else None
    turn = scene.table.session.turn
    return scene._replace(
        panel=scene.panel + _panel(model, body + _buttons(model, hint, opinion)),
        roomy=True,
        aloud=EMPTY if opinion.refining or opinion.run.running else words,
        arrows=move.hops if isinstance(move, Move) and not (turn and turn.steps) else (),
    )


def _panel(model: Model, content: Markup) -> Markup:
    return text("div", content, "hint unfolded" if model.preferences.figures else "hint")


def _words(model: Model, opinion: Opinion) -> Markup:
    game, best = opinion.game, opinion.best
    if opinion.picked is not best:
        judgement = judgement_of(model, opinion)
        # Until a rollout is final, only the search can be explained, and it may disagree.
        if judgement and judgement.advice.options[0].action == best.action:
            return choice_words.of_another(model, game, judgement)
        if opinion.run.rollout is None:
            return text("div", thinking(), "reason in-words")
    elif opinion.searched.options[0].action == best.action:
        return choice_words.of_the_best(game, opinion.searched)
    return choice_words.advised(choice_words.best_words(best), "")


def _cards(opinion: Opinion) -> Markup:
    return choice_words.cards(
        opinion.game, opinion.ranked, opinion.picked, lambda option: Pick(option.action)
    )


def _figures(model: Model, opinion: Opinion) -> Markup:
    summary = opinion.advice.summary
    return (
        (text("h2", summary) if summary else EMPTY)
        + choices.listed(model, opinion, _CHOICES)
        + cube.equities(model, opinion)
        + rollouts.state(opinion)
    )


def _buttons(model: Model, hint: Hinting, opinion: Opinion) -> Markup:
    action, session = opinion.picked.action, model.mode.subject()
    play = RollDice() if action == NO_DOUBLE else Decide(action)
    style = "primary" if opinion.picked is opinion.best else ""
    tools = rollouts.toggle(opinion) + choices.measure_button(model, opinion.game)
    buttons = row(
        button(_("Play it"), play, style=style) if hint.playable else EMPTY,
        tools if model.preferences.figures else EMPTY,
        figures_button(model),
        icon_button(_("Study"), "chart", routes.Look(session.end)) if session else EMPTY,
        icon_button(_("Close the hint"), "close", routes.Consult()) if hint.playable else EMPTY,
    )
    return text("div", buttons, "in-view")
