"""What is searched: the listed matches, and the kept positions."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from bgcore.analysis.search.index import Index, Row, indexing
from bgcore.analysis.statistics.listing import Listing
from bgcore.errors import BackgammonError
from bgcore.formats.documents import Document
from bgcore.formats.slices import Slices
from bgcore.learning.collections.kept_position import KeptPosition
from bgcore.storage.kinds.positions import StoredPosition

_AT_A_TIME = 100
_NO_NAMES: Counter[str] = Counter()


class Source(NamedTuple):
    decisions: Index
    listing: Listing | None = None
    kept: tuple[KeptPosition, ...] = ()
    """Without a match: the kept positions of one rule set. A row's entry is its place here."""


class Sources(NamedTuple):
    """Kept from one search to the next, with the stored values that they were made of."""

    summaries: Mapping[str, Document] | None = None
    listings: tuple[Listing, ...] = ()
    """The newest first."""
    names: Counter[str] = _NO_NAMES
    positions: Mapping[str, StoredPosition] | None = None
    collections: tuple[Source, ...] = ()


def renewed(
    old: Sources, summaries: Mapping[str, Document], positions: Mapping[str, StoredPosition]
) -> Slices[Sources]:
    if summaries is not old.summaries:
        listings = yield from _listings(summaries)
        names = Counter(name for each in listings for name in each.players)
        old = old._replace(summaries=summaries, listings=listings, names=names)
    if positions is not old.positions:
        old = old._replace(positions=positions, collections=(yield from _collections(positions)))
    return old


def _listings(summaries: Mapping[str, Document]) -> Slices[tuple[Listing, ...]]:
    """A match that goes on with a distant friend has no review."""
    dated = []
    for number, (identity, summary) in enumerate(summaries.items()):
        if "deleted" not in summary and "turn" not in summary:
            with suppress(ValueError):
                listing = Listing.read(identity, summary)
                dated.append(((listing.date, str(summary.get("updated")), identity), listing))
        if not number % _AT_A_TIME:
            yield
    return tuple(listing for _order, listing in sorted(dated, reverse=True))


def _collections(positions: Mapping[str, StoredPosition]) -> Slices[tuple[Source, ...]]:
    shown = sorted((e for item in positions.values() for e in item.shown()), key=lambda e: -e.added)
    kept, rows = defaultdict[str, list[KeptPosition]](list), defaultdict[str, list[Row]](list)
    # Two devices may have kept the same position.
    for each in {(each.position, each.collection): each for each in shown}.values():
        with suppress(BackgammonError):
            variant = each.game.settings.variant.name
            words = " ".join((each.collection, each.name, *each.tags, each.note))
            rows[variant].append(Row((0, len(kept[variant])), each.game, None, words))
            kept[variant].append(each)
        yield
    sources = []
    for variant in sorted(rows):
        index = yield from indexing(rows[variant])
        sources.append(Source(index, None, tuple(kept[variant])))
    return tuple(sources)
