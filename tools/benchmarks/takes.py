"""Cube decisions near the take point in positions that only the editor makes, beside rollouts."""

import argparse
import statistics
from collections.abc import Iterator
from itertools import islice
from math import sqrt
from pathlib import Path
from random import Random
from time import process_time
from typing import NamedTuple

from bgcore.engine.calls import Depth, Kernel
from bgcore.engine.cube_action import CubeAction, cube_at_depth, judge_cube
from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.engine.nets import NETS
from bgcore.engine.trials import FirstTurn, TrialSettings, play_trials
from bgcore.engine.verdict import PASSED
from bgcore.engine.wasm_kernel import WEIGHTS
from bgcore.formats import format_position
from bgcore.rules import Game
from bgcore.rules.variant import STANDARD
from tools.benchmarks.odd import odd_games
from tools.benchmarks.rivals import kernel_with

_STEP, _FEWEST, _MOST = 24, 48, 720
_PILOT, _ROLLOUT = TrialSettings(seed=1), TrialSettings(seed=2)
"""The engine's own trials have other dice than these."""
_INTERVAL = 1.96


class Mean(NamedTuple):
    equity: float
    error: float


def near_takes(kernel: Kernel, chance: Random) -> Iterator[Game]:
    """A few trials have the last word, so that the choice does not favour the search."""
    for game in odd_games(chance):
        if abs(kernel.think(cube_at_depth(game, Depth(1))).taken - PASSED) <= 0.4:
            pilot = kernel.think(play_trials(game, FirstTurn.TAKEN, _PILOT, range(16)))
            if abs(statistics.mean(trial.equity for trial in pilot) - PASSED) <= 0.2:
                yield game


def rolled_out(kernel: Kernel, game: Game, first_turn: FirstTurn, noise: float) -> Mean:
    """Played to the end, until the standard error is `noise`."""
    equities: list[float] = []
    while True:
        numbers = range(len(equities), max(len(equities) + _STEP, _FEWEST))
        trials = kernel.think(play_trials(game, first_turn, _ROLLOUT, numbers))
        equities += (trial.equity for trial in trials)
        error = statistics.stdev(equities) / sqrt(len(equities))
        if error <= noise or len(equities) >= _MOST:
            return Mean(statistics.mean(equities), error)


def refuted_by(action: CubeAction, waiting: Mean, taken: Mean) -> float:
    """What the costlier of the two sides' choices loses, beyond the rollout's 95% interval."""
    doubled = min(taken, Mean(PASSED, 0))
    doubling = (waiting.equity - doubled.equity) * (1 if action.double else -1)
    taking = (taken.equity - PASSED) * (1 if action.take else -1)
    return max(
        doubling - _INTERVAL * sqrt(waiting.error**2 + doubled.error**2),
        taking - _INTERVAL * taken.error,
        0,
    )


def report(kernel: Kernel, level: str, rollouts: dict[Game, tuple[Mean, Mean]]) -> None:
    began = process_time()
    actions = {game: kernel.think(judge_cube(game, LEVELS[level])) for game in rollouts}
    seconds = (process_time() - began) / len(actions)
    gaps = [actions[game].taken - taken.equity for game, (_, taken) in rollouts.items()]
    refuted = {game: refuted_by(actions[game], *rollouts[game]) for game in rollouts}
    worst = max(refuted, key=refuted.__getitem__)
    mean, error = statistics.mean(gaps), statistics.stdev(gaps) / sqrt(len(gaps))
    print(f"  {level}, in {seconds:.2f} s each: a take is {mean:+.3f} off on average", end=" ")
    print(f"(standard error {error:.3f}), and {statistics.mean(map(abs, gaps)):.3f} in size")
    print(f"    {sum(cost > 0 for cost in refuted.values())} verdicts are refuted", end="")
    where = f", at worst by {refuted[worst]:.3f}: {format_position(worst.position)}"
    print(where if refuted[worst] else "", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="build.py bench takes", description=__doc__)
    parser.add_argument("--levels", nargs="*", choices=LEVELS, default=["expert", DEFAULT])
    parser.add_argument("--positions", type=int, default=50)
    parser.add_argument("--noise", type=float, default=0.025, help="the aim of a rollout")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--weights", type=Path, default=WEIGHTS / NETS[STANDARD.name])
    arguments = parser.parse_args()
    kernel = kernel_with(arguments.weights)
    rollouts = {
        game: (
            rolled_out(kernel, game, FirstTurn.NO_DOUBLE, arguments.noise),
            rolled_out(kernel, game, FirstTurn.TAKEN, arguments.noise),
        )
        for game in islice(near_takes(kernel, Random(arguments.seed)), arguments.positions)
    }
    noise = statistics.mean(taken.error for _, taken in rollouts.values())
    print(f"{len(rollouts)} positions. A take's rollout has a standard error of {noise:.3f}.")
    for level in arguments.levels:
        report(kernel, level, rollouts)


if __name__ == "__main__":
    main()
