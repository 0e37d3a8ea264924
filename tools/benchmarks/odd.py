"""Winning chances in positions that only the editor makes, beside those of a rollout."""

import argparse
import statistics
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from math import sqrt
from pathlib import Path
from random import Random

from bgcore.engine.calls import Depth, Kernel, Query, judge
from bgcore.engine.cube_action import judge_cube
from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.engine.nets import NETS
from bgcore.engine.stakes import stakes_for
from bgcore.engine.wasm_kernel import WEIGHTS
from bgcore.errors import ImpossiblePositionError
from bgcore.formats import format_position, parse_position
from bgcore.rules import BAR, OFF, Game, Position
from bgcore.rules.variant import STANDARD
from tools.benchmarks.rivals import kernel_with

_STEP = 24


def _edited(side: Counter[int], chance: Random) -> Counter[int]:
    """One thing that a playful person does to a side. The trainer deals its starts otherwise."""
    places, target = sorted(side), chance.randint(1, BAR)
    source, shift = chance.choice(places), chance.randint(-12, 12)
    moves = chance.choice(
        [
            {source: target},
            dict.fromkeys(chance.sample(places, (len(places) + 1) // 2), target),
            dict.fromkeys(places, source),
            {place: min(max(place + shift, 1), BAR) for place in places},
            {place: max(BAR - place, 1) for place in places},
            {source: OFF} if len(places) > 1 else {},
            {},
        ]
    )
    checkers = [moves.get(place, place) for place in side.elements()]
    if not moves:
        # Pairs are laid out in a row.
        for index in range(min(chance.randint(4, 14), len(checkers))):
            checkers[index] = min(target + index // 2, BAR)
    return Counter(place for place in checkers if place != OFF)


def odd_games(chance: Random) -> Iterator[Game]:
    """The set-up after a few edits, with contact. In a fifth, both sides look the same."""
    seen = {Position.start(STANDARD)}
    while True:
        sides = [Counter(dict(STANDARD.start)) for _ in range(2)]
        for _ in range(chance.randint(2, 6)):
            which = chance.randrange(2)
            sides[which] = _edited(sides[which], chance)
        with suppress(ImpossiblePositionError):
            position = Position.of(STANDARD, sides[0], sides[chance.random() < 0.8])
            if position.contact and position not in seen:
                seen.add(position)
                yield parse_position(format_position(position))


def rolled_out(kernel: Kernel, game: Game, noise: float) -> list[float]:
    """Each trial's winning chance, played to the end without the cube.

    Trials go on until their standard error is `noise`, or the worst gap would be the rollout's own.
    """
    stakes = stakes_for(parse_position(format_position(game.position) + ":cube=off"), 0)
    wins: list[float] = []
    while not wins or _standard_error(wins) > noise:
        trials = judge([game.position] * _STEP, stakes, Depth(0), Query.TRIAL, 1000 + len(wins))
        wins += (verdict.chances.win for verdict in kernel.think(trials))
    return wins


def _standard_error(values: list[float]) -> float:
    return statistics.stdev(values) / sqrt(len(values))


def main() -> None:
    parser = argparse.ArgumentParser(prog="build.py bench odd", description=__doc__)
    parser.add_argument("--levels", nargs="*", choices=LEVELS, default=["expert", DEFAULT])
    parser.add_argument("--positions", type=int, default=500)
    parser.add_argument("--noise", type=float, default=0.02, help="the most of a rollout")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--weights", type=Path, default=WEIGHTS / NETS[STANDARD.name])
    arguments = parser.parse_args()
    kernel = kernel_with(arguments.weights)
    games = list(islice(odd_games(Random(arguments.seed)), arguments.positions))
    trials = [rolled_out(kernel, game, arguments.noise) for game in games]
    noise = statistics.mean(map(_standard_error, trials))
    print(f"{len(games)} positions. A rollout's standard error is {noise:.3f} on average.")
    for name in arguments.levels:
        wins = (kernel.think(judge_cube(game, LEVELS[name])).chances.win for game in games)
        errors = [abs(win - statistics.mean(each)) for win, each in zip(wins, trials, strict=True)]
        worst = format_position(games[errors.index(max(errors))].position)
        print(f"  {name:<14}{statistics.mean(errors):.3f} off, at worst {max(errors):.3f}: {worst}")


if __name__ == "__main__":
    main()
