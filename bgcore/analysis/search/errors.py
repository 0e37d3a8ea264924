"""A player's errors in one match, from the scoresheet alone, so that the library needs no index."""

from array import array
from collections.abc import Mapping, Sequence
from itertools import repeat

from bgcore.analysis.search.columns import KEYS
from bgcore.analysis.statistics.listing import Seated
from bgcore.analysis.statistics.scoresheet import ERROR, ERROR_TOPICS
from bgcore.analysis.statistics.topics import code

_NUMBERS = {code(topic, key): n for topic in ERROR_TOPICS for n, key in enumerate(KEYS[topic])}
_WORDS, _HALF_WORDS = ERROR.size // 4, ERROR.size // 2
_CODES = {topic: n for n, topic in enumerate(ERROR_TOPICS, _HALF_WORDS - len(ERROR_TOPICS))}
_NO_NOTES: Mapping[int, str] = {}


class ErrorColumns:
    """It knows the loss and the ERROR_TOPICS. All other columns are zero."""

    variant, unit, is_judged, notes = "", 1.0, True, _NO_NOTES

    def __init__(self, match: Seated) -> None:
        sheets = match.listing.sheets
        self._errors = sheets[match.seat].errors if sheets else b""
        self.count = len(self._errors) // ERROR.size

    def column(self, name: str) -> bytes:
        if name not in _CODES:
            return bytes(self.count)
        codes = array("H", self._errors)[_CODES[name] :: _HALF_WORDS]
        return bytes(map(_NUMBERS.get, codes, repeat(0)))

    def checkers(self, place: int) -> bytes:
        return bytes(self.count)

    def losses(self) -> Sequence[float]:
        return array("f", self._errors)[::_WORDS]

    def leads(self) -> Sequence[int]:
        return bytes(self.count)

    def moments(self) -> Sequence[tuple[int, int]]:
        return [row[1:3] for row in ERROR.iter_unpack(self._errors)]
