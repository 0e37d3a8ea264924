"""What a stored item is: a kind, an id, a version and a value."""

import json
from collections.abc import Callable
from importlib import import_module
from typing import Generic, NamedTuple, TypeVar

from bgcore.formats.documents import Document, load, version

T = TypeVar("T")


class Key(NamedTuple):
    id: str
    kind: str
    part: int = 0
    """Tells apart several items of one kind under one id, such as each game's review."""


class Item(NamedTuple):
    key: Key
    text: str
    """One line of JSON. Writing an empty text deletes the item."""
    listed: bool = False
    """All items of its kind can be read as a list."""
    aliases: tuple[str, ...] = ()
    """Other names under which it can be found."""


class Kind(Generic[T]):
    def __init__(
        self,
        name: str,
        version: int,
        *,
        read: Callable[[Document], T],
        write: Callable[[T], Document],
        merge: Callable[[T, T], T] | None,
        migrations: tuple[str, ...] = (),
        listed: bool = True,
    ) -> None:
        """`merge` must give the same in any order, and change nothing when it is repeated.

        A kind without one can be made again, so the later write stands.

        `migrations` lead from each earlier version to the next. They are named as functions in
        that folder, since the page fetches them only for old data.
        """
        self.name, self.version = name, version
        self.read, self.write, self.merge = read, write, merge
        self._migrations, self.listed = migrations, listed

    def parse(self, text: str) -> T:
        """Reads any released version. Raises a BackgammonError."""
        document = load(text)
        for old in range(version(document, self.name, self.version), self.version):
            module, _dot, function = self._migrations[old - 1].partition(".")
            migrate = getattr(import_module(f"bgcore.storage.migrations.{module}"), function)
            document = migrate(document) | {self.name: old + 1}
        return self.read(document)

    def merged(self, stored: T | None, value: T) -> T:
        return self.merge(stored, value) if self.merge and stored is not None else value

    def item(self, identity: str, value: T | None, part: int = 0) -> Item:
        """No value deletes the item."""
        text = "" if value is None else compact({self.name: self.version} | self.write(value))
        return Item(Key(identity, self.name, part), text, self.listed)

    def __repr__(self) -> str:
        return f"Kind({self.name!r})"


def compact(document: object) -> str:
    return json.dumps(document, separators=(",", ":"))


def as_is(document: Document) -> Document:
    """The reader and the writer of a kind whose value is its document."""
    return document
