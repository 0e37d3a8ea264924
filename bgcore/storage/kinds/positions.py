"""Positions that a player keeps in collections, and rollouts."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from bgcore.analysis.rollouts import stored as stored_rollouts
from bgcore.formats.documents import Document
from bgcore.learning.collections.kept_position import Figure, KeptPosition, fields_of, from_fields
from bgcore.storage.kind import Kind
from bgcore.storage.texts import Texts

_WRITTEN = ("collections", "names", "tags", "notes")


class StoredPosition(NamedTuple):
    """A kept position as it is stored. It keeps its id when its collection is renamed."""

    position: str
    collections: Texts = Texts()
    """One, unless two devices have renamed it differently. Each name follows an equals sign."""
    names: Texts = Texts()
    tags: Texts = Texts()
    notes: Texts = Texts()
    figures: tuple[Figure, ...] = ()
    trials: int = 0
    added: int = 0
    black: bool = False

    @classmethod
    def of(cls, kept: KeptPosition) -> "StoredPosition":
        blank = cls(kept.position, figures=kept.figures, trials=kept.trials, added=kept.added)
        return blank._replace(
            collections=Texts.of(f"={kept.collection}"),
            names=Texts.of(kept.name),
            tags=Texts.of(*kept.tags),
            notes=Texts.of(kept.note),
            black=kept.black,
        )

    def shown(self) -> list[KeptPosition]:
        """In each of its collections."""
        name, note = " / ".join(self.names.present), "\n\n".join(self.notes.present)
        kept = KeptPosition(self.position, "", name, self.tags.present, note, *self[-4:])
        return [kept._replace(collection=each[1:]) for each in self.collections.present or ("=",)]

    @property
    def written(self) -> tuple[str, ...]:
        return *self.names.present, *self.tags.present, *self.notes.present

    def edited(self, seen: Sequence[str], kept: KeptPosition) -> "StoredPosition":
        """With what `kept` says in place of the texts that were `seen`."""
        return self._replace(
            names=self.names.edited(seen, [kept.name]),
            tags=self.tags.edited(seen, kept.tags),
            notes=self.notes.edited(seen, [kept.note]),
            figures=kept.figures,
            trials=kept.trials,
        )

    def moved(self, old: str, new: str) -> "StoredPosition":
        return self._replace(collections=self.collections.edited([f"={old}"], [f"={new}"]))

    def merged(self, other: "StoredPosition") -> "StoredPosition":
        written = (getattr(self, name).merged(getattr(other, name)) for name in _WRITTEN)
        trials, figures = max((each.trials, each.figures) for each in (self, other))
        position, added = min(self.position, other.position), min(self.added, other.added)
        collections, names, tags, notes = written
        black = self.black or other.black
        return StoredPosition(
            position, collections, names, tags, notes, figures, trials, added, black
        )


def position_id(position: str, collection: str) -> str:
    """The same on every device, so that what is kept on two of them is one item."""
    return sha256(f"{position} {collection}".encode(errors="replace")).hexdigest()[:20]


def _read_kept(stored: Document) -> StoredPosition:
    plain = from_fields({key: value for key, value in stored.items() if key not in _WRITTEN})
    written = {name: Texts.read(stored.get(name, {})) for name in _WRITTEN}
    return StoredPosition.of(plain)._replace(**written)  # type: ignore[arg-type]


def _write_kept(kept: StoredPosition) -> Document:
    plain = KeptPosition(kept.position, figures=kept.figures, trials=kept.trials, added=kept.added)
    written = {name: getattr(kept, name).document() for name in _WRITTEN}
    return fields_of(plain._replace(black=kept.black)) | {
        name: texts for name, texts in written.items() if texts
    }


KEPT = Kind[StoredPosition](
    "kept",
    2,
    read=_read_kept,
    write=_write_kept,
    merge=StoredPosition.merged,
    migrations=("documents_1.kept",),
)


ROLLOUT = Kind[Document](
    "rollout",
    stored_rollouts.FORMAT,
    read=stored_rollouts.mergeable,
    write=dict,
    merge=stored_rollouts.merged,
    migrations=("documents_1.rollout",),
)
"""All rollouts of one position, under its `rollout_key`."""
