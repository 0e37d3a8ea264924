"""A match's decisions as columns of bytes, so that one call in C tests all of them at once."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from bgcore.analysis.statistics.topics import ACTIONS, DECISIONS, TOPICS
from bgcore.rules import HAND

KEYS: dict[str, tuple[str, ...]] = {
    **{topic: ("", *table) for topic, table in TOPICS.items()},
    "decision": ("", *DECISIONS),
    "made": ("", *ACTIONS),
}
"""These columns hold a key's place in its row here."""
NUMBERS = ("player", "counts", "dice", "cube_value", "mover_away", "opponent_away")
"""Dice are 31 and the like, the cube is a power of two, and for money both sides are 0 away."""
PLACES = range(HAND + 1)
"""A place's column has the mover's checkers in its low four bits, and the opponent's above."""
LARGEST = 255


class Columns(Protocol):
    count: int
    variant: str
    unit: float
    """What the losses are divided by, for a PR or a grade."""
    is_judged: bool
    notes: Mapping[int, str]
    """By row."""

    def column(self, name: str) -> bytes: ...
    def checkers(self, place: int) -> bytes: ...
    def losses(self) -> Sequence[float]: ...
    def leads(self) -> Sequence[int]:
        """By how many pips the mover is ahead."""

    def moments(self) -> Sequence[tuple[int, int]]:
        """The game and the entry of each row."""


def keys_at(columns: Columns, row: int) -> dict[str, str]:
    """Empty where a topic does not apply, as a cube fault to a play."""
    numbers = ((name, columns.column(name)[row]) for name in KEYS)
    return {name: "".join(KEYS[name][number : number + 1]) for name, number in numbers}
