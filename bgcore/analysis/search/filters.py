"""The one filter of decisions: for the search, the library's errors, and `bgcore find`."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache

from bgcore.analysis.judging.judgement import BLUNDER, ERROR
from bgcore.analysis.search.columns import KEYS, LARGEST, PLACES, Columns
from bgcore.analysis.search.pattern import parse_pattern
from bgcore.analysis.statistics.listing import plain
from bgcore.analysis.statistics.topics import CHOICES, DECISIONS
from bgcore.errors import FormatError, excerpt
from bgcore.formats import parse_position
from bgcore.formats.fields import bad_field, parse_choice, parse_number, parse_power_of_two
from bgcore.language import _, plain_figure
from bgcore.rules.variant import variant_named

SIZES = {
    "right": (0.0, ERROR),
    "error": (ERROR, math.inf),
    "blunder": (BLUNDER, math.inf),
    "huge": (2 * BLUNDER, math.inf),
}
"""From the least loss up to the first that is too large, on the scale of standard backgammon."""
WITHIN = 6
"""How many checkers may stand elsewhere in a position that is like another."""
NEEDS_REVIEW = ("size", "min_loss", "theme", "fault", "made")
FILTERS = (
    *("pattern", "like", "within", "choice", "kind", "mover_away", "opponent_away", "score"),
    *("cube", "cube_value", "dice", "min_lead", "max_lead", "variant", "notes", *NEEDS_REVIEW),
)
_ROUNDING = 1e-6
_SHOWN = 10_000
"""A loss is shown to four places, and `min_loss` goes by what is shown."""
_ANY_LEAD = 10_000
_BYTES = range(LARGEST + 1)


class Filter:
    """Made from texts by the names in FILTERS. One that is missing or empty lets everything in.

    Raises a BackgammonError that says what cannot be read.
    """

    def __init__(self, form: Mapping[str, str]) -> None:
        form = {name: text.strip() for name, text in form.items() if text.strip()}
        self._variant = variant_named(form["variant"].lower()).name if "variant" in form else ""
        self._checkers = list(_checker_tests(form.get("pattern", "")))
        self._columns = [(name, _one_of(numbers)) for name, numbers in _column_tests(form)]
        self._missing = list(_missing_checkers(form["like"])) if "like" in form else []
        self._near = _one_of(range(_whole(form, "within", WITHIN) + 1))
        self._size = SIZES[_key("size", form["size"], SIZES)] if "size" in form else None
        self._least = _least_loss(form["min_loss"]) if "min_loss" in form else None
        leads = _whole(form, "min_lead", -_ANY_LEAD), _whole(form, "max_lead", _ANY_LEAD) + 1
        self._leads = range(*leads) if form.keys() & {"min_lead", "max_lead"} else None
        self._words = plain(form.get("notes", "")).split()

    def fitting(self, columns: Columns, player: int | None = None) -> bytes:
        """A byte for each row, 1 where it fits. Empty if none does."""
        if not columns.count or self._variant not in ("", columns.variant):
            return b""
        fitting = -1
        for passed in self._tests(columns, player):
            fitting &= int.from_bytes(passed)
            if not fitting:
                return b""
        return b"\1" * columns.count if fitting < 0 else fitting.to_bytes(columns.count)

    def distances(self, columns: Columns) -> bytes:
        """For each row, how many checkers stand elsewhere than in `like`. Empty without that."""
        if not self._missing:
            return b""
        # No sum exceeds 30, so the bytes of these long numbers never carry into each other.
        lacking = (columns.checkers(place).translate(table) for place, table in self._missing)
        return sum(map(int.from_bytes, lacking)).to_bytes(columns.count)

    def _tests(self, columns: Columns, player: int | None) -> Iterator[bytes]:
        """One after another, so that a match that has failed is unpacked no further."""
        if self._words:
            yield self._noted(columns) if columns.notes else b""
        for place, table in self._checkers:
            yield columns.checkers(place).translate(table)
        for name, table in self._columns:
            yield columns.column(name).translate(table)
        if player is not None:
            yield columns.column("player").translate(_one_of((player,)))
        if self._missing:
            yield self.distances(columns).translate(self._near)
        if self._leads is not None:
            yield bytes(map(self._leads.__contains__, columns.leads()))
        if self._size or self._least is not None:
            yield from self._loss_tests(columns) if columns.is_judged else [b""]

    def _loss_tests(self, columns: Columns) -> Iterator[bytes]:
        least, limit = (each * columns.unit - _ROUNDING for each in self._size or (0, math.inf))
        yield bytes(map(max(least, self._least or 0.0).__le__, columns.losses()))
        if limit < math.inf:
            yield bytes(map(limit.__gt__, columns.losses()))

    def _noted(self, columns: Columns) -> bytes:
        texts = ((row, plain(note)) for row, note in columns.notes.items())
        rows = {row for row, text in texts if all(word in text for word in self._words)}
        return bytes(map(rows.__contains__, range(columns.count))) if rows else b""


def _table(value: Callable[[int], int]) -> bytes:
    """For `bytes.translate`."""
    return bytes(map(value, _BYTES))


@lru_cache(maxsize=16)
def _one_of(numbers: tuple[int, ...] | range) -> bytes:
    return _table(numbers.__contains__)


def _checker_tests(text: str) -> Iterator[tuple[int, bytes]]:
    for shift, side in zip((0, 4), parse_pattern(text), strict=True):
        for place, wanted in side.items():
            counts = (byte >> shift & 15 for byte in _BYTES)
            yield place, bytes(count >= wanted if wanted else not count for count in counts)


def _missing_checkers(text: str) -> Iterator[tuple[int, bytes]]:
    position = parse_position(text).position
    for place, own, other in zip(PLACES, position.mover, position.opponent, strict=True):
        if own or other:
            yield place, bytes(max(own - b % 16, 0) + max(other - b // 16, 0) for b in _BYTES)


def _column_tests(form: Mapping[str, str]) -> Iterator[tuple[str, tuple[int, ...]]]:
    if "choice" in form:
        key = _key("choice", form["choice"], (*CHOICES, *DECISIONS))
        column = "choice" if key in CHOICES else "decision"
        yield column, (KEYS[column].index(key),)
    for name in ("kind", "theme", "fault", "made", "score", "cube"):
        if name in form:
            yield name, (KEYS[name].index(_key(name, form[name], KEYS[name][1:])),)
    for name in ("mover_away", "opponent_away"):
        if name in form:
            away = parse_number("away", form[name])
            if away >= LARGEST:
                raise bad_field("away", form[name], f"0 … {LARGEST - 1}")
            yield name, (away,)
    if "cube_value" in form:
        yield "cube_value", (parse_power_of_two("cube", form["cube_value"]).bit_length() - 1,)
    if "dice" in form:
        found = re.fullmatch(r"([1-6])[- ]?([1-6])", form["dice"])
        if not found:
            raise bad_field("dice", form["dice"], "31, 66, …")
        yield "dice", (int("".join(sorted(found.groups(), reverse=True))),)


def _key(name: str, text: str, keys: Iterable[str]) -> str:
    known = tuple(keys)
    return known[parse_choice(name, text, known)]


def _whole(form: Mapping[str, str], name: str, default: int) -> int:
    if name not in form:
        return default
    text = form[name].replace("−", "-")
    if not re.fullmatch("[-+]?[0-9]{1,9}", text):
        raise _no_number(text)
    return int(text)


def _least_loss(text: str) -> float:
    with suppress(ValueError, OverflowError):
        if (loss := float(plain_figure(text))) >= 0:
            return (math.ceil(loss * _SHOWN - _ROUNDING) - 0.5) / _SHOWN
    sentence = _("“{text}” is not a loss. Write one like {loss:.2f}.")
    raise FormatError("bad-loss", sentence, text=excerpt(text), loss=BLUNDER)


def _no_number(text: str) -> FormatError:
    return FormatError("bad-number", _("“{text}” is not a whole number."), text=excerpt(text))
