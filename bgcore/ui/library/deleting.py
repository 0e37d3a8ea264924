"""Deleting matches, bringing them back, and erasing them for good."""

from functools import partial
from typing import NamedTuple, assert_never

from bgcore.language import _
from bgcore.storage.matches import erase, mark_deleted
from bgcore.storage.transaction import Transaction
from bgcore.ui.app import routes
from bgcore.ui.app.effects import Ask, Later
from bgcore.ui.app.host import Host
from bgcore.ui.app.messages import Message, Notify
from bgcore.ui.app.model import Model
from bgcore.ui.library import messages as m
from bgcore.ui.library.reviewing import chosen, unselected, unstored
from bgcore.ui.library.state import Library

KEPT_FOR = 30
"""Days."""
_UNDO_TIME = 60_000
_AT_A_TIME = 100


class Deletion(NamedTuple):
    """The last one, while its Undo is on the screen."""

    ids: m.Ids = ()


def update(model: Model, message: m.DeletingMessage) -> Model:
    match message:
        case m.Delete(ids, is_sure):
            entries = chosen(model, ids)
            ids = tuple(each.listing.id for each in entries)
            if not is_sure and any(each.turn for each in entries):
                return model.open(m.FriendWaits(ids))
            return _delete(model, ids) if ids else model
        case m.Deleted(ids):
            return model.with_state(Deletion(ids)).with_effect(Later(_UNDO_TIME, m.UndoOver(ids)))
        case m.Undelete(ids):
            marking = partial(_mark, ids or model.state_of(Deletion).ids, 0)
            back = Ask(
                marking, lambda _done: routes.Rejoin("") if _has_seat(model) else None, unstored
            )
            return model.with_state(Deletion()).with_effect(back)
        case m.UndoOver(ids):
            return model.with_state(Deletion()) if model.state_of(Deletion).ids is ids else model
        case m.Erase(ids):
            model = model.with_dialogs().notify(None).with_state(Deletion())
            return _erasing(
                model, ids or tuple(model.state_of(Library).deleted), only_deleted=not ids
            )
        case _:
            assert_never(message)


def erase_overdue(model: Model) -> Model:
    deleted, last = model.state_of(Library).deleted.items(), model.world.today() - KEPT_FOR
    overdue = tuple(identity for identity, entry in deleted if entry.deleted < last)
    return _erasing(model, overdue, only_deleted=True) if overdue else model


def _has_seat(model: Model) -> bool:
    return any(each.turn for each in model.state_of(Library).deleted.values())


def _delete(model: Model, ids: m.Ids) -> Model:
    def no_room(cause: str) -> Message:
        # On a full disk even the mark finds no room, and deleting is the way to make some.
        return Notify(unstored(cause).text, _("Delete for good"), m.Erase(ids))

    for entry in chosen(model, ids):
        if model.session_of(entry.listing.id):
            model = model.send(routes.Deleted(entry.listing.id))
        if entry.turn:
            model = model.send(routes.Unseat(entry.listing.id))
    marking = partial(_mark, ids, model.world.today())
    return unselected(model).with_effect(Ask(marking, lambda _done: m.Deleted(ids), no_room))


async def _mark(ids: m.Ids, day: int, host: Host) -> None:
    for first in range(0, len(ids), _AT_A_TIME):
        await host.store.change(partial(mark_deleted, ids=ids[first : first + _AT_A_TIME], day=day))


def _erasing(model: Model, ids: m.Ids, *, only_deleted: bool) -> Model:
    async def erase_some(some: m.Ids, transaction: Transaction) -> None:
        for identity in some:
            await erase(transaction, identity, only_deleted=only_deleted)

    async def erase_all(host: Host) -> None:
        for first in range(0, len(ids), _AT_A_TIME):
            await host.store.change(partial(erase_some, ids[first : first + _AT_A_TIME]))

    return model.with_effect(Ask(erase_all, lambda _done: None, unstored))
