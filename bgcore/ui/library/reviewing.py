"""Choosing matches, and having them reviewed."""

from collections.abc import Iterable
from typing import assert_never

from bgcore.engine.levels import LEVELS
from bgcore.language import _
from bgcore.storage.kinds.profile import COMPLETE, ONLY, QUEUE
from bgcore.ui.app import routes
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import replace
from bgcore.ui.library import messages as m
from bgcore.ui.library.state import Browsing, Entry, Library, queue_of
from bgcore.ui.shared import notices
from bgcore.ui.shared.reviews import StopQueue


def chosen(model: Model, ids: m.Ids) -> list[Entry]:
    """These matches, or else the selected ones."""
    entries, mode = model.state_of(Library).entries or {}, model.mode
    wanted = ids or (sorted(mode.selected) if isinstance(mode, Browsing) else ())
    return [entries[each] for each in wanted if each in entries]


def update(model: Model, message: m.ReviewingMessage) -> Model:
    entries = (model.state_of(Library).entries or {}).values()
    match message:
        case m.ReviewAll():
            due = [each for each in entries if each.can_be_reviewed and not each.is_reviewed]
            outdated = tuple(each.listing.id for each in entries if each.is_outdated)
            if due:
                notices.need_engine(model)
                return queued(model, due, COMPLETE)
            if outdated and not queue_of(model):
                return model.open(m.Reviewing(outdated))
            return notices.show_briefly(model, _("Every match is reviewed."))
        case m.Queue(form, ids):
            notices.need_engine(model)
            level = form.get("level", "")
            due = [each for each in chosen(model, ids) if each.can_be_reviewed]
            return queued(unselected(model), due, level if level in LEVELS else COMPLETE)
        case m.StopReviews():
            return model.store(QUEUE, {ONLY: None}).send(StopQueue())
        case _:
            assert_never(message)


def unselected(model: Model) -> Model:
    mode = model.mode
    model = (
        model.with_mode(replace(mode, selected=frozenset()))
        if isinstance(mode, Browsing)
        else model
    )
    return model.with_dialogs()


def queued(model: Model, entries: Iterable[Entry], order: str) -> Model:
    orders = {each.listing.id: order for each in entries}
    return model.store(QUEUE, {ONLY: orders}).send(routes.RunQueue()) if orders else model


def unstored(cause: str) -> m.Trouble:
    return m.Trouble(_("That could not be saved ({cause}).").format(cause=cause))
