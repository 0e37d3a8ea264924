"""What a restore has done."""

from collections import Counter

from bgcore.storage.kinds.matches import SAVE
from bgcore.storage.kinds.seats import SEAT
from bgcore.storage.transaction import ADDED, KNOWN, MERGED

UNREADABLE, PARTED, UNREVIEWED = "unreadable", "parted", "unreviewed"
"""Beside the usual fates: set aside, kept twice over, and left without its review."""


class Report:
    def __init__(self) -> None:
        self.counts: Counter[tuple[str, str]] = Counter()
        """By the kind of item, and what became of it."""
        self.end = ""
        """`whole`, `damaged`, `newer` or `unstored`."""
        self.cause = ""
        """Why the rest could not be stored."""

    @property
    def matches(self) -> int:
        return sum(self.counts[SAVE.name, fate] for fate in (ADDED, MERGED, KNOWN))

    @property
    def has_seats(self) -> bool:
        return any(kind == SEAT.name for kind, _fate in self.counts)

    def total(self, fate: str) -> int:
        return sum(count for (_kind, each), count in self.counts.items() if each == fate)
