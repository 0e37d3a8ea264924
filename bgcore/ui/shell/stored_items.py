"""Keeps `Model.stored` in step with the store, for the kinds that features read."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from bgcore.errors import BackgammonError
from bgcore.formats.slices import Slices
from bgcore.storage.database import StorageError
from bgcore.storage.kind import Item, Key, Kind
from bgcore.storage.kinds.matches import SAVE, SUMMARY
from bgcore.storage.kinds.profile import ONLY
from bgcore.ui.app.host import Host
from bgcore.ui.app.messages import Message
from bgcore.ui.app.slicing import sliced
from bgcore.ui.shell.messages import ItemsRead, ItemsUnreadable, StorageFailed

Rows = list[tuple[str, str]]
_AT_A_TIME = 20
_FEW = 500
"""More changes than these are quicker to read as a whole list."""


class StoredItems:
    def __init__(self, host: Host, send: Callable[[Message], object]) -> None:
        self._host, self._send = host, send
        self._wanted: dict[str, Kind[Any]] = {}
        self._stale: dict[str, set[str]] = {}
        """For each kind that has been read, the ids that have changed since. "" stands for all."""
        self._reading = 0
        self._has_unreadable = self._has_complained = False

    def want(self, kinds: Iterable[Kind[Any]]) -> None:
        before, self._wanted = self._wanted, {kind.name: kind for kind in kinds}
        if SUMMARY.name in self._stale and SUMMARY.name in self._wanted.keys() - before.keys():
            # A full disk may have left a match in the journal since the list was read.
            keys = (item.key for item in self._host.store.unwritten)
            self._stale[SUMMARY.name] |= {key.id for key in keys if key.kind == SAVE.name}
        self._catch_up()

    def changed(self, keys: Iterable[Key]) -> None:
        for key in keys:
            if key.kind in self._stale:
                self._stale[key.kind].add(key.id)
        self._catch_up()

    def written(self, items: Mapping[Key, Item]) -> None:
        """By this tab, so their texts are at hand."""
        for kind in [kind for kind in self._wanted.values() if kind.name in self._stale]:
            if rows := [
                (key.id, item.text) for key, item in items.items() if key.kind == kind.name
            ]:
                values = {identity: self._parsed(kind, text) for identity, text in rows}
                self._send(ItemsRead(kind, self._host.store.with_unwritten(kind, values)))
        # A reading that is under way may yet bring what these have replaced.
        self.changed(key for key in items if self._reading or key.kind not in self._wanted)

    async def read_all(self) -> None:
        for stale in self._stale.values():
            stale.add("")
        for message in await self.read(list(self._wanted.values())):
            self._send(message)

    async def read(self, kinds: Sequence[Kind[Any]], *, is_first: bool = False) -> list[Message]:
        """What is new of these kinds. Without a database, a page still has what it has saved."""
        self._reading += 1
        due = {kind: {""} if is_first else self._stale.get(kind.name, {""}) for kind in kinds}
        self._stale |= {kind.name: set() for kind in kinds}
        read: dict[Kind[Any], dict[str, Any]] = {}
        remarks: list[Message] = []
        try:
            await self._fetch(due, read)
        except StorageError as error:
            remarks.append(StorageFailed(str(error)))
        finally:
            self._reading -= 1
        if self._has_unreadable and not self._has_complained:
            self._has_complained = True
            remarks.append(ItemsUnreadable())
        if SUMMARY in read:
            for identity, summary in self._host.store.unwritten_summaries().items():
                read[SUMMARY][identity] = read[SUMMARY].get(identity) or summary
        overlaid = self._host.store.with_unwritten
        news = (
            ItemsRead(kind, overlaid(kind, read.get(kind, {})), kind in read and _is_all(ids))
            for kind, ids in due.items()
        )
        return [*news, *remarks]

    async def _fetch(
        self, due: Mapping[Kind[Any], set[str]], read: dict[Kind[Any], dict[str, Any]]
    ) -> None:
        store, keys = self._host.store, dict[Key, Kind[Any]]()
        for kind, ids in due.items():
            if not kind.listed or not _is_all(ids):
                keys |= {Key(each, kind.name): kind for each in (ids if kind.listed else [ONLY])}
                continue
            values, after, has_more = dict[str, Any](), "", True
            while has_more:
                rows, has_more = await store.database.page(kind.name, after)
                await sliced(self._host, self._parse_into(values, kind, rows))
                after = rows[-1][0] if rows else after
            read[kind] = values
        for key, text in zip(keys, await store.texts(list(keys)) if keys else (), strict=True):
            read.setdefault(keys[key], {})[key.id] = self._parsed(keys[key], text)

    def _parse_into(self, values: dict[str, Any], kind: Kind[Any], rows: Rows) -> Slices[None]:
        for first in range(0, len(rows), _AT_A_TIME):
            for identity, text in rows[first : first + _AT_A_TIME]:
                values[identity] = self._parsed(kind, text)
            yield

    def _parsed(self, kind: Kind[Any], text: str) -> Any:
        """What cannot be read stays in the database, and in every backup."""
        try:
            return kind.parse(text) if text else None
        except BackgammonError:
            self._has_unreadable = True
            return None

    def _catch_up(self) -> None:
        if not self._reading and self._due():
            self._reading += 1
            self._host.spawn(self._read_due())

    def _due(self) -> list[Kind[Any]]:
        return [kind for name, kind in self._wanted.items() if self._stale.get(name, True)]

    async def _read_due(self) -> None:
        self._reading -= 1
        for message in await self.read(self._due()):
            self._send(message)
        self._catch_up()


def _is_all(ids: set[str]) -> bool:
    return "" in ids or len(ids) > _FEW
