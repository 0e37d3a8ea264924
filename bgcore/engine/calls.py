"""Requests to the kernel and its replies, as the bytes that kernel/kernel.h describes."""

import struct
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable
from typing import NamedTuple, TypeVar

from bgcore.errors import BackgammonError
from bgcore.language import N_, _
from bgcore.rules import HAND, Position, Variant

T = TypeVar("T")

Thinking = Generator[bytes, bytes, T]
"""Yields requests for `bg_judge`, is sent each reply, and returns its conclusion.

The same thinking thus blocks on the command line and waits for a worker in the page.
"""

BUFFER_SIZE = 1 << 21
_SIDE = 32
_VERDICT = struct.Struct("<9f")
_FAILURES = {
    -1: N_("The engine was asked something that it cannot read."),
    -2: N_("The engine's weights are damaged. Install or load the game again."),
    -3: N_("The engine has no weights."),
}


class EngineError(BackgammonError):
    """The engine cannot answer."""


class Chances(NamedTuple):
    """How a game ends for one side, if it is played out. The six add up to 1."""

    single: float
    gammon: float
    backgammon: float
    lose_single: float
    lose_gammon: float
    lose_backgammon: float

    @property
    def win(self) -> float:
        return self.single + self.gammon + self.backgammon

    def flipped(self) -> "Chances":
        return Chances(*self[3:], *self[:3])


class Verdict(NamedTuple):
    """For the side about to roll, with the present cube as the unit."""

    chances: Chances
    no_double: float
    taken: float
    best: float


class Depth(NamedTuple):
    plies: int
    shortlist: int = 3
    margin: float = 2.0
    """Within the search, the large net judges at most `shortlist` plays of a roll, and only those
    that the scout puts within `margin` of its best."""


def rule_flags(variant: Variant) -> int:
    return variant.bar_enters_first | variant.hand_enters_first << 1


def pack_position(position: Position) -> bytes:
    mover = bytes((*position.mover, position.mover_may_hit))
    opponent = bytes((*position.opponent, position.opponent_may_hit))
    return mover.ljust(_SIDE, b"\0") + opponent.ljust(_SIDE, b"\0")


def unpack_position(variant: Variant, board: bytes) -> Position:
    mover, opponent = board[:_SIDE], board[_SIDE:]
    sides = tuple(mover[: HAND + 1]), tuple(opponent[: HAND + 1])
    return Position(variant, *sides, bool(mover[HAND + 1]), bool(opponent[HAND + 1]))


class Stakes(NamedTuple):
    """The cube and the score, from the side of the player about to roll."""

    state: int
    table: bytes


def judge(positions: Iterable[Position], stakes: Stakes, depth: Depth) -> Thinking[list[Verdict]]:
    boards = list(positions)
    search = rule_flags(boards[0].variant), stakes.state, depth.shortlist, depth.margin
    head = struct.pack("<3If", *search) + stakes.table + struct.pack("<I", depth.plies)
    reply = yield head + b"".join(map(pack_position, boards))
    return [Verdict(Chances(*row[:6]), *row[6:]) for row in _VERDICT.iter_unpack(reply[4:])]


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
        # What is cut off a file that is too long makes it fail the kernel's check.
        self.call("bg_load", weights[:BUFFER_SIZE])

    def think(self, thinking: Thinking[T]) -> T:
        """Answers its requests until it concludes."""
        try:
            request = next(thinking)
            while True:
                reply = self.call("bg_judge", request)
                self.evaluations += int.from_bytes(reply[:4], "little")
                request = thinking.send(reply)
        except StopIteration as stop:
            conclusion: T = stop.value
            return conclusion
