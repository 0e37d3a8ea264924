"""Luck: what a roll is worth with its best play, less what the average roll is worth."""

from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from bgcore.engine.calls import Depth, Thinking, judge
from bgcore.engine.checker_play import Choice, judge_plays
from bgcore.engine.stakes import stakes_for
from bgcore.rules import Game, Phase, Play, Roll, apply, plays
from bgcore.rules.dice import FACES, Dice

# So wide that the kernel's average is over the same plays that are found here for one roll.
_ONE_ROLL = Depth(0, shortlist=8, margin=20)
_ALL_ROLLS = _ONE_ROLL._replace(plies=1)


class Luck(NamedTuple):
    """For the thrower. An opening roll belongs to the side that wins it."""

    luck: float
    best: Choice


def luck_of(game: Game, dice: Dice) -> Thinking[Luck]:
    """For a roll that is about to be thrown in this game, and is no opening tie."""
    rolled = _rolled(game, dice)
    best = yield from _best(rolled)
    if game.phase is Phase.OPENING:
        return Luck(best.equity - (yield from _before_opening(game, rolled.turn)), best)
    (verdict,) = yield from judge([game.position], stakes_for(game, game.turn), _ALL_ROLLS)
    return Luck(best.equity - verdict.no_double, best)


def _rolled(game: Game, dice: Dice) -> Game:
    # A roll is measured against the stake for which it was thrown.
    return replace(apply(game, Roll(dice)), stakes=game.stakes)


def _best(game: Game) -> Thinking[Choice]:
    assert game.dice
    found = plays(game.position, game.dice) or [Play((), game.position)]
    return (yield from judge_plays(game, found, _ONE_ROLL))[0]


def _before_opening(game: Game, player: int) -> Thinking[float]:
    if not game.settings.length or game.score[0] == game.score[1]:
        return 0.0
    throws = list(permutations(FACES, 2))
    total = 0.0
    for first, second in throws:
        rolled = _rolled(game, (first, second))
        total += (yield from _best(rolled)).equity * (1 if rolled.turn == player else -1)
    return total / len(throws)
