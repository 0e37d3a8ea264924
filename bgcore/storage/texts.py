"""Texts that a person has written, kept so that two copies merge without losing any."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import NamedTuple

from bgcore.formats.documents import Document, checked, clean, member


class Texts(NamedTuple):
    """A set that remembers removals, so that an old copy does not bring back what was edited.

    A note is such a set: an edit removes the old text and adds the new one. Two edits on two
    devices leave two texts.
    """

    present: tuple[str, ...] = ()
    changes: Mapping[str, int] = {}
    """How often a text has been added or removed, by its digest. A first addition is left out."""

    @classmethod
    def of(cls, *texts: str) -> "Texts":
        return cls().edited((), texts)

    @classmethod
    def read(cls, stored: object) -> "Texts":
        """Raises FormatError."""
        document = checked(stored, dict, "texts")
        present = (clean(text, "texts") for text in member(document, "texts", list, []))
        return cls(tuple(present), read_changes(member(document, "changes", dict, {})))

    def document(self) -> Document:
        fields = {"texts": list(self.present), "changes": dict(sorted(self.changes.items()))}
        return {name: value for name, value in fields.items() if value}

    def edited(self, seen: Iterable[str], written: Iterable[str]) -> "Texts":
        """With `written` in place of `seen`. A text that the writer has not seen stays."""
        new = dict.fromkeys(filter(None, written))
        gone = set(seen).intersection(self.present).difference(new)
        changes = dict(self.changes)
        for text in gone.union(new.keys() - set(self.present)):
            if count := self._count(text):
                # Odd means present, also for a text that has left without being counted.
                changes[_digest(text)] = count + 1 + (count % 2 == (text in new))
        unseen = (text for text in self.present if text not in gone and text not in new)
        return Texts((*unseen, *new), changes)

    def merged(self, other: "Texts") -> "Texts":
        """A text is present if the copy that has changed it more often has it."""
        changes = {
            digest: max(self.changes.get(digest, 0), other.changes.get(digest, 0))
            for digest in {*self.changes, *other.changes}
        }
        orders = sorted((self.present, other.present))
        texts = dict.fromkeys((*orders[0], *orders[1]))
        present = tuple(text for text in texts if changes.get(_digest(text), 1) % 2)
        # A copy that has them all keeps its order, so that merging again changes nothing.
        return Texts(next((each for each in orders if {*each} == {*present}), present), changes)

    def without_repeats(self) -> "Texts":
        """An export joins the texts of a note, and an import of it must not double them."""

        def is_part(text: str) -> bool:
            return any(text != other and f"\n{text}\n" in f"\n{other}\n" for other in self.present)

        return self._replace(present=tuple(text for text in self.present if not is_part(text)))

    def _count(self, text: str) -> int:
        return self.changes.get(_digest(text), int(text in self.present))


def read_changes(stored: object) -> dict[str, int]:
    counts = checked(stored, dict, "changes")
    return {digest: checked(count, int, "changes") for digest, count in counts.items()}


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:10]
