"""Finds errors among all of a player's matches, from their scoresheets alone."""

from collections.abc import Iterable, Mapping
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

from bgcore.analysis.statistics.listing import Seated
from bgcore.analysis.statistics.scoresheet import ERROR, ERROR_TOPICS
from bgcore.analysis.statistics.topics import TOPICS, Topic, code

_CODES_FROM = 3
_KEYS = {code(topic, key): key for topic, table in TOPICS.items() for key in table}
_ROUNDING = 1e-6


class Error(NamedTuple):
    match: Seated
    game: int
    entry: int
    loss: float
    keys: dict[Topic, str]
    """Empty where the topic does not apply, as a cube fault to a play."""


class ErrorSearch:
    """Keeps the costliest errors of those that lose at least `least` and have the wanted keys."""

    def __init__(self, wanted: Mapping[Topic, str], least: float, keep: int) -> None:
        self.count, self.loss = 0, 0.0
        """Of all that were found, kept or not."""
        self._least, self._keep = least - _ROUNDING, keep
        self._wanted = [
            (_CODES_FROM + ERROR_TOPICS.index(topic), code(topic, key))
            for topic, key in wanted.items()
            if key
        ]
        self._kept: list[tuple[float, tuple[int, ...], Seated]] = []

    def add(self, matches: Iterable[Seated]) -> None:
        found = self._kept
        smallest = found[-1][0] if len(found) == self._keep else 0
        for match in matches:
            listing, seat = match
            if not listing.sheets:
                continue
            rows = list(ERROR.iter_unpack(listing.sheets[seat].errors))
            for column, wanted in self._wanted:
                rows = [row for row in rows if row[column] == wanted]
            losses = [row[0] for row in rows if row[0] >= self._least]
            self.count += len(losses)
            self.loss += sum(losses)
            if losses and max(losses) > smallest:
                found += [(row[0], row, match) for row in rows if row[0] >= self._least]
        self._kept = nlargest(self._keep, found, key=itemgetter(0))

    def errors(self) -> list[Error]:
        """The costliest first."""
        return [
            Error(match, row[1], row[2], loss, _keys(row[_CODES_FROM:]))
            for loss, row, match in self._kept
        ]


def _keys(codes: tuple[int, ...]) -> dict[Topic, str]:
    return {topic: _KEYS.get(each, "") for topic, each in zip(ERROR_TOPICS, codes, strict=True)}
