"""A player's timed answers, and what they add up to week by week."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from bgcore.formats.documents import checked, clean
from bgcore.formats.stored_values import natural, row

_TO_MONDAY = 3
"""1970 began on a Thursday."""
_LATEST = 2**53


class Attempt(NamedTuple):
    time: int
    """Milliseconds since 1970. It tells two answers apart that are otherwise alike."""
    day: int
    """Since 1970, by the player's clock."""
    drill: str
    milliseconds: int
    right: bool


class Tally(NamedTuple):
    answers: int
    right: int
    milliseconds: int | None
    """The median of the right answers, which neither a guess nor one interruption moves."""


def tally(attempts: Iterable[Attempt]) -> Tally:
    answers = list(attempts)
    times = [each.milliseconds for each in answers if each.right]
    return Tally(len(answers), len(times), median(times))


def median(times: Iterable[int]) -> int | None:
    # Not that of `statistics`, which would add decimal and fractions to the download.
    ranked = sorted(times)
    return (ranked[(len(ranked) - 1) // 2] + ranked[len(ranked) // 2]) // 2 if ranked else None


def by_week(attempts: Iterable[Attempt], today: int) -> dict[int, Tally]:
    """By how many weeks ago, the latest first. A week begins on Monday."""
    weeks = defaultdict(list)
    for each in attempts:
        # Another device's clock may be ahead.
        weeks[max(_week(today) - _week(each.day), 0)].append(each)
    return {ago: tally(weeks[ago]) for ago in sorted(weeks)}


def _week(day: int) -> int:
    return (day + _TO_MONDAY) // 7


def read_attempt(stored: object) -> Attempt:
    """Raises a BackgammonError."""
    time, day, drill, milliseconds, right = row(stored, len(Attempt._fields), "answers")
    return Attempt(
        natural(time, "time", _LATEST),
        natural(day, "day"),
        clean(drill, "drill"),
        natural(milliseconds, "milliseconds", _LATEST),
        checked(right, bool, "right"),
    )
