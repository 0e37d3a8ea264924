"""The small items about the player and the browser."""

from collections.abc import Mapping
from typing import NamedTuple

from bgcore.formats.documents import Document, checked, member
from bgcore.storage.kind import Kind, as_is
from bgcore.storage.per_device import PerDevice
from bgcore.storage.texts import Texts

ONLY = "only"
"""The id of an item that is the only one of its kind."""

Settings = Mapping[str, PerDevice]
"""By name. Each value is JSON."""


def _merge_settings(first: Settings, second: Settings) -> Settings:
    none = PerDevice()
    names = sorted({*first, *second})
    return {name: first.get(name, none).merged(second.get(name, none)) for name in names}


PREFERENCES = Kind[Settings](
    "preferences",
    2,
    read=lambda stored: {
        name: PerDevice.read(each) for name, each in member(stored, "settings", dict).items()
    },
    write=lambda settings: {"settings": {name: each.document() for name, each in settings.items()}},
    merge=_merge_settings,
    migrations=("documents_1.preferences",),
    listed=False,
)


class Names(NamedTuple):
    """What the user has said about the names in matches."""

    claimed: Texts = Texts()
    disclaimed: Texts = Texts()

    @property
    def own(self) -> frozenset[str]:
        return frozenset(self.claimed.present)

    @property
    def others(self) -> frozenset[str]:
        return frozenset(self.disclaimed.present) - self.own

    def claiming(self, name: str) -> "Names":
        return Names(self.claimed.edited((), [name]), self.disclaimed.edited([name], ()))

    def disclaiming(self, *names: str) -> "Names":
        return Names(self.claimed.edited(names, ()), self.disclaimed.edited((), names))


NAMES = Kind[Names](
    "names",
    2,
    read=lambda stored: Names(*(Texts.read(stored.get(key)) for key in ("own", "others"))),
    write=lambda names: {"own": names.claimed.document(), "others": names.disclaimed.document()},
    merge=lambda first, second: Names(*map(Texts.merged, first, second)),
    migrations=("documents_1.names",),
    listed=False,
)

DRAFT = Kind[PerDevice](
    "draft",
    1,
    read=lambda stored: PerDevice.read(stored.get("devices")),
    write=lambda draft: {"devices": draft.document()},
    merge=PerDevice.merged,
)
"""The fields of a form that has not been saved, as JSON. Its id says which form that is."""

QUEUE = Kind[Mapping[str, str]](
    "queue",
    1,
    read=lambda stored: {
        identity: checked(order, str, "order")
        for identity, order in member(stored, "matches", dict).items()
    },
    write=lambda queue: {"matches": dict(queue)},
    merge=lambda first, second: dict(sorted({*first.items(), *second.items()}, key=_order_rank)),
    listed=False,
)
"""The matches that wait for their review, each with what is to be done."""
COMPLETE, SCORE = "complete", "scores"
"""A review is to be completed, only to be added up, or else renewed at the level that is named."""


def _order_rank(entry: tuple[str, str]) -> tuple[str, bool, bool, str]:
    identity, order = entry
    return identity, order != SCORE, order != COMPLETE, order


REMINDER = Kind[int](
    "reminder",
    1,
    read=lambda stored: member(stored, "day", int),
    write=lambda day: {"day": day},
    merge=max,
    listed=False,
)
"""There is work that no backup holds, and the page says so from this day on."""

DECISION = Kind[str](
    "decision",
    1,
    read=lambda stored: member(stored, "position", str),
    write=lambda position: {"position": position},
    merge=None,
)
"""The position that is open in a match with a distant friend, which the engine stays out of."""

UNREADABLE = Kind[Document]("unreadable", 1, read=as_is, write=as_is, merge=None)
"""The `key` and the `text` of an item that could not be read. Its id is the text's digest."""
