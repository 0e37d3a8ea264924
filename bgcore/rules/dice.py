"""Dice, and how they follow from a game's secret seed."""

from hashlib import sha256
from itertools import count
from typing import NamedTuple

Dice = tuple[int, int]
FACES = range(1, 7)
ROLLS = tuple((high, low) for high in FACES for low in range(1, high + 1))
"""The 21 different rolls."""

_FAIR_BYTES = 252
"""The largest multiple of six in a byte. Higher bytes would favour the low faces."""


class Seed(NamedTuple):
    secret: str
    first_roll: int = 0
    """How many rolls the game already had when this seed took over."""


class SharedDice(NamedTuple):
    """The draws from two friends' hash chains that a game has used. See docs/friends.md."""

    first: int
    last: int
    values: tuple[str, str]
    """Each player's value for the last draw, in hex. The earlier ones follow from it."""


def throw(secret: str, number: int) -> Dice:
    """Roll `number` (from 0, opening ties included) of the game with this seed.

    The dice are the first two bytes below 252 of SHA-256("secret:number:0"), each modulo 6 plus 1.
    Should a digest run out, "secret:number:1" follows, and so on.
    """
    faces = (
        byte % 6 + 1
        for block in count()
        for byte in sha256(f"{secret}:{number}:{block}".encode()).digest()
        if byte < _FAIR_BYTES
    )
    return next(faces), next(faces)


def ways(dice: Dice) -> int:
    """How many of the 36 throws give this roll."""
    return 1 if dice[0] == dice[1] else 2


def high_first(dice: Dice) -> Dice:
    return max(dice), min(dice)


def to_play(dice: Dice) -> tuple[int, ...]:
    """One die for each step that the roll gives, the higher first."""
    return dice * 2 if dice[0] == dice[1] else high_first(dice)
