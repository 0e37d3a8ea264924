"""Counts what the page's dice gave each side, in sums that add up over any number of games."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bgcore.rules import BAR, Roll
from bgcore.rules.dice import FACES
from bgcore.rules.match import GameLog

ROLLS = len(FACES) ** 2


class Thrown(NamedTuple):
    """By one side. An opening roll is never a double, so it counts only as a start."""

    starts: int = 0
    rolls: int = 0
    doubles: int = 0
    pips: int = 0
    from_bar: int = 0
    """The rolls with a checker on the bar, and some points open and some closed."""
    entered: int = 0
    entering: int = 0
    """How many of the 36 rolls would have entered, added up."""
    variance: int = 0
    """Of `entered`, times 36 squared."""
    games: int = 0


_SIDE = len(Thrown._fields)
COUNTS = 2 * _SIDE
"""The length of a tally: a person's `Thrown`, and then the computer's."""


def tally(log: GameLog, computer: int) -> list[int]:
    """Of the rolls that came from the game's seed."""
    entries = [entry for entry in log.entries if isinstance(entry.action, Roll)]
    entries = entries[log.seed.first_roll :] if log.seed else []
    sides = ([Thrown(games=int(bool(entries)))], [Thrown(games=int(bool(entries)))])
    for entry in entries:
        assert isinstance(entry.action, Roll)
        first, second = entry.action.dice
        if entry.before.throws_for_start:
            sides[entry.after.turn == computer].append(Thrown(starts=int(first != second)))
            continue
        is_double, position = first == second, entry.before.position
        thrown = Thrown(0, 1, int(is_double), (first + second) * (2 if is_double else 1))
        if position.mover[BAR]:
            closing = 2 if position.mover_may_hit else 1
            closed = {face for face in FACES if position.opponent[face] >= closing}
            if 0 < (ways := ROLLS - len(closed) ** 2) < ROLLS:
                entered, variance = int(not {first, second} <= closed), ways * (ROLLS - ways)
                thrown = thrown._replace(
                    from_bar=1, entered=entered, entering=ways, variance=variance
                )
        sides[entry.player == computer].append(thrown)
    return added(sides[0]) + added(sides[1])


def added(tallies: Iterable[Sequence[int]]) -> list[int]:
    return list(map(sum, zip(*tallies, strict=True)))


def both_sides(tallies: Iterable[Sequence[int]]) -> tuple[Thrown, Thrown]:
    total = added([[0] * COUNTS, *tallies])
    return Thrown(*total[:_SIDE]), Thrown(*total[_SIDE:])
