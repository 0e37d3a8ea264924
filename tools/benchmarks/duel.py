"""Duplicate games without the cube: each pair has the same dice, with the sides swapped."""

import argparse
import statistics
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from bgcore.analysis.judging.luck import luck_of
from bgcore.engine.calls import Kernel
from bgcore.engine.nets import NETS
from bgcore.engine.wasm_kernel import WEIGHTS
from bgcore.rules import VARIANTS, Game, Phase, Roll, Settings, apply
from bgcore.rules.dice import throw
from tools.benchmarks.rivals import HELP, Rival, kernel_with, rival


def play(
    settings: Settings, seats: tuple[Rival, Rival], seed: str, judge: Kernel
) -> tuple[int, float]:
    """Player 0's points, and its luck less the other's."""
    game, rolls, luck = Game.start(settings), 0, 0.0
    while game.result is None:
        if game.phase not in (Phase.OPENING, Phase.ROLL):
            action = seats[game.decider](game)
            assert action
            game = apply(game, action)
            continue
        dice, rolls = throw(seed, rolls), rolls + 1
        before, game = game, apply(game, Roll(dice))
        # Both sides get the same opening throw, so its luck cancels by itself.
        if before.phase is Phase.ROLL:
            luck += judge.think(luck_of(before, dice)).luck * (-1 if game.turn else 1)
    return game.result.points * (-1 if game.result.winner else 1), luck


class MatchUp(NamedTuple):
    variant: str
    first: str
    second: str


@cache
def _seated(match_up: MatchUp) -> tuple[Rival, Rival, Kernel]:
    variant = VARIANTS[match_up.variant]
    judge = kernel_with(WEIGHTS / NETS[variant.name])
    return rival(match_up.first, variant), rival(match_up.second, variant), judge


def play_pair(match_up: MatchUp, pair: int) -> tuple[float, float, int]:
    """The first side's points a game, the same less luck, and its wins."""
    first, second, judge = _seated(match_up)
    settings = Settings(VARIANTS[match_up.variant], cube=False)
    won, luck = play(settings, (first, second), f"duel {pair}", judge)
    lost, their_luck = play(settings, (second, first), f"duel {pair}", judge)
    return (won - lost) / 2, (won - lost - luck + their_luck) / 2, (won > 0) + (lost < 0)


def interval(values: Sequence[float]) -> str:
    return (
        f"{statistics.mean(values):+.3f} ± "
        f"{1.96 * statistics.stdev(values) / len(values) ** 0.5:.3f}"
    )


def report(match_up: MatchUp, count: int) -> None:
    with ProcessPoolExecutor() as executor:
        pairs = executor.map(partial(play_pair, match_up), range(count))
        points, skill, wins = zip(*pairs, strict=True)
    print(
        f"{match_up.first} against {match_up.second}, {match_up.variant}: "
        f"wins {sum(wins)} of {2 * count}\n"
        f"  points a game {interval(points)}; less luck {interval(skill)} (95% intervals)",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="build.py bench duel", description=__doc__)
    parser.add_argument("first", help=HELP)
    parser.add_argument("others", nargs="+", help="each plays the one before it")
    parser.add_argument("--variant", choices=VARIANTS, default="standard")
    parser.add_argument("--pairs", type=int, default=200)
    arguments = parser.parse_args()
    for first, second in pairwise([arguments.first, *arguments.others]):
        report(MatchUp(arguments.variant, first, second), arguments.pairs)


if __name__ == "__main__":
    main()
