"""What players count in a race, and what each count says for money. See docs/studying.md."""

from itertools import cycle
from typing import Literal, NamedTuple

from bgcore.engine.calls import EngineTask, mean_rolls
from bgcore.rules import Game
from bgcore.rules.position import HOME, Side, pips

Method = Literal["pips", "keith", "epc"]

_PIPS_A_ROLL = 49 / 6
_BROUGHT_IN = (6, 5, 6, 4, 5)
"""Where good play puts the checkers that are not home yet."""


class Count(NamedTuple):
    """For the side on turn and the other. Without a cube there is no verdict."""

    mover: float
    opponent: float
    double: bool | None = None
    take: bool | None = None
    estimated: bool = False


def race_counts(game: Game) -> EngineTask[dict[Method, Count]]:
    """Empty where there is contact. With Acey-Deucey's extra rolls, only the pip count applies."""
    position, redouble = game.position, game.cube.owner is not None
    if position.contact or position.finished:
        return {}
    sides = position.mover, position.opponent
    counts: dict[Method, Count] = {"pips": by_pips(*sides, redouble)}
    if not position.variant.has_acey_deucey:
        homes = _brought_home(position.mover), _brought_home(position.opponent)
        rolls = yield from mean_rolls(position._replace(mover=homes[0], opponent=homes[1]))
        mine, theirs = (
            round(pips(side) - pips(home) + (needed or 0) * _PIPS_A_ROLL, 1)
            for side, home, needed in zip(sides, homes, rolls, strict=True)
        )
        counts["keith"] = by_keith(*sides, redouble)
        counts["epc"] = by_effective_pips(mine, theirs, redouble)._replace(estimated=homes != sides)
    if game.settings.cube:
        return counts
    return {method: each._replace(double=None, take=None) for method, each in counts.items()}


def by_pips(mover: Side, opponent: Side, redouble: bool) -> Count:
    """Double with a lead of 8%, redouble with 9%, and take up to 12%."""
    mine, theirs = pips(mover), pips(opponent)
    lead = 100 * (theirs - mine)
    return Count(mine, theirs, lead >= (9 if redouble else 8) * mine, lead <= 12 * mine)


def by_keith(mover: Side, opponent: Side, redouble: bool) -> Count:
    """Tom Keith's rule. The count of the side on turn includes its seventh."""
    mine, theirs = keith_count(mover), keith_count(opponent)
    mine += mine // 7
    return Count(mine, theirs, mine - theirs <= (3 if redouble else 4), mine - theirs >= 2)


def keith_count(side: Side) -> int:
    stacks = 2 * max(side[1] - 1, 0) + max(side[2] - 1, 0) + max(side[3] - 3, 0)
    return pips(side) + stacks + side[4 : HOME + 1].count(0)


def by_effective_pips(mine: float, theirs: float, redouble: bool) -> Count:
    """Walter Trice's rule: a take ends at a deficit of the rolls to go, less three."""
    # A position of n rolls has an effective count of 7n + 1.
    short = round((mine - 1) / 7 - 3 - (theirs - mine), 1)
    return Count(mine, theirs, short <= (1 if redouble else 2), short > 0)


def _brought_home(side: Side) -> Side:
    home = [*side[: HOME + 1], *(0 for _place in side[HOME + 1 :])]
    for _checker, point in zip(range(sum(side[HOME + 1 :])), cycle(_BROUGHT_IN)):
        home[point] += 1
    return tuple(home)
