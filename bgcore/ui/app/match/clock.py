"""A match clock with a simple delay: a move's first seconds are free, and none are saved up."""

from typing import NamedTuple

from bgcore.formats.documents import Document, checked, member
from bgcore.formats.fields import bad_field

MINUTES, DELAY = 2, 12
FEWEST_MINUTES = 0.01
LONGEST = 600
"""The most minutes a point, and the most seconds of delay."""
SECOND = 1000


class Clock(NamedTuple):
    """All times are milliseconds."""

    allowance: int
    delay: int
    left: tuple[int, int]
    move: int = 0
    """Numbers the move that `used` belongs to."""
    used: int = 0
    """Of that move's delay."""
    paused: bool = False

    @classmethod
    def wound(cls, allowance: int, delay: int) -> "Clock":
        return cls(allowance, delay, (allowance, allowance))

    def delay_left(self, move: int) -> int:
        return self.delay - (self.used if move == self.move else 0)

    def charged(self, player: int, move: int, elapsed: int) -> "Clock":
        free = min(self.delay_left(move), elapsed)
        left = list(self.left)
        left[player] = max(left[player] - elapsed + free, 0)
        used = self.delay - self.delay_left(move) + free
        return self._replace(left=(left[0], left[1]), move=move, used=used)


def seconds(milliseconds: int) -> int:
    """Rounded up, so that zero is shown only when the time is gone."""
    return -(-milliseconds // SECOND)


def reading(milliseconds: int) -> str:
    return "{}:{:02}".format(*divmod(seconds(milliseconds), 60))


def read_clock(stored: Document) -> Clock:
    left = [checked(each, int, "left") for each in member(stored, "left", list)]
    allowance, delay, move, used = (
        member(stored, key, int) for key in ("allowance", "delay", "move", "used")
    )
    if len(left) != 2 or min(allowance, *left, used, delay - used) < 0:
        raise bad_field("clock", str(stored), "0 …")
    return Clock(allowance, delay, (left[0], left[1]), move, used, member(stored, "paused", bool))
