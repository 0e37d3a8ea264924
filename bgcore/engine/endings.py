"""Which endings the kernel solves exactly."""

from functools import lru_cache
from itertools import accumulate

from bgcore.rules import OFF, Position
from bgcore.rules.position import HOME

_FEW_CHECKERS = 6
_FEW_HOMES = 400


def is_bear_off(position: Position) -> bool:
    """Whether both sides are home, and it is a plain race to be off first."""
    outside = any(position.mover[HOME + 1 :]) or any(position.opponent[HOME + 1 :])
    return not outside and not position.variant.has_acey_deucey


def is_solved(position: Position) -> bool:
    """A bear-off without gammons, of six checkers a side or of more on low points.

    Every position that follows from a solved one is solved too.
    """
    if not (position.mover[OFF] and position.opponent[OFF] and is_bear_off(position)):
        return False
    mine, theirs = position.mover[1 : HOME + 1], position.opponent[1 : HOME + 1]
    few = max(sum(mine), sum(theirs)) <= _FEW_CHECKERS
    return few or _within_reach(mine) + _within_reach(theirs) <= _FEW_HOMES


@lru_cache(1024)
def _within_reach(home: tuple[int, ...]) -> int:
    """How many home boards this one can lead to: none has more checkers on or above a point."""
    ways = [1]
    for most in accumulate(reversed(home)):
        ways = list(accumulate(ways + [0] * (most + 1 - len(ways))))
    return sum(ways)
