"""Sets what a side has thrown beside what fair dice would give."""

from itertools import product
from math import sqrt
from typing import NamedTuple

from bgcore.analysis.statistics.rolls import ROLLS, Thrown
from bgcore.rules.dice import FACES

_DEVIATIONS = 3
"""Fair dice stay within so many standard deviations 997 times in 1,000."""
_LEAST_TRIES, _LEAST_VARIANCE = 20, 5
"""With less, the bell curve does not describe a count."""
_PIPS = [4 * high if high == low else high + low for high, low in product(FACES, FACES)]
_MEAN_PIPS = sum(_PIPS) / ROLLS
_PIPS_VARIANCE = sum((pips - _MEAN_PIPS) ** 2 for pips in _PIPS) / ROLLS


class Measure(NamedTuple):
    found: int
    tries: int
    expected: float
    variance: float

    @property
    def is_telling(self) -> bool:
        return self.tries >= _LEAST_TRIES and self.variance >= _LEAST_VARIANCE

    @property
    def margin(self) -> float:
        """How far from what is expected fair dice may stray."""
        return _DEVIATIONS * sqrt(self.variance)

    @property
    def is_usual(self) -> bool:
        return abs(self.found - self.expected) <= self.margin


def doubles(own: Thrown, _other: Thrown) -> Measure:
    return _count(own.doubles, own.rolls, 1 / len(FACES))


def pips(own: Thrown, _other: Thrown) -> Measure:
    return Measure(own.pips, own.rolls, own.rolls * _MEAN_PIPS, own.rolls * _PIPS_VARIANCE)


def entries(own: Thrown, _other: Thrown) -> Measure:
    return Measure(own.entered, own.from_bar, own.entering / ROLLS, own.variance / ROLLS**2)


def starts(own: Thrown, other: Thrown) -> Measure:
    return _count(own.starts, own.starts + other.starts, 1 / 2)


def _count(found: int, tries: int, chance: float) -> Measure:
    return Measure(found, tries, tries * chance, tries * chance * (1 - chance))
