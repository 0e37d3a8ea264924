"""Settles a close cube decision by a short rollout, where the net is not to be trusted."""

from math import fsum, sqrt

from bgcore.engine.calls import Chances, EngineTask, Verdict, together
from bgcore.engine.trials import FirstTurn, Trial, TrialSettings, play_trials
from bgcore.engine.verdict import PASSED
from bgcore.rules import Game

_SETTINGS = TrialSettings()
"""Played to the end: cut off after 32 turns, a take in an odd position is 0.02 too low."""
_STEP = 24
_PRECISION = 0.045
"""The largest standard error of the take's equity."""
_HARMLESS = 0.04
_STANDARD_ERRORS = 2.5
"""Trials stop once a verdict that costs more than `_HARMLESS` is this far from what they say."""


def rolled_out(game: Game, fewest: int, most: int) -> EngineTask[Verdict]:
    """No double and the take are each played with the cube where it then is."""
    waiting: list[Trial] = []
    taken: list[Trial] = []
    while len(taken) < most and not (taken and _is_settled(waiting, taken)):
        numbers = range(len(taken), max(len(taken) + _STEP, fewest))
        more = yield from together(
            play_trials(game, first, _SETTINGS, numbers)
            for first in (FirstTurn.NO_DOUBLE, FirstTurn.TAKEN)
        )
        waiting += more[0]
        taken += more[1]
    no_double, doubled = (_mean([each.equity for each in line]) for line in (waiting, taken))
    # A trial ends at a pass, so those of the take get furthest.
    columns = zip(*(each.chances for each in taken), strict=True)
    shares = [max(_mean(list(column)), 0) for column in columns]
    chances = Chances(*(share / sum(shares) for share in shares))
    return Verdict(chances, no_double, doubled, max(no_double, min(doubled, PASSED)))


def _is_settled(waiting: list[Trial], taken: list[Trial]) -> bool:
    passing = [each.equity - PASSED for each in taken]
    is_taken = _mean(passing) <= 0
    doubling = [
        (doubled.equity if is_taken else PASSED) - other.equity
        for other, doubled in zip(waiting, taken, strict=True)
    ]
    return _standard_error(passing) <= _PRECISION and _is_clear(passing) and _is_clear(doubling)


def _is_clear(gaps: list[float]) -> bool:
    return abs(_mean(gaps)) + _HARMLESS >= _STANDARD_ERRORS * _standard_error(gaps)


def _standard_error(values: list[float]) -> float:
    mean = _mean(values)
    return sqrt(_mean([(value - mean) ** 2 for value in values]) / (len(values) - 1))


def _mean(values: list[float]) -> float:
    return fsum(values) / len(values)
