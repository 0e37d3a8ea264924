"""Hands what the model saves to the store, and tells the model what comes of it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TypeVar

from bgcore.errors import BackgammonError
from bgcore.formats.slices import finish
from bgcore.storage.kind import Item, Key, Kind
from bgcore.storage.kinds import WORK
from bgcore.storage.kinds.matches import SAVE
from bgcore.storage.kinds.profile import REMINDER
from bgcore.ui.app.host import Host
from bgcore.ui.app.match.saves import ON_THE_BOARD
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Model
from bgcore.ui.shell.messages import MatchChanged, MatchCopied, StorageFailed, WorkStored
from bgcore.ui.shell.stored_items import StoredItems

T = TypeVar("T")


class StoreWriter:
    def __init__(
        self,
        host: Host,
        send: Callable[[Message], object],
        model: Callable[[], Model],
        items: StoredItems,
    ) -> None:
        self._host, self._send, self._model, self._items = host, send, model, items
        self._is_due = False
        store = host.store
        store.on_written, store.on_merged = self._written, self._merged
        store.reread = items.read_all
        store.database.watch(self._changed)

    def save(self, kind: Kind[T], values: Mapping[str, T | None]) -> None:
        for identity, value in values.items():
            self._host.store.save(kind, identity, value)
        self._flush_soon()

    def save_match(self, session: Session) -> None:
        time = self._model().world.time()
        self._host.store.save_match(finish(ON_THE_BOARD.writing(session, time)))
        self._flush_soon()

    def _flush_soon(self) -> None:
        if not self._is_due:
            self._is_due = True
            self._host.spawn(self._flush())

    async def _flush(self) -> None:
        try:
            try:
                # It is in the journal, so the database can wait.
                await self._host.store.database.after_drawing()
            finally:
                self._is_due = False
            await self._host.store.flush()
        except Exception as error:
            self._send(StorageFailed(self._host.cause(error)))

    def _written(self, items: Mapping[Key, Item], is_saved: bool) -> None:
        self._items.written(items)
        if not is_saved:
            self._follow_matches(list(items))
        is_work = any(key.kind in WORK and item.text for key, item in items.items())
        if is_work and not self._model().stored(REMINDER):
            self._send(WorkStored())

    def _changed(self, keys: list[Key]) -> None:
        self._items.changed(keys)
        self._follow_matches(keys)

    def _merged(self, identity: str, stored_as: str) -> None:
        if stored_as == identity:
            self._follow_matches([Key(identity, SAVE.name)])
        else:
            self._send(MatchCopied(identity, stored_as))

    def _follow_matches(self, keys: list[Key]) -> None:
        for key in keys:
            if key.kind == SAVE.name and self._model().session_of(key.id):
                self._host.spawn(self._read_match(key))

    async def _read_match(self, key: Key) -> None:
        # Should this fail, the next save merges all the same.
        with suppress(BackgammonError):
            (text,) = await self._host.store.texts([key])
            self._send(MatchChanged(key.id, SAVE.parse(text)))
