"""The chance of winning a match from a score."""

from math import erfc, sqrt

from bgcore.engine import kazaross

_TRAILING = [float(number) for number in kazaross.TRAILING.split()]
_POST_CRAWFORD = [float(number) for number in kazaross.POST_CRAWFORD.split()]
_TABLE = len(_POST_CRAWFORD)
_SPREAD = 1.77
"""Beyond the table, a lead is worth what it would be in a walk with steps of this size."""
_TWO_MORE_AWAY = 0.61
"""What two more points to go leave of a trailer's chances at match point."""


def match_equity(away: int, other_away: int, crawford_over: bool) -> float:
    """For the side that needs `away` points, before a game.

    At match point that is the Crawford game, unless it is over or the rule is not played.
    """
    if away <= 0 or other_away <= 0:
        return float(away <= 0)
    if away == other_away:
        return 0.5
    if away < other_away:
        return 1 - match_equity(other_away, away, crawford_over)
    if away <= _TABLE:
        if other_away == 1 and crawford_over:
            return _POST_CRAWFORD[away - 1]
        return _TRAILING[(away - 1) * (away - 2) // 2 + other_away - 1]
    if other_away == 1:
        pairs = (away - _TABLE + 1) // 2
        return match_equity(away - 2 * pairs, 1, crawford_over) * _TWO_MORE_AWAY**pairs
    # Scaled to meet the table at its edge, so that a point won is never a loss.
    edge = min(other_away, _TABLE)
    fit = match_equity(_TABLE, edge, crawford_over) / _walk(_TABLE, edge)
    return fit * _walk(away, other_away)


def _walk(away: int, other_away: int) -> float:
    return erfc((sqrt(away) - sqrt(other_away)) * 2 / _SPREAD / sqrt(2) * 1.42) / 2
