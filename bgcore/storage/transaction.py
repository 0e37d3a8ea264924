"""Reads items, and writes them back only if no other tab has changed them meanwhile."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import TypeVar

from bgcore.errors import BackgammonError
from bgcore.storage.database import Database
from bgcore.storage.kind import Item, Key, Kind
from bgcore.storage.kinds import INDEXED, SEARCH_INDEX
from bgcore.storage.kinds.profile import UNREADABLE

T = TypeVar("T")
ADDED, MERGED, KNOWN = "added", "merged", "known"
"""What became of a value that met the store."""


class Transaction:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._texts: dict[Key, str] = {}
        self.revisions: dict[Key, str] = {}
        """Of all that has been read."""
        self.writes: dict[Key, Item] = {}
        self.changes = 0

    async def texts(self, keys: Sequence[Key]) -> list[str]:
        """Empty for an item that is not there."""
        if unread := [key for key in keys if key not in self._texts]:
            for key, row in zip(unread, await self._database.read(unread), strict=True):
                self._texts[key], self.revisions[key] = row
        return [self._texts[key] for key in keys]

    async def get(self, kind: Kind[T], identity: str, part: int = 0) -> T | None:
        """An item that cannot be read is set aside, so that nothing is written over it."""
        key = Key(identity, kind.name, part)
        if text := (await self.texts([key]))[0]:
            with suppress(BackgammonError):
                return kind.parse(text)
            self.set_aside(Item(key, text))
        return None

    async def keys(self, identity: str) -> list[Key]:
        keys = {*await self._database.keys(identity), *(k for k in self.writes if k.id == identity)}
        return sorted(key for key in keys if self._texts.get(key) != "")

    async def holders(self, aliases: Sequence[str]) -> list[str]:
        own = (key.id for key, item in self.writes.items() if {*item.aliases} & {*aliases})
        return sorted({*await self._database.holders(aliases), *own})

    def put(self, item: Item) -> bool:
        """Tells whether that changes anything."""
        if self._texts.get(item.key) == item.text:
            return False
        self._texts[item.key], self.writes[item.key] = item.text, item
        self.changes += 1
        return True

    def delete(self, keys: Iterable[Key]) -> None:
        for key in keys:
            self.put(Item(key, ""))

    async def merge(self, kind: Kind[T], identity: str, value: T) -> str:
        """Stores a value together with what is here, and tells what became of it."""
        stored = await self.get(kind, identity)
        merged = kind.merged(stored, value)
        if merged == stored or not self.put(kind.item(identity, merged)):
            return KNOWN
        return ADDED if stored is None else MERGED

    def drop_stale_indexes(self) -> None:
        """Those of the matches that this changes, unless it writes their new ones."""
        indexes = [Key(key.id, SEARCH_INDEX) for key in self.writes if key.kind in INDEXED]
        self.delete(key for key in indexes if key not in self.writes)

    def set_aside(self, item: Item) -> None:
        identity = sha256(item.text.encode(errors="replace")).hexdigest()[:20]
        self.put(UNREADABLE.item(identity, {"key": list(item.key), "text": item.text}))
