"""Where the checkers stand. Each side counts the points from its own view."""

from collections.abc import Mapping
from functools import cache
from operator import mul
from typing import NamedTuple

from bgcore.errors import ImpossiblePositionError
from bgcore.language import _
from bgcore.rules.variant import Variant

OFF = 0
BAR = 25
HAND = 26
HOME = 6
"""The highest point of a side's home."""
CHECKERS = 15
"""The most that a side has in any rule set. Ask the rule set for its own number."""

Side = tuple[int, ...]
"""How many checkers a side has at each place: OFF, the points 1 to 24, BAR, HAND."""


class Position(NamedTuple):
    variant: Variant
    mover: Side
    opponent: Side
    mover_may_hit: bool = True
    opponent_may_hit: bool = True

    @classmethod
    @cache
    def start(cls, variant: Variant) -> "Position":
        checkers = dict(variant.start) or {HAND: variant.checkers}
        return cls.of(variant, checkers, checkers)

    @classmethod
    def of(
        cls,
        variant: Variant,
        mover: Mapping[int, int],
        opponent: Mapping[int, int],
        may_hit: tuple[bool, bool] = (False, False),
    ) -> "Position":
        """A checked position from counts by place. Checkers not listed are borne off.

        `may_hit` gives a side the right to hit where its checkers do not already imply it.
        Raises ImpossiblePositionError.
        """
        sides = side_of(mover, variant.checkers), side_of(opponent, variant.checkers)
        rights = [
            given or not variant.hitting_is_earned or any(side[: HOME + 1])
            for side, given in zip(sides, may_hit, strict=True)
        ]
        position = cls(variant, *sides, *rights)
        _check(position)
        return position

    def __repr__(self) -> str:
        from bgcore.formats import format_position

        return f"<Position {format_position(self)}>"

    def flipped(self) -> "Position":
        """The same position from the other side."""
        return Position(
            self.variant, self.opponent, self.mover, self.opponent_may_hit, self.mover_may_hit
        )

    @property
    def finished(self) -> bool:
        return self.variant.checkers in (self.mover[OFF], self.opponent[OFF])

    @property
    def contact(self) -> bool:
        """Whether the sides have still to pass each other."""
        return not self.finished and rearmost(self.mover) + rearmost(self.opponent) > BAR

    @property
    def must_enter(self) -> bool:
        """Whether the mover has to enter a checker before any other step."""
        return bool(
            (self.mover[BAR] and self.variant.bar_enters_first)
            or (self.mover[HAND] and self.variant.hand_enters_first)
        )

    def is_blocked(self, point: int) -> bool:
        """Whether the mover may not land on its own `point`."""
        return self.opponent[BAR - point] > (1 if self.mover_may_hit else 0)


def distance(place: int) -> int:
    """The pips from a place to off. The hand is as far as the bar."""
    return BAR if place > BAR else place


_DISTANCES = tuple(map(distance, range(HAND + 1)))


def pips(side: Side) -> int:
    return sum(map(mul, _DISTANCES, side))


def rearmost(side: Side) -> int:
    """How far the last checker has to go."""
    return distance(len(bytes(side).rstrip(b"\0")) - 1)


def side_of(counts: Mapping[int, int], checkers: int) -> Side:
    if any(not OFF < place <= HAND or count < 0 for place, count in counts.items()):
        raise ImpossiblePositionError(
            "no-such-place", _("Checkers stand on the points 1 to 24, on the bar or in hand.")
        )
    total = sum(counts.values())
    if total > checkers:
        raise ImpossiblePositionError(
            "too-many-checkers",
            _("A side has {count} checkers, but {most} is the most."),
            count=total,
            most=checkers,
        )
    return (checkers - total, *(counts.get(place, 0) for place in range(1, HAND + 1)))


def _check(position: Position) -> None:
    mover, opponent = position.mover, position.opponent
    if mover[OFF] == opponent[OFF] == position.variant.checkers:
        raise ImpossiblePositionError("no-checkers", _("There are no checkers at all."))
    if (mover[HAND] or opponent[HAND]) and not position.variant.starts_in_hand:
        raise ImpossiblePositionError("no-hand", _("This rule set has no checkers in hand."))
    for point in range(1, BAR):
        if mover[point] and opponent[BAR - point]:
            raise ImpossiblePositionError(
                "shared-point",
                _("Both sides have checkers on the mover's {point}-point."),
                point=point,
            )
    if _shut_out(position) and _shut_out(position.flipped()):
        raise ImpossiblePositionError(
            "both-shut-out", _("Both sides must enter and are shut out, so neither can ever move.")
        )


def _shut_out(position: Position) -> bool:
    return position.must_enter and all(position.is_blocked(BAR - die) for die in range(1, 7))
