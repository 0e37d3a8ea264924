"""Everything that a player can do."""

from collections.abc import Iterable
from dataclasses import dataclass

from bgcore.rules.dice import Dice
from bgcore.rules.hops import Hop
from bgcore.rules.steps import Step


@dataclass(frozen=True, slots=True)
class Roll:
    dice: Dice
    """In a game's opening throws, player 0's die comes first."""


@dataclass(frozen=True, slots=True)
class Move:
    hops: tuple[Hop, ...] = ()

    @classmethod
    def of(cls, steps: Iterable[Step]) -> "Move":
        return cls(tuple(Hop(step.source, step.target) for step in steps))

    def __repr__(self) -> str:
        from bgcore.formats import format_action

        return f"<{format_action(self).capitalize()}>"


@dataclass(frozen=True, slots=True)
class Choose:
    """Names the double after an acey-deucey."""

    die: int


@dataclass(frozen=True, slots=True)
class Resign:
    level: int | None = None
    """1, 2 or 3 times the cube. None is a single game, or the payment as it stands."""


@dataclass(frozen=True, slots=True)
class Double:
    pass


@dataclass(frozen=True, slots=True)
class Take:
    pass


@dataclass(frozen=True, slots=True)
class Pass:
    pass


@dataclass(frozen=True, slots=True)
class Beaver:
    pass


@dataclass(frozen=True, slots=True)
class Accept:
    pass


@dataclass(frozen=True, slots=True)
class Reject:
    pass


@dataclass(frozen=True, slots=True)
class Timeout:
    """The side that has the decision runs out of time, and loses the match."""


Action = Roll | Move | Choose | Resign | Double | Take | Pass | Beaver | Accept | Reject | Timeout
