"""Runs a search in slices, and reads what it takes to show the first results."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from bgcore.analysis.review.finding import read_review
from bgcore.analysis.search.columns import keys_at
from bgcore.analysis.search.filters import Filter
from bgcore.analysis.search.finder import Finder, Hit
from bgcore.analysis.search.index import LAYOUT, Index, IndexColumns
from bgcore.analysis.statistics.listing import Player
from bgcore.analysis.statistics.scoresheet import Diagram
from bgcore.errors import BackgammonError
from bgcore.formats import parse_position
from bgcore.formats.documents import member
from bgcore.formats.slices import Slices
from bgcore.learning.collections.kept_position import KeptPosition
from bgcore.rules import Game
from bgcore.storage.kind import Key
from bgcore.storage.kinds.reviews import REVIEW
from bgcore.ui.app.host import Host
from bgcore.ui.app.html import Markup
from bgcore.ui.app.values import Form
from bgcore.ui.search.sources import Source, Sources
from bgcore.ui.shared.decision_filters import player_named

MATCHES, COLLECTIONS = "matches", "collections"
_AT_A_TIME = 20
_NOTHING = Sources()


class Question(NamedTuple):
    version: int
    """Counts the changes in the store."""
    form: tuple[tuple[str, str], ...]
    shown: int
    language: str


class Result(NamedTuple):
    hit: Hit[Source]
    position: str
    game: Game
    """In its own colours."""
    keys: dict[str, str]
    note: str
    kept: KeptPosition | None
    made: str = ""
    best: str = ""

    @property
    def diagram(self) -> Diagram:
        return Diagram(self.position, self.made, self.best)


class Results:
    """Compared by identity, so that what is drawn of it can be cached."""

    def __init__(self, question: Question | None = None, sources: Sources = _NOTHING) -> None:
        self.question, self.sources = question, sources
        self.finder = Finder(Filter({}), _columns)
        self.cards: list[tuple[Result, Markup]] = []
        self.trouble = ""
        """Why the filters cannot be read."""
        self.unreviewed = 0
        self.kept = 0
        """How many of those that are found are in collections."""
        self.missing: list[str] = []
        """The ids of the matches that have no index."""

    @property
    def unindexed(self) -> list[str]:
        damaged = (each.listing.id for each in self.finder.damaged if each.listing)
        return [*dict.fromkeys(damaged), *self.missing]


def searching(
    results: Results, form: Form, indexes: Mapping[str, Index], user: Player
) -> Slices[None]:
    """Raises a BackgammonError for a filter that cannot be read."""
    finder = results.finder = Finder(Filter(form), _columns, in_order=form.get("order") == "newest")
    among, player = form.get("among"), "player" in form and player_named(form["player"], user)
    for number, listing in enumerate(results.sources.listings if among != COLLECTIONS else ()):
        index, seat = indexes.get(listing.id), player.seat(listing) if player else None
        if not number % _AT_A_TIME:
            yield
        if player and seat is None:
            continue
        if index is None or index.layout != LAYOUT:
            results.missing.append(listing.id)
        elif not index.size:
            results.unreviewed += 1
        else:
            finder.add(Source(index, listing), seat)
    in_matches = finder.count
    # A kept position is nobody's decision.
    for source in results.sources.collections if among != MATCHES and not player else ():
        finder.add(source)
        yield
    results.kept = finder.count - in_matches


def first(results: Results, count: int) -> Slices[list[Result]]:
    found = []
    for hit in (yield from results.finder.first(count)):
        with suppress(BackgammonError):
            found.append(_result(hit))
        yield
    return found


def _columns(source: Source) -> IndexColumns:
    return IndexColumns(source.decisions)


def _result(hit: Hit[Source]) -> Result:
    columns = _columns(hit.source)
    position, keys = columns.position(hit.row), keys_at(columns, hit.row)
    if hit.source.kept:
        kept = hit.source.kept[hit.moment[1]]
        return Result(hit, position, kept.as_kept, keys, kept.note, kept)
    game = parse_position(position)
    if game.decider != columns.column("player")[hit.row]:
        game = parse_position(position, 1)
    return Result(hit, position, game, keys, columns.notes.get(hit.row, ""), None)


async def with_choices(host: Host, result: Result) -> Result:
    """The index does not hold what was played, which would make it much larger."""
    listing, (game, entry) = result.hit.source.listing, result.hit.moment
    if listing is None:
        return result
    (text,) = await host.store.texts([Key(listing.id, REVIEW.name, game + 1)])
    with suppress(BackgammonError):
        review = REVIEW.parse(text)
        rows = member(review, "findings", list)
        own = [row for row in rows if isinstance(row, list) and row[:2] == [game, entry]]
        for finding in read_review(review | {"findings": own}).findings:
            if judged := finding.judgement:
                made, best = (judged.advice.options[each] for each in (judged.made, 0))
                return result._replace(
                    made=made.notation or made.action, best=best.notation or best.action
                )
    return result
