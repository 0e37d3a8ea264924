"""Fits what people like in a play, and how they misjudge the cube."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bgcore.engine.calls import Kernel
from bgcore.engine.checker_play import rank_plays
from bgcore.engine.cube_action import judge_cube
from bgcore.engine.easy_levels.habits import plausible_plays
from bgcore.engine.easy_levels.traits import traits
from bgcore.engine.verdict import PASSED
from bgcore.formats import parse_position
from bgcore.rules import Phase
from tools.games import BARE_NET
from tools.habits.people import Decision, result_of

Numbers = NDArray[np.float64]

_WIDEST = 0.35
_ERROR = 0.03
_ERROR_WEIGHT = 6.0
"""Most plays are right, and say little about habits."""
_RIDGE = 20.0
_CLOSE = 0.5
"""A cube decision further than this from the other choice is obvious to a person."""


class Case(NamedTuple):
    options: Numbers
    """A row of values for each."""
    made: int
    weight: float = 1


def most_likely(cases: list[Case], ridge: float) -> Numbers:
    """The weights under which a softmax over each case's options best explains the choices."""
    size = cases[0].options.shape[1]
    weights = np.zeros(size)
    for _step in range(10):
        slope, curve = -ridge * weights, ridge * np.eye(size)
        for options, made, weight in cases:
            scores = options @ weights
            shares = np.exp(scores - scores.max())
            shares /= shares.sum()
            apart = options - shares @ options
            slope += weight * apart[made]
            curve += weight * (apart.T * shares) @ apart
        weights += np.linalg.solve(curve, slope)
    return weights


def play_weights(decisions: Iterable[Decision], kernel: Kernel) -> dict[str, float]:
    cases, names = [], []
    for decision in decisions:
        game = parse_position(decision.position)
        if not game.dice:
            continue
        choices = plausible_plays(game, kernel.think(rank_plays(game, BARE_NET)), _WIDEST)
        results, made = [each.play.position for each in choices], result_of(game, decision.action)
        if len(choices) > 1 and made in results:
            seen = [traits(game.position, choice) for choice in choices]
            names = list(seen[0])
            # The equity is fitted too, so that the traits need explain only what it does not.
            rows = [[10 * c.equity, *t.values()] for c, t in zip(choices, seen, strict=True)]
            weight = _ERROR_WEIGHT if decision.loss >= _ERROR else 1
            cases.append(Case(np.array(rows), results.index(made), weight))
    weights = most_likely(cases, _RIDGE)[1:].round(2).tolist()
    return dict(zip(names, weights, strict=True))


def cube_habit(decisions: Iterable[Decision], phase: Phase, kernel: Kernel) -> tuple[float, float]:
    """By how much people overrate the doubler's equity after a take, and the spread of that."""
    cases = []
    for decision in decisions:
        game = parse_position(decision.position)
        if game.phase is not phase:
            continue
        action = kernel.think(judge_cube(game, BARE_NET))
        if phase is Phase.ROLL and action.no_double > PASSED:
            continue
        beyond = action.taken - (action.no_double if phase is Phase.ROLL else PASSED)
        if abs(beyond) < _CLOSE:
            made = decision.action in ("double", "pass")
            cases.append(Case(np.array([[0, 0], [1, beyond]]), int(made)))
    offset, slope = most_likely(cases, 0.001).tolist()
    return round(offset / slope, 3), round(1 / slope, 3)
