"""Judges a decision before it stands, and offers to think again."""

from collections.abc import Iterator
from functools import partial
from typing import Any, assert_never

from bgcore.analysis.advice import NO_DOUBLE, has_decision
from bgcore.analysis.judging.judgement import Judgement, judge_action
from bgcore.analysis.themes import GENERAL, THEMES
from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.formats import parse_action
from bgcore.language import _
from bgcore.rules import Action, Game, Move
from bgcore.ui.app import routes
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.jobs import Job, Rank
from bgcore.ui.app.markup import button, icon_button, row, text
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Model, Notice
from bgcore.ui.app.scene import Scene, Table
from bgcore.ui.app.values import replace
from bgcore.ui.board.buttons import THINKING
from bgcore.ui.shared import choice_words, notices, reasons
from bgcore.ui.shared.fold import figures_button
from bgcore.ui.tutor import state as m
from bgcore.ui.tutor.state import Tutoring, Warned


def update(model: Model, message: m.TutorMessage | routes.AskTutor | reasons.Explained) -> Model:
    if isinstance(message, reasons.Explained):
        return reasons.remember(model, message)
    if isinstance(message, routes.AskTutor):
        return _ask(model, message.game, message.action)
    return _held(model, model.aside, message) if isinstance(model.aside, Tutoring) else model


def _ask(model: Model, game: Game, action: Action | None) -> Model:
    if model.notice is model.state_of(Warned).notice:
        model = model.notify(None)
    session = model.mode.subject()
    if session is None or not has_decision(game):
        return model.send(routes.CarryOut(game, action))
    return model.map_session(session.id, Session.helped).with_aside(Tutoring(game, action))


def _held(model: Model, held: Tutoring, message: m.TutorMessage) -> Model:
    action = held.action
    match message:
        case m.Judged(judgement) if judgement and judgement.grade:
            if not (isinstance(action, Move) and held.game.settings.touch_move):
                model = model.with_aside(replace(held, judgement=judgement))
                return model.say(f"{_verdict(model, judgement)} {_nudge(judgement)}")
            stands = _("With touch-move, a step stands.")
            notice = Notice(f"{_verdict(model, judgement)} {stands}")
            model = model.notify(notice).with_state(Warned(notice))
        case m.Judged() | m.Insist():
            pass
        case m.Reveal():
            return model.with_aside(replace(held, revealed=True)).say("")
        case m.PlayBest():
            action = _best(held.judgement) if held.judgement else action
        case m.EngineFailed(cause):
            # The match goes on without its tutor.
            model = notices.engine_trouble(model, cause)
        case _:
            assert_never(message)
    return model.with_aside(None).send(routes.CarryOut(held.game, action))


def _best(judgement: Judgement) -> Action | None:
    action = judgement.advice.options[0].action
    return None if action == NO_DOUBLE else parse_action(action)


def _verdict(model: Model, judgement: Judgement) -> str:
    if not model.preferences.figures:
        return _("That is a blunder.") if judgement.grade == "blunder" else _("That is an error.")
    text = _("That is a blunder: it loses {loss:.3f}.")
    if judgement.grade != "blunder":
        text = _("That is an error: it loses {loss:.3f}.")
    return text.format(loss=judgement.loss)


def _nudge(judgement: Judgement) -> str:
    """Points to the theme, and so helps without giving the play away."""
    if judgement.advice.cube or judgement.theme == GENERAL:
        return _("Think again?")
    return _("Clue: {theme}.").format(theme=_(THEMES[judgement.theme]))


def beside(model: Model, held: Tutoring, scene: Scene) -> Scene:
    judgement = held.judgement
    if judgement is None:
        return scene._replace(live=False, actions=THINKING, phase="thinking")
    if not held.revealed:
        insist = button(_("Play on"), m.Insist())
        reveal = icon_button(_("Show the best"), "bulb", m.Reveal())
        again = button(_("Think again"), routes.ThinkAgain(), style="primary")
        return scene._replace(live=False, actions=row(insist, reveal, again))
    session, best = scene.table.session, _best(judgement)
    reason = choice_words.of_another(model, held.game, judgement)
    return scene._replace(
        table=Table(session.with_match(session.match)),
        live=False,
        arrows=best.hops if isinstance(best, Move) else (),
        spots=reasons.spots(model, held.game, judgement),
        actions=row(
            button(_("Keep mine"), m.Insist()),
            icon_button(_("Think again"), "undo", routes.ThinkAgain()),
            button(_("Play the best"), m.PlayBest(), style="primary"),
        ),
        panel=text("div", reason + figures_button(model), "hint tutor"),
        roomy=True,
        aloud=reason,
    )


def jobs(model: Model) -> Iterator[Job[Any]]:
    held = model.aside
    if not isinstance(held, Tutoring):
        return
    game, action = held.game, held.action
    if held.judgement is None:
        task = partial(judge_action, game, action, LEVELS[DEFAULT])
        key = "tutor", game, action
        yield Job(key, Rank.MOVE, game.settings.variant, (game,), task, m.Judged, m.EngineFailed)
    else:
        yield from reasons.jobs(model, game, held.judgement)


FEATURE = Feature(update=update, beside=beside, jobs=jobs)
