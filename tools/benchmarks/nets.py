"""Duplicate games between two bare nets, inside the kernel: ten times as quick as `duel`."""

import argparse
import ctypes
import random
from dataclasses import replace
from pathlib import Path

from bgcore.engine.calls import pack_position
from bgcore.engine.nets import NETS
from bgcore.engine.stakes import unit
from bgcore.rules import OFF, VARIANTS, Position, Variant
from bgcore.rules.position import CHECKERS
from tools.benchmarks.duel import interval
from tools.training.devices import new_kernel, pointer
from tools.training.recipe import Recipe
from tools.training.records import BOARD_SIZE, packed


class Net:
    def __init__(self, weights: Path, recipe: Recipe) -> None:
        kernel = new_kernel()
        kernel.load(weights.read_bytes())
        self.library, self.recipe = kernel.library, packed(recipe)
        self.library.bg_equity.restype = ctypes.c_float

    def turn(self, board: bytes, dice: list[int]) -> tuple[bytes, int]:
        """The board for whoever rolls next, and 1 if that is the same side, or else -1."""
        moved = ctypes.create_string_buffer(board, BOARD_SIZE)
        side = self.library.bg_turn(pointer(self.recipe), moved, *dice)
        return moved.raw, side

    def equity(self, board: bytes, plies: int = 0) -> float:
        return float(self.library.bg_equity(pointer(self.recipe), board, plies))


def play(variant: Variant, seats: dict[int, Net], judge: Net, seed: int) -> float:
    """The points of side 1, which rolls first, less its luck and plus that of side -1."""
    chance, board, side, luck = random.Random(seed), pack_position(Position.start(variant)), 1, 0.0
    while board[BOARD_SIZE // 2 + OFF] < CHECKERS:
        dice = [chance.randint(1, 6), chance.randint(1, 6)]
        best, same = judge.turn(board, dice)
        luck += side * (same * judge.equity(best) - judge.equity(board, 1))
        board, same = seats[side].turn(board, dice)
        side *= same
    return unit(variant) * (side * judge.equity(board) - luck)


def main() -> None:
    parser = argparse.ArgumentParser(prog="build.py bench nets", description=__doc__)
    parser.add_argument("weights", type=Path, nargs=2)
    parser.add_argument("--variant", choices=VARIANTS, default="standard")
    parser.add_argument("--pairs", type=int, default=2000)
    arguments = parser.parse_args()
    variant = VARIANTS[arguments.variant]
    recipe = Recipe(NETS[variant.name].removesuffix(".bin"), shortlist=3, margin=2)
    first, second = (
        Net(file, replace(recipe, shortlist=8, margin=8)) for file in arguments.weights
    )
    judge = Net(arguments.weights[0], recipe)
    gains = [
        (
            play(variant, {1: first, -1: second}, judge, pair)
            - play(variant, {1: second, -1: first}, judge, pair)
        )
        / 2
        for pair in range(arguments.pairs)
    ]
    print(f"The first gains {interval(gains)} points a game, less luck (95% interval)")


if __name__ == "__main__":
    main()
