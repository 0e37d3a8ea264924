"""The cube decision by a rollout's figures."""

from dataclasses import replace

from bgcore.analysis.advice import Advice, cube_advice
from bgcore.analysis.rollouts.rollout import Rollout, beavered
from bgcore.engine.cube_action import CubeAction
from bgcore.engine.verdict import PASSED
from bgcore.rules import Game, Phase


def rolled_cube(game: Game, rollout: Rollout) -> Advice:
    waiting, taken = rollout.estimates
    assert waiting.chances
    # A cube action is for the side on turn, which after a beaver is not the one that offers.
    side = -1 if game.phase is Phase.BEAVERED else 1
    action = CubeAction(
        waiting.chances if side > 0 else waiting.chances.flipped(),
        side * waiting.equity,
        side * taken.equity,
        double=min(taken.equity, PASSED) > waiting.equity,
        take=taken.equity <= PASSED,
        beaver=False,
        plies=0,
    )
    advice = cube_advice(game, action)
    intervals = {waiting.action: waiting.interval, "pass": 0.0, "beaver": beavered(taken).interval}
    if advice.calls_for_beaver:
        intervals[taken.action] = intervals["beaver"]
    options = (
        replace(each, interval=intervals.get(each.action, taken.interval))
        for each in advice.options
    )
    return replace(advice, options=tuple(options))
