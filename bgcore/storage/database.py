"""What the store asks of the browser. web/js/storage moves texts, and knows no kind."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from bgcore.errors import BackgammonError
from bgcore.language import _
from bgcore.storage.kind import Item, Key


class StorageError(BackgammonError):
    """The browser could not read or write. The cause is in the browser's words."""

    def __init__(self, cause: str) -> None:
        if "QuotaExceededError" in cause:
            cause = _("the storage is full")
        super().__init__("storage", "{cause}", cause=cause)


class Batch(NamedTuple):
    """The next part of a backup, or of an earlier release's database."""

    groups: Sequence[Sequence[Item]] = ()
    """The items of one id each, which differ from what is stored and have to be merged."""
    lines: Sequence[str] = ()
    """Of a backup of version 1 or 2, as they are."""
    added: Sequence[Key] = ()
    """Items that were new here, and have been stored."""
    known: Sequence[Key] = ()
    """Items that were here already, with the same text."""
    end: str = ""
    """After the last batch: `whole`, `damaged` or `newer`."""


class Batches(Protocol):
    def next(self) -> Awaitable[Batch]: ...


class Database(Protocol):
    """Whatever is awaited may raise StorageError."""

    def read(self, keys: Sequence[Key]) -> Awaitable[list[tuple[str, str]]]:
        """Each item's text and revision. Both are empty if there is no such item."""

    def keys(self, identity: str) -> Awaitable[list[Key]]: ...
    def holders(self, aliases: Sequence[str]) -> Awaitable[list[str]]:
        """The ids of the items that have one of these aliases."""

    def page(self, kind: str, after: str) -> Awaitable[tuple[list[tuple[str, str]], bool]]:
        """The next ids and texts of a listed kind, and whether there are more."""

    def write(self, expected: Mapping[Key, str], items: Sequence[Item]) -> Awaitable[str]:
        """Writes all or none, and gives their revision. Gives "" if a revision is unexpected."""

    def watch(self, changed: Callable[[list[Key]], object]) -> None:
        """Tells what other tabs write. A key without an id stands for all of its kind."""

    def note(self, key: Key, text: str, head: str) -> str:
        """Puts a text into the journal at once, and gives the name of its entry.

        `head` is how the text begins, if that part is long and seldom changes.
        """

    def forget(self, entry: str) -> None: ...
    def noted(self) -> dict[str, tuple[Key, str]]:
        """What earlier visits have left in the journal, oldest first."""

    def after_drawing(self) -> Awaitable[object]: ...

    def back_up(
        self,
        kinds: Sequence[str],
        ids: Sequence[str] | None,
        instead: Sequence[Item],
        progress: Callable[[int], object],
    ) -> Awaitable[object]:
        """Packs the items of these kinds, and gives the file.

        With ids, only their items go in. Those in `instead` take the place of stored ones.
        """

    def backup_version(self, source: object) -> Awaitable[int]:
        """0 for a file or a text that is no backup."""

    def read_backup(self, source: object) -> Awaitable[Batches]: ...
    def released(self, waiting: Callable[[], object]) -> Awaitable[Batches | None]:
        """What an earlier release has stored here, if anything.

        `waiting` is called while one of its tabs is open. A batch is deleted there when the next
        one is asked for.
        """

    def persistence(self) -> Awaitable[str]:
        """`kept` if the browser has promised that, `asks` if it would ask first, or else ""."""

    def persist(self) -> Awaitable[object]: ...
