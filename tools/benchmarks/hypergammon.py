"""Each level's PR in Hypergammon for money, against the exact solution."""

import argparse
import random
import statistics
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from bgcore.engine.calls import Kernel
from bgcore.engine.levels import LEVELS, Level
from bgcore.engine.nets import NETS
from bgcore.engine.player import decide
from bgcore.engine.verdict import PASSED
from bgcore.engine.wasm_kernel import WEIGHTS
from bgcore.rules import Double, Game, Move, Pass, Phase, Roll, Settings, Take, apply, plays
from bgcore.rules.variant import HYPERGAMMON
from tools.benchmarks.rivals import kernel_with
from tools.training.devices import new_kernel
from tools.training.solution import CENTRED, OWNED, UNAVAILABLE, Solution, solved_table

_NOTHING_AT_STAKE = 0.001
_FAR_FROM_DOUBLING = 0.2

Losses = dict[object, float]
"""What each choice of a decision loses: by the position after a play, or a cube action's type."""


def _holding(game: Game, player: int) -> int:
    owner = game.cube.owner
    return CENTRED if owner is None else OWNED if owner == player else UNAVAILABLE


def _losses(solution: Solution, game: Game) -> Losses:
    equities: dict[object, float] = {}
    if game.dice:
        for play in plays(game.position, game.dice):
            after = solution[play.position.flipped()]
            equities[play.position] = -after["best"][_holding(game, 1 - game.turn)]
    elif (holding := _holding(game, game.turn)) != UNAVAILABLE:
        no_double = solution[game.position]["no_double"]
        taken = 2 * no_double[UNAVAILABLE]
        equities = {type(None): no_double[holding], Double: min(taken, PASSED)}
        if game.phase is Phase.DOUBLED:
            equities = {Take: -taken, Pass: -PASSED}
    return {choice: float(max(equities.values()) - equity) for choice, equity in equities.items()}


def decisions(solution: Solution, chance: random.Random) -> Iterator[tuple[Game, Losses]]:
    """Of perfect games. Forced and pointless choices do not count, nor doubles that are far off."""
    game = start = Game.start(Settings(HYPERGAMMON))
    while True:
        losses = {} if game.phase is Phase.OPENING else _losses(solution, game)
        best, worst = (
            min(losses, key=losses.__getitem__, default=None),
            max(losses.values(), default=0),
        )
        obvious = best is type(None) and worst > _FAR_FROM_DOUBLING
        if worst > _NOTHING_AT_STAKE and not obvious:
            yield game, losses
        if game.dice:
            steps = (p.steps for p in plays(game.position, game.dice) if p.position == best)
            game = apply(game, Move.of(next(steps, ())))
        elif best in (Double, Take, Pass):
            game = apply(game, best())
        else:
            game = apply(game, Roll((chance.randint(1, 6), chance.randint(1, 6))))
        game = start if game.result else game


def lost(kernel: Kernel, level: Level, game: Game, losses: Losses) -> float:
    action = kernel.think(decide(game, level))
    if not isinstance(action, Move):
        return losses[type(action)]
    after = apply(game, action)
    return losses[after.position if after.turn == game.turn else after.position.flipped()]


def main() -> None:
    parser = argparse.ArgumentParser(prog="build.py bench hypergammon", description=__doc__)
    parser.add_argument("--levels", nargs="*", choices=LEVELS, default=list(LEVELS))
    parser.add_argument("--decisions", type=int, default=5000)
    parser.add_argument("--weights", type=Path, default=WEIGHTS / NETS[HYPERGAMMON.name])
    arguments = parser.parse_args()
    solution, kernel = (
        Solution(new_kernel().library, solved_table()),
        kernel_with(arguments.weights),
    )
    cases = list(islice(decisions(solution, random.Random(1)), arguments.decisions))
    print(f"PR ± its standard error, over {len(cases)} decisions")
    for name in arguments.levels:
        ratings = [500 * lost(kernel, LEVELS[name], *case) for case in cases]
        error = statistics.stdev(ratings) / len(ratings) ** 0.5
        print(f"  {name:<14}{statistics.mean(ratings):.2f} ± {error:.2f}", flush=True)


if __name__ == "__main__":
    main()
