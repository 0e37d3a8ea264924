"""Requests to the kernel and its replies, as the bytes that kernel/kernel.h describes."""

import struct
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Sequence
from enum import IntEnum
from functools import cache
from typing import Any, NamedTuple, TypeVar

from bgcore.engine.endings import is_solved
from bgcore.errors import BackgammonError
from bgcore.language import N_, _
from bgcore.rules import Position, Variant
from bgcore.rules.position import CHECKERS, HAND

T = TypeVar("T")

EngineTask = Generator["bytes | list[EngineTask[Any]]", Any, T]
"""Yields requests for `bg_judge`, is sent each reply, and returns its result.

The same task thus blocks on the command line and waits for a worker in the page. Through
`together` it yields other tasks, and is sent their results.
"""

BUFFER_SIZE = 1 << 21
_SIDE = 32
_TO_THE_END = 255
_UNAVAILABLE = 3
_VERDICT = struct.Struct("<11f")
_FAILURES = {
    -1: N_("The engine was asked something that it cannot read."),
    -2: N_("The engine's weights are damaged. Install or load the game again."),
    -3: N_("The engine has no weights."),
}


class EngineError(BackgammonError):
    """The engine cannot answer."""


class Chances(NamedTuple):
    """How a game ends for one side, if it is played out. The six add up to 1.

    Where the loser pays by the checker, the three levels stand for `stakes.payments`.
    """

    single: float
    gammon: float
    backgammon: float
    lose_single: float
    lose_gammon: float
    lose_backgammon: float

    @property
    def win(self) -> float:
        return self.single + self.gammon + self.backgammon

    @property
    def gammons(self) -> tuple[float, float]:
        """Won and lost, backgammons included."""
        return self.gammon + self.backgammon, self.lose_gammon + self.lose_backgammon

    @property
    def points(self) -> float:
        """The equity for money, with gammons and without a cube."""
        return self[0] - self[3] + 2 * (self[1] - self[4]) + 3 * (self[2] - self[5])

    def flipped(self) -> "Chances":
        return Chances(*self[3:], *self[:3])

    def without_backgammons(self) -> "Chances":
        won, lost = self.gammons
        return Chances(self.single, won, 0.0, self.lose_single, lost, 0.0)


class Doubt(NamedTuple):
    """How far off the bare net expects to be, as the logarithm of a multiple of its usual error."""

    between_plays: float = 0
    in_equity: float = 0


class Verdict(NamedTuple):
    """For the side about to roll, with the present cube as the unit."""

    chances: Chances
    no_double: float
    taken: float
    best: float
    exact: bool = False
    doubt: Doubt = Doubt()


class Depth(NamedTuple):
    plies: int
    shortlist: int = 3
    margin: float = 2.0
    """Within the search, the large net judges at most `shortlist` plays of a roll, and only those
    that the scout, a small and fast net, puts within `margin` of its best."""
    tail: int = 0
    """Past the last ply, each line is followed for this many more rolls, one throw each.
    A trial stops after this many turns, or with 0 is played out."""
    fade: float = 1.0
    """The weight of each such roll, relative to the one before. Below 1, it damps their noise."""

    def suited_to(self, variant: Variant) -> "Depth":
        if variant.has_acey_deucey:
            # Named doubles make each ply so slow that tails would take too long.
            return self._replace(tail=0)
        if variant.hitting_is_earned:
            # Where blots can block, the scout often leaves the best play out of its first four.
            return self._replace(shortlist=max(self.shortlist, 8), margin=max(self.margin, 4))
        return self


WIDE = Depth(0, shortlist=8, margin=6)
"""No search, but the large net judges nearly every play of a roll."""
EVERY_PLAY = Depth(0, shortlist=255)
"""No search and no scout: a roll gets the play with the bare net's best equity."""


class Query(IntEnum):
    """What is asked about a position. 1 to 6 are: the mover has named this double."""

    TO_ROLL = 0
    TO_NAME = 7
    ROLLED = 8
    """One of the rolls that a ply averages over. The seed is 6 * (one die - 1) + the other - 1."""
    MEAN_ROLLS = 9
    TRIAL = 10
    """One game of the bare net, with its luck taken out. Only `chances` and `best` are answered."""
    PLAY_ON = 11
    """Not for `judge`: see trials.py."""


@cache
def _side_ending(variant: Variant, may_hit: bool) -> bytes:
    rules = (
        (not variant.bar_enters_first)
        | (not variant.hand_enters_first) << 1
        | variant.has_acey_deucey << 2
        | variant.pays_by_checker << 3
    )
    return bytes((may_hit, rules, CHECKERS - variant.checkers)).ljust(_SIDE - HAND - 1, b"\0")


def pack_position(position: Position) -> bytes:
    variant, mover, opponent, may_hit, opponent_may_hit = position
    first, second = _side_ending(variant, may_hit), _side_ending(variant, opponent_may_hit)
    return bytes(mover) + first + bytes(opponent) + second


class Stakes(NamedTuple):
    """The cube and the score, from the side of the player about to roll."""

    state: int
    table: bytes
    backgammons: bool = True
    """Where they count as gammons, the chances name them so."""

    def counted(self, chances: Chances) -> Chances:
        return chances if self.backgammons else chances.without_backgammons()

    def gain(self, level: int) -> float:
        """What that player gains by a single game, a gammon or a backgammon."""
        return float(struct.unpack_from("<3f", self.table)[level - 1])

    @property
    def may_double(self) -> bool:
        return self.state != _UNAVAILABLE and bool(self.table[-8] & 1)


_NO_STAKES = Stakes(0, bytes(152))


def together(tasks: Iterable[EngineTask[T]]) -> EngineTask[list[T]]:
    """Runs independent tasks, in parallel where there are workers. The results are in order."""
    parts = list(tasks)
    if len(parts) < 2:
        return [(yield from parts[0])] if parts else []
    results: list[T] = yield parts
    return results


def request_head(stakes: Stakes, depth: Depth, query: int, seed: int = 0) -> bytes:
    search = struct.pack("<2IfIf", stakes.state, *depth[1:]) + stakes.table
    return search + struct.pack("<3I", query, depth.plies, seed % 2**32)


def judge(
    positions: Sequence[Position],
    stakes: Stakes,
    depth: Depth,
    query: int = Query.TO_ROLL,
    seed: int = 0,
) -> EngineTask[list[Verdict]]:
    """One verdict for each position. Trials have the dice of `seed`, of `seed + 1`, and so on."""
    exact = query in (Query.TO_ROLL, Query.ROLLED) and all(map(is_solved, positions))
    if not positions:
        return []
    depth = Depth(_TO_THE_END) if exact else depth.suited_to(positions[0].variant)
    if query == Query.TO_ROLL and depth.plies >= 3 and not exact:
        return (yield from together([_roll_by_roll(each, stakes, depth) for each in positions]))
    # A worker cannot be interrupted, so a deep search goes one position at a time.
    batch = 4 if query == Query.TRIAL else 1 if depth.plies >= 2 and not exact else len(positions)

    def ask(first: int) -> EngineTask[bytes]:
        head = request_head(stakes, depth, query, seed + first)
        reply: bytes = yield head + b"".join(map(pack_position, positions[first : first + batch]))
        return reply[4:]

    replies = yield from together([ask(first) for first in range(0, len(positions), batch)])
    return [
        Verdict(
            stakes.counted(Chances(*row[:6])), row[6], row[7], row[8], exact, Doubt(row[9], row[10])
        )
        for row in _VERDICT.iter_unpack(b"".join(replies))
    ]


def _roll_by_roll(position: Position, stakes: Stakes, depth: Depth) -> EngineTask[Verdict]:
    """The kernel's first ply, taken apart so that many cores can share one position."""
    if position.finished:
        return (yield from judge([position], stakes, Depth(0)))[0]
    onward = depth._replace(plies=depth.plies - 1)
    rolls = [(high, low) for high in range(6) for low in range(high + 1)]
    found = yield from together(
        [judge([position], stakes, onward, Query.ROLLED, 6 * high + low) for high, low in rolls]
    )
    rows = [
        (*verdict.chances, verdict.no_double, verdict.taken)
        for (high, low), (verdict,) in zip(rolls, found, strict=True)
        for _ in {(high, low), (low, high)}
    ]
    *chances, no_double, taken = (sum(column) / len(rows) for column in zip(*rows, strict=True))
    best = max(no_double, min(taken, stakes.gain(1))) if stakes.may_double else no_double
    return Verdict(Chances(*chances), no_double, taken, best)


def mean_rolls(position: Position) -> EngineTask[tuple[float | None, float | None]]:
    """What the mover and the opponent need to bear off. None for a side that is not all home."""
    (found,) = yield from judge([position], _NO_STAKES, Depth(0), Query.MEAN_ROLLS)
    return (
        None if found.no_double < 0 else found.no_double,
        None if found.taken < 0 else found.taken,
    )


def failure(code: int) -> EngineError:
    return EngineError("kernel", _(_FAILURES[code]))


class Kernel(ABC):
    """A kernel in this process."""

    evaluations = 0
    """How often the large net has run."""

    @abstractmethod
    def exchange(self, function: str, request: bytes) -> bytes | int:
        """The reply, or the kernel's error code."""

    def call(self, function: str, request: bytes) -> bytes:
        reply = self.exchange(function, request)
        if isinstance(reply, int):
            raise failure(reply)
        return reply

    def load(self, weights: bytes) -> None:
        # A file that is too long is cut to fit the buffer, and then fails the kernel's check.
        self.call("bg_load", weights[:BUFFER_SIZE])

    def think(self, task: EngineTask[T]) -> T:
        """Runs a task to its end, and returns its result."""
        try:
            asked = next(task)
            while True:
                if isinstance(asked, bytes):
                    reply = self.call("bg_judge", asked)
                    self.evaluations += int.from_bytes(reply[:4], "little")
                    asked = task.send(reply)
                else:
                    asked = task.send([self.think(part) for part in asked])
        except StopIteration as stop:
            result: T = stop.value
            return result
