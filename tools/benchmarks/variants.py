"""What `expert` loses a decision, and how long `world-class` thinks, in each rule set."""

import argparse
import random
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import islice
from math import ceil
from pathlib import Path
from typing import NamedTuple

from bgcore.analysis.advice import has_decision
from bgcore.analysis.rollouts.rollout import roll_on, start_rollout
from bgcore.cli.duels.duplicate import Mean
from bgcore.engine.calls import Kernel
from bgcore.engine.levels import LEVELS
from bgcore.engine.nets import NETS
from bgcore.engine.player import decide
from bgcore.engine.wasm_kernel import WEIGHTS, WasmKernel
from bgcore.formats import format_action
from bgcore.rules import VARIANTS, Action, Game, Phase, Roll, Settings
from tools import compiler
from tools.benchmarks.games import expert_games
from tools.benchmarks.rivals import kernel_with

_GAMES, _DECISIONS = 5, 20
"""One job draws this many decisions from this many games."""


class Sample(NamedTuple):
    results: list[int]
    losses: list[float]
    milliseconds: list[float]
    named: int


def choice(kernel: Kernel, game: Game, level: str) -> Action:
    action = kernel.think(decide(game, LEVELS[level]))
    assert action
    return action


def own_games(kernel: Kernel, settings: Settings, seed: int) -> tuple[list[Game], list[int]]:
    """Decisions drawn evenly from all those of its games, and the results of the games."""
    chance = random.Random(seed)
    logs = list(islice(expert_games(kernel, settings, chance), _GAMES))
    moments = [e.before for log in logs for e in log.entries if not isinstance(e.action, Roll)]
    results = [result.points for log in logs if (result := log.game.result)]
    chance.shuffle(moments)
    decisions = filter(has_decision, moments)
    return [next(decisions) for _ in range(_DECISIONS)], results


def loss(kernel: Kernel, game: Game, trials: int) -> float:
    """By how much the choice of `world-class` rolls out better.

    Noise is left in, sign and all: taking the best of several rollouts would count it as loss.
    """
    choices = [format_action(choice(kernel, game, level)) for level in ("expert", "world-class")]
    rollout = start_rollout(game, choices)
    if len(rollout.lines) == 1:
        return 0
    ours, better = kernel.think(roll_on(rollout, trials)).estimates
    return better.equity - ours.equity


@cache
def _timed_kernel(weights: Path) -> Kernel:
    """One for all jobs of a process, since a new kernel has to fill its bear-off table."""
    kernel = WasmKernel(compiler.wasm())
    kernel.load(weights.read_bytes())
    return kernel


def milliseconds(weights: Path, decisions: list[Game]) -> list[float]:
    """Processor time as WebAssembly, with Python's work included."""
    kernel, times = _timed_kernel(weights), []
    for game in decisions:
        began = time.process_time()
        choice(kernel, game, "world-class")
        times.append(1000 * (time.process_time() - began))
    return times


def sample(name: str, weights: Path, trials: int, seed: int) -> Sample:
    kernel = kernel_with(weights)
    decisions, results = own_games(kernel, Settings(VARIANTS[name], cube=False), seed)
    losses = [loss(kernel, game, trials) for game in decisions if trials]
    named = sum(game.phase is Phase.CHOOSE for game in decisions)
    return Sample(results, losses, milliseconds(weights, decisions), named)


def main() -> None:
    parser = argparse.ArgumentParser(prog="build.py bench variants", description=__doc__)
    parser.add_argument("--variants", nargs="*", choices=VARIANTS, default=list(VARIANTS))
    parser.add_argument("--decisions", type=int, default=500)
    parser.add_argument("--trials", type=int, default=72, help="of each choice; 0 for no rollouts")
    parser.add_argument("--weights", type=Path, help="in place of the released net")
    arguments = parser.parse_args()
    for name in arguments.variants:
        weights = arguments.weights or WEIGHTS / NETS[name]
        seeds = range(ceil(arguments.decisions / _DECISIONS))
        with ProcessPoolExecutor() as executor:
            samples = list(executor.map(partial(sample, name, weights, arguments.trials), seeds))
        times = [each for one in samples for each in one.milliseconds]
        named = sum(one.named for one in samples)
        print(f"{name}: {len(times)} decisions, {named} of them a double to name")
        print(
            f"  world-class takes {statistics.mean(times):.0f} ms, and at the 99th percentile "
            f"{statistics.quantiles(times, n=100, method='inclusive')[98]:.0f} ms",
            flush=True,
        )
        if arguments.trials:
            result = statistics.mean(each for one in samples for each in one.results)
            shares = [1000 * each / result for one in samples for each in one.losses]
            print(f"  a game ends for {result:.2f} points; expert loses, in thousandths of that,")
            print(f"  {Mean.of(shares)} a decision (95% interval)", flush=True)


if __name__ == "__main__":
    main()
