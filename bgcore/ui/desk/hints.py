"""Opens and closes the hint."""

from bgcore.analysis.advice import has_decision
from bgcore.errors import IllegalActionError
from bgcore.formats import parse_action
from bgcore.language import _
from bgcore.rules import Move, Turn
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import replace
from bgcore.ui.board.move_input import can_become
from bgcore.ui.desk.opinion import Opinion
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


def still_possible(opinion: Opinion, turn: Turn | None) -> Opinion:
    """With touch-move, only the plays that the steps already made leave open."""
    if not (turn and turn.steps and opinion.game.settings.touch_move):
        return opinion
    options = tuple(
        option
        for option in opinion.advice.options
        if isinstance(play := parse_action(option.action), Move) and can_become(turn, play)
    )
    picked = opinion.picked if opinion.picked in options else options[0]
    return opinion._replace(advice=replace(opinion.advice, options=options), picked=picked)


def reveal(model: Model, study: Studying) -> Model:
    """The desk always shows its opinion, but of a decision still to be made only when asked."""
    if not study.at_open_decision:
        return model.with_mode(replace(study, tab="choices"))
    model = model.with_mode(replace(study, tab="choices", revealed=True))
    return model.map_session(study.session.id, Session.helped)
