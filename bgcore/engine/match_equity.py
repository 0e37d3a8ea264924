"""The chance of winning a match from a score."""

from functools import cache, lru_cache
from math import erfc, exp, sqrt

from bgcore.engine import kazaross
from bgcore.rules import Settings, scoring

_TRAILING = [float(number) for number in kazaross.TRAILING.split()]
_POST_CRAWFORD = [float(number) for number in kazaross.POST_CRAWFORD.split()]
_TABLE = len(_POST_CRAWFORD)
_SLOPE = 1.7
"""Beyond the table the log odds fall with the root of the points needed, as at its edge."""
_RARER = 0.9
_STARTER_WINS = (0.377, 0.141, 0.008)
_STARTER_LOSES = (0.348, 0.120, 0.006)
"""Single games, gammons and backgammons of a side that starts with both dice, by our net."""
_WORKED_OUT = 40
_SPREAD = 1.2
"""In a longer match without the cube: the lead's deviation per root of the points left."""


def equity_after(settings: Settings, away: int, other_away: int, wins: bool, points: int) -> float:
    """For the side that needs `away` points, once it has won or lost this game for so many."""
    left, other_left = (away - points, other_away) if wins else (away, other_away - points)
    if settings.cube:
        return match_equity(left, other_left, not settings.crawford or 1 in (away, other_away))
    if min(left, other_left) <= 0 or max(away, other_away) <= _WORKED_OUT:
        return _cubeless(settings, left, other_left, wins)
    return erfc((left - other_left) / (_SPREAD * sqrt(2 * (left + other_left)))) / 2


@lru_cache(maxsize=4 * _WORKED_OUT**2)
def _cubeless(settings: Settings, away: int, other_away: int, won_last: bool) -> float:
    """Without the cube a lead is far safer than the table says, so this goes game by game."""
    if away <= 0 or other_away <= 0:
        return float(away <= 0)
    starts = float(won_last) if settings.winner_starts else 0.5
    equity = 0.0
    for level, wins, loses in zip(scoring.LEVELS, _STARTER_WINS, _STARTER_LOSES, strict=True):
        points = scoring.level_paid(settings, level)
        won = _cubeless(settings, away - points, other_away, True)
        lost = _cubeless(settings, away, other_away - points, False)
        equity += starts * (wins * won + loses * lost) + (1 - starts) * (loses * won + wins * lost)
    return equity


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
