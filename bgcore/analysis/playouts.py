"""What a game from a set position came to, with and without luck. See docs/playing-out.md.

Every figure has the unit of the first position's equity, however the cube was turned later.
"""

from collections.abc import Sequence
from math import inf, sqrt
from typing import NamedTuple

from bgcore.analysis.advice import advise
from bgcore.analysis.judging.luck import luck_of
from bgcore.analysis.match_chances import chance_after, chance_scale
from bgcore.analysis.rollouts.rollout import student_t
from bgcore.engine.calls import EngineTask, together
from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.rules import Game, Reject, Roll, apply
from bgcore.rules.match import GameLog

_OUTLIER = 0.25
"""Most games are played well and a few badly, so the interval allows for one that has yet to come.
Without it, two games with no error would look like an exact answer."""


class Score(NamedTuple):
    result: float
    luck: float
    """One's own, less the opponent's."""

    @property
    def without_luck(self) -> float:
        return self.result - self.luck


class Average(NamedTuple):
    mean: float
    interval: float
    """Half the width of the 95% interval. Infinite after one game."""


def equity(game: Game, player: int) -> EngineTask[float]:
    """With the best play of both sides."""
    game = apply(game, Reject()) if game.resignation else game
    best = (yield from advise(game, LEVELS[DEFAULT])).options[0].equity
    return best if player == game.decider else -best


def score(log: GameLog, player: int) -> EngineTask[Score]:
    """A game that was stopped before its end counts at the equity that it had reached."""
    start, end = log.start, log.game
    # The trailer's chances keep their precision when they are tiny.
    trailer = int(start.score[1] < start.score[0])
    # For money, or where the match is decided beyond all precision, points are what counts.
    by_chance = bool(start.settings.length and chance_scale(start, trailer)[1])

    def scale(game: Game) -> tuple[float, float]:
        return chance_scale(game, trailer) if by_chance else (0.0, game.cube.value * game.stakes)

    rolls = [
        (entry.before, entry.action.dice) for entry in log.entries if isinstance(entry.action, Roll)
    ]
    found = yield from together(luck_of(game, dice) for game, dice in rolls)
    luck = sum(
        each.luck * scale(game)[1] * (1 if game.turn == trailer else -1)
        for (game, _dice), each in zip(rolls, found, strict=True)
    )
    if end.result is None:
        zero, step = scale(end)
        reached = zero + step * (yield from equity(end, trailer))
    elif by_chance:
        reached = chance_after(start, end.result.winner, end.result.points, trailer)
    else:
        reached = end.result.points * (1 if end.result.winner == trailer else -1)
    (zero, step), sign = scale(start), 1 if player == trailer else -1
    return Score(sign * (reached - zero) / step, sign * luck / step)


def average(values: Sequence[float], unit: int) -> Average:
    """`unit` is that of `stakes.unit`."""
    mean, freedom = sum(values) / len(values), len(values) - 1
    if not freedom:
        return Average(mean, inf)
    variance = (sum((each - mean) ** 2 for each in values) + (_OUTLIER * unit) ** 2) / freedom
    return Average(mean, student_t(freedom) * sqrt(variance / len(values)))
