"""Runs a filter over many matches: how many decisions fit, their PR, and the first of them."""

from collections.abc import Callable, Iterator
from heapq import nsmallest
from itertools import compress
from operator import itemgetter, mul
from typing import Generic, NamedTuple, TypeVar

from bgcore.analysis.search.columns import Columns
from bgcore.analysis.search.filters import Filter
from bgcore.analysis.statistics.rating import Rating
from bgcore.errors import FormatError
from bgcore.formats.slices import Slices

S = TypeVar("S")
_AT_A_TIME = 500
_Rank = tuple[float, ...]


class Hit(NamedTuple, Generic[S]):
    source: S
    row: int
    moment: tuple[int, int]
    loss: float | None
    """On the scale of standard backgammon. None where nothing was judged."""


class Finder(Generic[S]):
    """Keeps only each source's best rank, so that its memory does not grow with what it finds.

    The most alike come first, or else the costliest. `in_order` keeps them as they were added.
    """

    def __init__(
        self, wanted: Filter, columns_of: Callable[[S], Columns], *, in_order: bool = False
    ) -> None:
        self._filter, self._columns_of, self._in_order = wanted, columns_of, in_order
        self._sources: list[tuple[_Rank, int, S, int | None]] = []
        self.count = 0
        self.rating = Rating()
        self.damaged: list[S] = []

    def add(self, source: S, player: int | None = None) -> None:
        """With a player, only the decisions of that seat."""
        try:
            self._add(source, player)
        except FormatError:
            self.damaged.append(source)

    def _add(self, source: S, player: int | None) -> None:
        columns = self._columns_of(source)
        fitting = self._filter.fitting(columns, player)
        if not fitting:
            return
        lost = list(filter(None, compress(columns.losses(), fitting)))
        distances = self._filter.distances(columns)
        distance = min(compress(distances, fitting)) if distances else None
        rank = self._rank(distance, max(lost, default=0) / columns.unit)
        if columns.is_judged:
            counted = int.from_bytes(columns.column("counts")) & int.from_bytes(fitting)
            loss, squares = sum(lost), sum(map(mul, lost, lost))
            self.rating.add(counted.bit_count(), loss / columns.unit, squares / columns.unit**2)
        self.count += fitting.count(1)
        self._sources.append((rank, len(self._sources), source, player))

    def first(self, count: int) -> Slices[list[Hit[S]]]:
        """They all lie in the first `count` sources, which are searched again."""
        ranked: list[tuple[tuple[_Rank, int, tuple[int, int]], Hit[S]]] = []
        for best, number, source, player in nsmallest(count, self._sources, key=itemgetter(0, 1)):
            if len(ranked) == count and ranked[-1][0][:2] < (best, number):
                break
            try:
                for rank, hit in self._hits(source, player):
                    ranked.append(((rank, number, hit.moment), hit))
                    if len(ranked) > count + _AT_A_TIME:
                        ranked = nsmallest(count, ranked, key=itemgetter(0))
                        yield
            except FormatError:
                self.damaged.append(source)
            ranked = sorted(ranked, key=itemgetter(0))[:count]
            yield
        return [hit for _order, hit in ranked]

    def _hits(self, source: S, player: int | None) -> Iterator[tuple[_Rank, Hit[S]]]:
        columns = self._columns_of(source)
        losses, moments = columns.losses(), columns.moments()
        distances = self._filter.distances(columns)
        for row in compress(range(columns.count), self._filter.fitting(columns, player)):
            loss = losses[row] / columns.unit
            rank = self._rank(distances[row] if distances else None, loss)
            yield rank, Hit(source, row, moments[row], loss if columns.is_judged else None)

    def _rank(self, distance: int | None, loss: float) -> _Rank:
        if self._in_order:
            return ()
        return (-loss,) if distance is None else (distance,)
