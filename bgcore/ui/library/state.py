"""What the library knows, and its screen."""

from collections.abc import Mapping
from time import localtime, strftime
from typing import NamedTuple

from bgcore.analysis.statistics.listing import Listing
from bgcore.engine.nets import engine_name
from bgcore.formats.documents import Document
from bgcore.rules import VARIANTS
from bgcore.storage.kinds.profile import ONLY, QUEUE
from bgcore.storage.kinds.reviews import Scores
from bgcore.ui.app.addresses import format_form
from bgcore.ui.app.model import Mode, Model
from bgcore.ui.app.values import Form, Value

MATCHES, STATISTICS, ERRORS = "matches", "statistics", "errors"
PAGE = {MATCHES: 30, STATISTICS: 10, ERRORS: 12}
"""How many matches, opponents or errors are shown at first."""
_LAST_TIME = 4 * 10**12


class Entry(NamedTuple):
    """A stored match, as its summary tells of it. One that cannot be read has no rule set."""

    listing: Listing
    summary: Document
    scores: Scores | None
    updated: int
    day: str
    """Its own date, or else the day when it was last saved."""

    @classmethod
    def read(cls, identity: str, summary: Document, scores: Scores | None) -> "Entry":
        updated = summary.get("updated")
        updated = updated if isinstance(updated, int) and 0 < updated < _LAST_TIME else 0
        try:
            listing = Listing.read(identity, summary)
        except ValueError:
            listing, scores = Listing(identity), None
        day = listing.date or strftime("%Y-%m-%d", localtime(updated // 1000))
        listing = listing._replace(
            date=listing.date if listing.imported else day,
            sheets=scores and scores.sheets,
            counts=listing.counts and "turn" not in summary,
        )
        return cls(listing, summary, scores, updated, day)

    @property
    def over(self) -> bool:
        return "over" in self.summary

    @property
    def helped(self) -> bool:
        return "helped" in self.summary

    @property
    def is_tavla(self) -> bool:
        return "tavla" in self.summary

    @property
    def turn(self) -> str:
        """In a match with a distant friend that goes on: `yours` or `theirs`."""
        return str(self.summary.get("turn", ""))

    @property
    def deleted(self) -> int:
        """The day of its deletion, or 0."""
        day = self.summary.get("deleted")
        return day if isinstance(day, int) else 0

    @property
    def is_reviewed(self) -> bool:
        """To its present end."""
        return bool(self.scores and self.scores.stamp == self.summary.get("stamp"))

    @property
    def can_be_reviewed(self) -> bool:
        return self.listing.variant in VARIANTS and not self.turn

    @property
    def is_outdated(self) -> bool:
        """Another engine has made its review."""
        variant = VARIANTS.get(self.listing.variant)
        return bool(self.scores and variant and self.scores.engine != engine_name(variant))


class Library(Value):
    """Kept while other screens are in front, so that it need not be worked out again."""

    entries: Mapping[str, Entry] | None = None
    """By id. None until they have been read."""
    deleted: Mapping[str, Entry] = {}
    """Those that can still be brought back."""
    may_persist: bool = False
    """The browser would ask before it promises to keep the storage."""


def queue_of(model: Model) -> Mapping[str, str]:
    """The matches that wait for their review."""
    return model.stored(QUEUE).get(ONLY, _NO_QUEUE)


_NO_QUEUE: Mapping[str, str] = {}


class Browsing(Mode):
    tab: str
    form: Form
    """The filters that are set, and the order."""
    count: int
    """How many are shown."""
    selected: frozenset[str] = frozenset()

    def address(self) -> str:
        return format_form({"library": self.tab} | self.form)
