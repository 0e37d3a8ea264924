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
    """For a roll that is about to be thrown in this game, and is no opening tie."""
    thrower = apply(game, Roll(dice)).turn
    played = yield from _played(game, thrower, dice)
    if game.phase is Phase.OPENING:
        return Luck(played.best - (yield from _before_opening(game, thrower)), played)
    (verdict,) = yield from judge([game.position], stakes_for(game, thrower), _ALL_ROLLS)
    return Luck(played.best - verdict.no_double, played)


def _played(game: Game, player: int, dice: Dice) -> EngineTask[Verdict]:
    stakes, number = stakes_for(game, player), len(FACES) * (dice[0] - 1) + dice[1] - 1
    return (yield from judge([game.position], stakes, WIDE, Query.ROLLED, number))[0]


def _before_opening(game: Game, player: int) -> EngineTask[float]:
    if not game.settings.length or game.score[0] == game.score[1]:
        return 0.0
    rolls = list(combinations(FACES, 2))
    total = 0.0
    for dice in rolls:
        total += (yield from _played(game, player, dice)).best
        total -= (yield from _played(game, 1 - player, dice)).best
    return total / (2 * len(rolls))
