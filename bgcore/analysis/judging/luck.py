"""Luck: what a roll is worth with its best play, less what the average roll is worth."""

from itertools import combinations
from typing import NamedTuple

from bgcore.engine.calls import WIDE, EngineTask, Query, Verdict, judge
from bgcore.engine.stakes import stakes_for
from bgcore.rules import Game, Phase, Roll, apply
from bgcore.rules.dice import FACES, Dice

_ALL_ROLLS = WIDE._replace(plies=1)


class Luck(NamedTuple):
    """For the thrower. An opening roll belongs to the side that wins it."""

    luck: float
    played: Verdict


def luck_of(game: Game, dice: Dice) -> EngineTask[Luck]:
    """For a roll that is about to be thrown in this game, and is then played."""
    thrower = apply(game, Roll(dice)).turn
    played = yield from _played(game, thrower, dice)
    # To start is luck too, unless the last game has earned it.
    if game.phase is Phase.OPENING and not (game.settings.winner_starts and any(game.score)):
        return Luck(played.best - (yield from _before_opening(game, thrower)), played)
    return Luck(played.best - (yield from _before_rolling(game, thrower)), played)


def _before_rolling(game: Game, player: int) -> EngineTask[float]:
    return (yield from judge([game.position], stakes_for(game, player), _ALL_ROLLS))[0].no_double


def _played(game: Game, player: int, dice: Dice) -> EngineTask[Verdict]:
    stakes, number = stakes_for(game, player), len(FACES) * (dice[0] - 1) + dice[1] - 1
    return (yield from judge([game.position], stakes, WIDE, Query.ROLLED, number))[0]


def _before_opening(game: Game, player: int) -> EngineTask[float]:
    if not game.settings.length or game.score[0] == game.score[1]:
        return 0.0
    if game.settings.reroll_opening:
        starting = yield from _before_rolling(game, player)
        return (starting - (yield from _before_rolling(game, 1 - player))) / 2
    rolls = list(combinations(FACES, 2))
    total = 0.0
    for dice in rolls:
        total += (yield from _played(game, player, dice)).best
        total -= (yield from _played(game, 1 - player, dice)).best
    return total / (2 * len(rolls))
