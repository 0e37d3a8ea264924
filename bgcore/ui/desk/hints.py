"""Opens and closes the hint, and keeps it in step with the play on the board."""

from bgcore.analysis.advice import Advice, has_decision
from bgcore.errors import IllegalActionError
from bgcore.formats import format_action, parse_action
from bgcore.language import _
from bgcore.rules import Move, Turn
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import replace
from bgcore.ui.board.move_input import can_become
from bgcore.ui.desk.opinion import Opinion, opinion_of
from bgcore.ui.desk.state import Hinting, Studying
from bgcore.ui.shared import notices


def toggle(model: Model, playable: bool) -> Model:
    if isinstance(model.aside, Hinting):
        return model.with_aside(None)
    notices.need_engine(model)
    mode = model.mode
    if isinstance(mode, Studying):
        return reveal(model, mode)
    game, session = mode.focus(), mode.subject()
    if game is None or not has_decision(game):
        raise IllegalActionError("no-decision", _("There is nothing to decide here."))
    if session:
        model = model.map_session(session.id, Session.helped)
    return model.with_aside(Hinting(game, playable))


def opinion(model: Model) -> Opinion | None:
    """With touch-move, it has only the plays that the steps already made leave open."""
    found, turn = opinion_of(model), _turn(model)
    if not (found and turn and turn.steps and found.game.settings.touch_move):
        return found
    advice = _still_possible(found.advice, turn)
    picked = found.picked if found.picked in advice.options else advice.options[0]
    searched = _still_possible(found.searched, turn)
    return found._replace(advice=advice, searched=searched, picked=picked)


def _still_possible(advice: Advice, turn: Turn) -> Advice:
    options = tuple(
        option
        for option in advice.options
        if isinstance(play := parse_action(option.action), Move) and can_become(turn, play)
    )
    return replace(advice, options=options)


def _turn(model: Model) -> Turn | None:
    session = model.mode.subject()
    return session.turn if session else None


def follow(before: Model, model: Model) -> Model:
    """A play that is made on the board is judged like one that is tapped, until it is undone."""
    hint = model.aside
    if not (isinstance(hint, Hinting) and isinstance(before.aside, Hinting)):
        return model
    was, turn = _turn(before), _turn(model)
    if not (was and turn) or was.steps == turn.steps:
        return model
    if turn.complete:
        inquiry = hint.inquiry.picking(format_action(Move.of(turn.steps)))
        return model.with_aside(replace(hint, inquiry=inquiry))
    if was.complete:
        return model.with_aside(replace(hint, inquiry=replace(hint.inquiry, picked="")))
    return model


def reveal(model: Model, study: Studying) -> Model:
    """The desk always shows its opinion, but of a decision still to be made only when asked."""
    if not study.at_open_decision:
        return model.with_mode(replace(study, tab="choices"))
    model = model.with_mode(replace(study, tab="choices", revealed=True))
    return model.map_session(study.session.id, Session.helped)
