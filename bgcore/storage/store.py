"""Reads and writes items. A write goes into the journal at once, and into the database soon."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from bgcore.errors import BackgammonError
from bgcore.formats.documents import Document
from bgcore.storage.database import Database, StorageError
from bgcore.storage.kind import Item, Key, Kind
from bgcore.storage.kinds import kind_named
from bgcore.storage.kinds.matches import SAVE, SUMMARY, SaveText, save_item, summary_of
from bgcore.storage.match_merge import continues, merged_into, same_play
from bgcore.storage.matches import merge_match
from bgcore.storage.transaction import Transaction

T = TypeVar("T")


class _Unwritten(NamedTuple):
    item: Item
    save: SaveText | None = None
    """For a match that this tab has open."""


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.on_written: Callable[[Mapping[Key, Item], bool], object] = lambda _items, _saved: None
        """With whether they are those that this tab has saved, rather than a `change`."""
        self.on_merged: Callable[[str, str], object] = lambda _identity, _stored_as: None
        """An open match has met another copy of itself, and is now stored under this id."""
        self.reread: Callable[[], Awaitable[object]] = self.flush
        """Has the page catch up with a restore, which writes past `on_written`."""
        self._unwritten: dict[str, _Unwritten] = {}
        """By their entries in the journal."""
        self._own: dict[str, str] = {}
        """For each open match, the revision at which the database held just what this tab has."""
        self._last_written: dict[str, str] = {}
        """For each open match, its save as this tab had it when it was last written."""

    def save(self, kind: Kind[T], identity: str, value: T | None) -> None:
        """The value will be merged with what is stored. No value deletes the item."""
        item = kind.item(identity, value)
        self._unwritten[self.database.note(item.key, item.text, "")] = _Unwritten(item)

    def save_match(self, save: SaveText) -> None:
        entry = self.database.note(save.item.key, save.item.text, save.head)
        self._unwritten[entry] = _Unwritten(save.item, save)

    def recover(self) -> set[str]:
        """Takes up what earlier visits left in the journal, and gives the kinds of it."""
        noted = self.database.noted()
        self._unwritten |= {entry: _Unwritten(Item(*each)) for entry, each in noted.items()}
        return {key.kind for key, _text in noted.values()}

    @property
    def unwritten(self) -> list[Item]:
        return [each.item for each in self._unwritten.values()]

    async def flush(self) -> None:
        """Writes all that has been saved. What fails is kept for next time. Raises StorageError."""
        matches = [
            entry for entry, each in self._unwritten.items() if each.item.key.kind == SAVE.name
        ]
        others = [entry for entry in self._unwritten if entry not in matches]
        failure = None
        for entries in filter(None, (others, *([entry] for entry in matches))):
            try:
                await self._write(entries)
            except StorageError as error:
                failure = error
        if failure:
            raise failure

    async def change(self, work: Callable[[Transaction], Awaitable[T]]) -> T:
        """Does `work`, again if another tab came in between. Raises StorageError."""
        with suppress(StorageError):
            await self.flush()
        while True:
            transaction = Transaction(self.database)
            result = await work(transaction)
            if await self._commit(transaction, is_saved=False) is not None:
                return result

    async def as_if_flushed(self) -> list[Item]:
        """What a flush would write, for a backup on a full disk."""
        transaction = Transaction(self.database)
        for item in self.unwritten:
            await _put(transaction, item)
        transaction.drop_stale_indexes()
        return [*transaction.writes.values()]

    async def texts(self, keys: Sequence[Key]) -> list[str]:
        """As the database has them. Empty for an item that is not there."""
        return [text for text, _revision in await self.database.read(keys)]

    async def match(self, identity: str) -> tuple[str, str]:
        """The id and the text of a match's save. The text is empty if it has been deleted."""
        with suppress(StorageError):
            await self.flush()
        if unwritten := [item for item in self.unwritten if item.key == Key(identity, SAVE.name)]:
            return identity, unwritten[-1].text
        text, summary = await self.texts([Key(identity, SAVE.name), Key(identity, SUMMARY.name)])
        if not text and (holders := await self.database.holders([identity])):
            # It has been merged into a copy of itself.
            return await self.match(holders[0])
        return identity, "" if summary and SUMMARY.parse(summary).get("deleted") else text

    def with_unwritten(self, kind: Kind[T], values: Mapping[str, T | None]) -> dict[str, T | None]:
        """These stored values, with all of their kind that has yet to be written."""
        merged = dict(values)
        for item in self.unwritten:
            if item.key.kind == kind.name:
                with suppress(BackgammonError):
                    old, new = merged.get(item.key.id), kind.parse(item.text) if item.text else None
                    merged[item.key.id] = None if new is None else kind.merged(old, new)
        return merged

    def unwritten_summaries(self) -> dict[str, Document]:
        """So that a match is listed which a full disk has left in the journal."""
        summaries = {}
        for item in self.unwritten:
            if item.key.kind == SAVE.name and item.text:
                with suppress(BackgammonError):
                    summaries[item.key.id] = summary_of(SAVE.parse(item.text), 0)
        return summaries

    async def _write(self, entries: list[str]) -> None:
        while due := {each: self._unwritten[each] for each in entries if each in self._unwritten}:
            transaction, merges = Transaction(self.database), dict[str, str]()
            for each in due.values():
                if each.save:
                    merges |= await self._put_open_match(transaction, each.save)
                else:
                    await _put(transaction, each.item)
            if any(entry not in self._unwritten for entry in due):
                # Another flush has overtaken this one, and may have deleted what this would add.
                continue
            if (revision := await self._commit(transaction, is_saved=True)) is None:
                continue
            for entry, each in due.items():
                key = each.item.key
                if each.save:
                    self._last_written[merges.get(key.id, key.id)] = each.item.text
                if each.save and key.id not in merges:
                    is_written = key in transaction.writes
                    self._own[key.id] = revision if is_written else transaction.revisions[key]
                if self._unwritten.get(entry) is each:
                    del self._unwritten[entry]
                    self.database.forget(entry)
            for identity, stored_as in merges.items():
                self.on_merged(identity, stored_as)
            return

    async def _put_open_match(self, transaction: Transaction, save: SaveText) -> dict[str, str]:
        """Gives where it is stored, unless that is just as this tab has it."""
        key = save.item.key
        if key.id in self._own:
            # Nobody else has written, so this replaces the save even after a take-back. Should
            # that turn out wrong, the commit fails and the next attempt merges.
            transaction.revisions[key] = self._own[key.id]
            transaction.put(save.item)
            transaction.put(SUMMARY.item(key.id, save.summary))
            return {}
        ours: Document = SAVE.parse(save.item.text)
        stored, last = await transaction.get(SAVE, key.id), self._last_written.get(key.id)
        if stored and last and _takes_back(ours, SAVE.parse(last), stored):
            transaction.put(save_item(key.id, merged_into(ours, stored)))
        merged = await merge_match(transaction, key.id, ours, folds_twins=False)
        is_same = merged.id == key.id and merged.save | {"played": ours["played"]} == ours
        return {} if is_same else {key.id: merged.id}

    async def _commit(self, transaction: Transaction, *, is_saved: bool) -> str | None:
        """Gives the revision of what was written, or None if another tab came first."""
        if not transaction.writes:
            return ""
        transaction.drop_stale_indexes()
        revision = await self.database.write(transaction.revisions, [*transaction.writes.values()])
        if not revision:
            for key, expected in transaction.revisions.items():
                if self._own.get(key.id) == expected and key.kind == SAVE.name:
                    del self._own[key.id]
            return None
        self.on_written(transaction.writes, is_saved)
        return revision


def _takes_back(ours: Document, last: Document, stored: Document) -> bool:
    """Whether this tab has taken a move back, in a match in which others have only written."""
    return same_play(stored, last) and not continues(ours, last)


async def _put(transaction: Transaction, item: Item) -> None:
    if not item.text:
        transaction.put(item)
        return
    try:
        kind: Kind[Any] = kind_named(item.key.kind)
        value = kind.parse(item.text)
    except BackgammonError:
        transaction.set_aside(item)
        return
    if kind is SAVE:
        await merge_match(transaction, item.key.id, value, folds_twins=False)
    else:
        await transaction.merge(kind, item.key.id, value)
