"""Turns an equity back into the chance of winning the match."""

from collections.abc import Callable
from math import ceil, erf, sqrt

from bgcore.engine.match_equity import checker_match_equity, equity_after
from bgcore.engine.stakes import payments, stakes_for, unit
from bgcore.rules import Game

_TABLED = 30
_SPREAD = 3.0
"""In a long match paid by the checker: the lead's deviation per root of the points left."""


def match_winning_chance(game: Game, equity: float) -> float | None:
    """For the deciding side, if this is its equity. None for money."""
    if not game.settings.length:
        return None
    zero, step = chance_scale(game, game.decider)
    return min(max(zero + step * equity, 0), 1)


def chance_scale(game: Game, player: int) -> tuple[float, float]:
    """This player's chance in the match at an equity of 0, and what an equity of 1 adds to it."""
    variant = game.settings.variant
    # Equity is linear in the chance, so one win and one loss fix the scale.
    level = payments(variant).index(unit(variant)) + 1
    points = unit(variant) * game.cube.value * game.stakes
    won, lost = (chance_after(game, winner, points, player) for winner in (player, 1 - player))
    gain, loss = (stakes_for(game, side).gain(level) for side in (player, 1 - player))
    step = (won - lost) / (gain + loss)
    return lost + step * loss, step


def chance_after(game: Game, winner: int, points: int, player: int) -> float:
    """The chance of `player` in the match, once `winner` has won this game for these points."""
    away = [game.settings.length - game.score[side] for side in (player, 1 - player)]
    if not game.settings.variant.pays_by_checker:
        return equity_after(game.settings, away[0], away[1], winner == player, points)
    left = [away[0] - points * (winner == player), away[1] - points * (winner != player)]
    tabled = max(away) <= _TABLED * game.stakes or min(left) <= 0
    model: Callable[[int, int], float] = checker_match_equity if tabled else _long_match
    return model(ceil(left[0] / game.stakes), ceil(left[1] / game.stakes))


def _long_match(away: int, other_away: int) -> float:
    return (1 + erf((other_away - away) / (_SPREAD * sqrt(2 * (away + other_away))))) / 2
