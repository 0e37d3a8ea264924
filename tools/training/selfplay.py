"""Python's side of selfplay.c."""

import ctypes
import time
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tools import compiler
from tools.native import NativeKernel
from tools.training.recipe import Recipe
from tools.training.starts import starts

Array = NDArray[Any]

INPUTS, PLAIN_INPUTS, OUTCOMES, HOLDINGS, CONTEST = 328, 208, 6, 4, 12
BOARD_SIZE = 64
BOARD = ("u1", (BOARD_SIZE,))
LABEL = np.dtype(
    [
        ("board", *BOARD),
        ("chances", "f4", OUTCOMES),
        ("gap", "f4", HOLDINGS),
        ("premium", "f4", HOLDINGS),
        ("residual", "f4"),
        ("possible", "u4"),
        ("is_rival", "u4"),
        ("pad", "u4", 3),
    ]
)
CONTESTS = np.dtype(
    [
        ("results", "u1", (CONTEST, BOARD_SIZE)),
        ("equity", "f4", CONTEST),
        ("count", "u4"),
        ("pad", "u4", 3),
    ]
)
_RECIPE = np.dtype("u8, u4, 5f4, 3f4, u4")


class Games(NamedTuple):
    pairs: Array
    contests: Array
    played: int
    seconds: float


def new_kernel() -> NativeKernel:
    return NativeKernel(compiler.native(*sorted(Path(__file__).parent.glob("*.c"))))


kernel = cache(new_kernel)


def packed(recipe: Recipe, seed: int) -> Array:
    shares = recipe.margin, recipe.trace, recipe.noise, recipe.blunders, recipe.contests
    return np.array([(seed, recipe.shortlist, shares, recipe.points, 0)], _RECIPE)


def play(recipe: Recipe, weights: bytes, seed: int, room: int) -> Games:
    """Plays games until there are nearly `room` turns, and gives their labels in pairs."""
    began = time.process_time()
    kernel().load(weights)
    chance = np.random.default_rng(seed)
    boards = starts(recipe.variants, room // 40, recipe.odd_starts, chance)
    labels, contests = np.zeros((room, 2), LABEL), np.empty(room, CONTESTS)
    counts = np.zeros(3, "i4")
    numbers = packed(recipe, int(chance.integers(2**63)))
    outputs = map(pointer, (labels, contests, counts))
    kernel().library.bg_self_play(pointer(numbers), pointer(boards), len(boards), room, *outputs)
    pairs = _filled(labels[: counts[0]])
    return Games(pairs, contests[: counts[1]], int(counts[2]), time.process_time() - began)


def _filled(pairs: Array) -> Array:
    """Labels without a rival are paired with one another."""
    rivalled = pairs["is_rival"][:, 1] > 0
    alone = pairs[~rivalled, 0]
    return np.concatenate([pairs[rivalled], alone[len(alone) % 2 :].reshape(-1, 2)])


def encode(boards: Array, width: int) -> Array:
    boards = np.ascontiguousarray(boards).reshape(-1, BOARD_SIZE)
    rows = np.empty((len(boards), width), np.float32)
    kernel().library.bg_encode(pointer(boards), len(boards), width, pointer(rows))
    return rows


def pointer(array: Array) -> ctypes.c_void_p:
    return ctypes.c_void_p(array.ctypes.data)
