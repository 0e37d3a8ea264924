"""Duplicate games between two bare nets, in the kernel: far quicker than `bgcore duel`."""

import argparse
import ctypes
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from random import Random

from bgcore.cli.duels.duplicate import Mean
from bgcore.engine.calls import pack_position
from bgcore.engine.nets import NETS
from bgcore.engine.stakes import unit
from bgcore.rules import OFF, VARIANTS, Position
from tools.training.devices import new_kernel, pointer
from tools.training.recipe import Recipe
from tools.training.records import BOARD_SIZE, packed
from tools.training.starts import back_game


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


def play(start: Position, seats: dict[int, Net], judge: Net, seed: int) -> float:
    """The points of side 1, which rolls first, less its luck and plus that of side -1."""
    variant, chance, board, side, luck = start.variant, Random(seed), pack_position(start), 1, 0.0
    while board[BOARD_SIZE // 2 + OFF] < variant.checkers:
        dice = [chance.randint(1, 6), chance.randint(1, 6)]
        best, same = judge.turn(board, dice)
        luck += side * (same * judge.equity(best) - judge.equity(board, 1))
        board, same = seats[side].turn(board, dice)
        side *= same
    return unit(variant) * (side * judge.equity(board) - luck)


@cache
def _seated(files: tuple[Path, Path], variant: str) -> tuple[Net, Net, Net]:
    """The two players, and the judge of their luck."""
    quick = Recipe(NETS[variant].removesuffix(".bin"), shortlist=3, margin=2)
    thorough = replace(quick, shortlist=8, margin=8)
    return Net(files[0], thorough), Net(files[1], thorough), Net(files[0], quick)


def play_pair(files: tuple[Path, Path], variant: str, dealt: bool, pair: int) -> float:
    """What the first net gains a game."""
    first, second, judge = _seated(files, variant)
    start = Position.start(VARIANTS[variant])
    if dealt:
        start = Position.of(start.variant, *back_game(Random(f"deal {pair}")))
    won = play(start, {1: first, -1: second}, judge, pair)
    lost = play(start, {1: second, -1: first}, judge, pair)
    return (won - lost) / 2


def main() -> None:
    parser = argparse.ArgumentParser(prog="build.py bench nets", description=__doc__)
    parser.add_argument("weights", type=Path, nargs=2)
    parser.add_argument("--variant", choices=VARIANTS, default="standard")
    parser.add_argument("--pairs", type=int, default=2000)
    parser.add_argument("--back-games", action="store_true", help="start from dealt back games")
    arguments = parser.parse_args()
    job = partial(play_pair, tuple(arguments.weights), arguments.variant, arguments.back_games)
    with ProcessPoolExecutor() as executor:
        gains = list(executor.map(job, range(arguments.pairs)))
    print(f"The first gains {Mean.of(gains)} points a game, less luck (95% interval)")


if __name__ == "__main__":
    main()
