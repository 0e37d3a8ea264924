"""Duplicate money games: each pair has the same dice, with the sides swapped."""

from collections.abc import Sequence
from functools import cache
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from bgcore.analysis.judging.luck import luck_of
from bgcore.analysis.rollouts.rollout import student_t
from bgcore.api.playing import Player, play_game
from bgcore.api.runner import Runner
from bgcore.cli.duels.players import player_maker
from bgcore.rules import Game, Phase, Roll, Settings
from bgcore.rules.match import GameLog


class Duel(NamedTuple):
    names: tuple[str, str]
    settings: Settings
    seed: int
    timeout: float


class Pair(NamedTuple):
    """What two games brought the first player."""

    points: float
    """A game, as is `luck`."""
    luck: float
    wins: int


class Mean(NamedTuple):
    value: float
    interval: float | None
    """Half the width of the 95% interval. A single sample has none."""

    @classmethod
    def of(cls, samples: Sequence[float]) -> "Mean":
        count = len(samples)
        interval = student_t(count - 1) * stdev(samples) / sqrt(count) if count > 1 else None
        return cls(fmean(samples), interval)

    def __str__(self) -> str:
        return f"{self.value:+.3f}" + ("" if self.interval is None else f" ± {self.interval:.3f}")


# A worker process keeps its players and its judge of luck from one pair to the next.
_judge = cache(Runner)


@cache
def _player(name: str, seed: int, timeout: float) -> Player:
    return player_maker(name, seed, timeout)()


def play_pair(duel: Duel, number: int) -> Pair:
    start, secret = Game.start(duel.settings), f"duel {duel.seed} {number}"
    first, second = (_player(name, duel.seed, duel.timeout) for name in duel.names)
    one = play_game(start, (first, second), duel.names, secret)
    other = play_game(start, (second, first), duel.names[::-1], secret)
    won, lost = _points(one), _points(other)
    return Pair((won - lost) / 2, (luck_in(one) - luck_in(other)) / 2, (won > 0) + (lost < 0))


def _points(log: GameLog) -> int:
    """Player 0's."""
    own, other = log.game.score_after
    return own - other


def luck_in(log: GameLog) -> float:
    """Player 0's luck less the other's, in points.

    The opening roll is left out: each side gets it once in a pair, so its luck cancels.
    """
    total = 0.0
    for entry in log.entries:
        game, action = entry.before, entry.action
        if game.phase is Phase.ROLL and isinstance(action, Roll):
            luck = _judge().think(game.settings.variant, luck_of(game, action.dice)).luck
            total += luck * game.cube.value * (-1 if game.turn else 1)
    return total
