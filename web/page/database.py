"""The browser's storage, as bgcore/storage/database.py asks for it."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pyodide.ffi import create_proxy

from bgcore.storage.database import Batch, Batches, StorageError
from bgcore.storage.kind import Item, Key


class BrowserDatabase:
    def __init__(self, bridge: Any) -> None:
        """`bridge` is web/js/storage/bridge.js."""
        self._bridge, self._head = bridge, ""

    async def call(self, name: str, *given: object, other: object = None) -> Any:
        others = () if other is None else (other,)
        return _value(await self._bridge.call(name, json.dumps(given), *others))

    async def read(self, keys: Sequence[Key]) -> list[tuple[str, str]]:
        return [(text, revision) for text, revision in await self.call("read", keys)]

    async def keys(self, identity: str) -> list[Key]:
        return [Key(*each) for each in await self.call("keys", identity)]

    async def holders(self, aliases: Sequence[str]) -> list[str]:
        return list(await self.call("holders", aliases))

    async def page(self, kind: str, after: str) -> tuple[list[tuple[str, str]], bool]:
        rows, has_more = await self.call("page", kind, after)
        return rows, has_more

    async def write(self, expected: Mapping[Key, str], items: Sequence[Item]) -> str:
        changes = []
        for key, text, listed, aliases in items:
            # Long texts are slow to cross over.
            has_head = bool(self._head) and text.startswith(self._head)
            changes.append((has_head, key, text.removeprefix(self._head), listed, aliases))
        return str(await self.call("write", list(expected.items()), changes))

    def watch(self, changed: Callable[[list[Key]], object]) -> None:
        # The page and this proxy live equally long.
        self._bridge.watch(create_proxy(lambda keys: changed([Key(*k) for k in json.loads(keys)])))

    def note(self, key: Key, text: str, head: str) -> str:
        if head and head is not self._head:
            self._head = head
            self._bridge.setHead(head)
        return str(self._bridge.note(json.dumps(key), bool(head), text[len(head) :]))

    def forget(self, entry: str) -> None:
        self._bridge.forget(entry)

    def noted(self) -> dict[str, tuple[Key, str]]:
        return {entry: (Key(*key), text) for entry, key, text in json.loads(self._bridge.noted())}

    async def after_drawing(self) -> None:
        await self.call("afterDrawing")

    async def back_up(
        self,
        kinds: Sequence[str],
        ids: Sequence[str] | None,
        instead: Sequence[Item],
        progress: Callable[[int], object],
    ) -> object:
        file = await self._bridge.backUp(json.dumps([kinds, ids, instead]), progress)
        return _value(file) if isinstance(file, str) else file

    async def backup_version(self, source: object) -> int:
        return int(await self.call("backupVersion", other=source))

    async def read_backup(self, source: object) -> Batches:
        return _Batches(self, await self.call("readBackup", other=source))

    async def released(self, waiting: Callable[[], object]) -> Batches | None:
        # It is called after this has returned too.
        reader = await self.call("readReleased", other=create_proxy(lambda *_event: waiting()))
        return _Batches(self, reader) if reader else None

    async def persistence(self) -> str:
        return str(await self.call("persistence"))

    async def persist(self) -> None:
        await self.call("persist")


class _Batches:
    def __init__(self, database: BrowserDatabase, reader: int) -> None:
        self._database, self._reader = database, reader

    async def next(self) -> Batch:
        batch = await self._database.call("nextBatch", self._reader)
        groups = [
            [Item(Key(*key), text, listed, tuple(aliases)) for key, text, listed, aliases in group]
            for group in batch.get("groups", ())
        ]
        added, known = ([Key(*key) for key in batch.get(name, ())] for name in ("added", "known"))
        return Batch(groups, batch.get("lines", ()), added, known, batch.get("end", ""))


def _value(answer: str) -> Any:
    found = json.loads(answer)
    if "error" in found:
        raise StorageError(found["error"])
    return found["value"]
