"""The chance of winning a match from a score."""

from functools import cache
from math import exp, sqrt

from bgcore.engine import kazaross

_TRAILING = [float(number) for number in kazaross.TRAILING.split()]
_POST_CRAWFORD = [float(number) for number in kazaross.POST_CRAWFORD.split()]
_TABLE = len(_POST_CRAWFORD)
_SLOPE = 1.7
"""Beyond the table the log odds fall with the root of the points needed, as at its edge."""
_RARER = 0.9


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
    edge = match_equity(_TABLE, min(other_away, _TABLE), crawford_over)
    odds = edge / (1 - edge) * exp(-_SLOPE * (sqrt(away) - sqrt(max(other_away, _TABLE))))
    return odds / (1 + odds)


@cache
def checker_match_equity(away: int, other_away: int) -> float:
    """The same where games are paid by the checker, if each checker more is a little rarer."""
    if away <= 0 or other_away <= 0:
        return float(away <= 0)
    odds = {paid: _RARER**paid for paid in range(1, 16)}
    outcomes = (
        weight
        * (
            checker_match_equity(away - paid, other_away)
            + checker_match_equity(away, other_away - paid)
        )
        for paid, weight in odds.items()
    )
    return sum(outcomes) / (2 * sum(odds.values()))
