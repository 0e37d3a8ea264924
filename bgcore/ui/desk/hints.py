"""Opens and closes the hint."""

from bgcore.analysis.advice import has_decision
from bgcore.errors import IllegalActionError
from bgcore.language import _
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import replace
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


def reveal(model: Model, study: Studying) -> Model:
    """The desk always shows its opinion, but of a decision still to be made only when asked."""
    if not study.at_open_decision:
        return model.with_mode(replace(study, tab="choices"))
    model = model.with_mode(replace(study, tab="choices", revealed=True))
    return model.map_session(study.session.id, Session.helped)
