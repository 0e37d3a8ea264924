"""Plays many games side by side, and labels their positions: Python's side of selfplay.c."""

import random
import time
from dataclasses import replace
from typing import NamedTuple

from tools.training.devices import Array, Device, device_named, device_of, processor
from tools.training.options import EVERY_ROLL, ROLL_SIZE, for_each, options_of
from tools.training.recipe import Recipe
from tools.training.records import (
    BOARD_SIZE,
    CONTESTS,
    ESTIMATE_SIZE,
    LABEL,
    OPTION,
    field,
    packed,
)
from tools.training.solution import Solution, solved_table
from tools.training.starts import starts
from tools.training.weights import Layers

_MOST_STARTS = 1024
_STAGGER = 150
"""The first games begin at different times within this many turns, or all would keep in step."""


class Round(NamedTuple):
    pairs: Array
    contests: Array
    games: int
    seconds: float


class Tables:
    """The games in progress, which go on from one round to the next."""

    def __init__(self, recipe: Recipe, device: Device) -> None:
        self.recipe, self.device, self.chance = recipe, device, random.Random()
        # A wide shortlist holds the plays that may be chosen, or be the chosen one's rival.
        wide = replace(recipe, shortlist=8, margin=6, acey_deucey_shortlist=4, named_shortlist=4)
        self.numbers = device.put(packed(wide))
        self.count = recipe.round_turns // recipe.round_length
        self.now = device.zeros(self.count, 2, LABEL.itemsize)
        self.dealt = min(max(2 * self.count, recipe.round_turns // recipe.longest), _MOST_STARTS)
        self.hunted = device.zeros(0, BOARD_SIZE)
        self._deal()
        played, stagger = self.now[:, 0], min(_STAGGER, recipe.longest)
        field(played, LABEL, "board")[:] = self.starts[device.draw(len(self.starts), self.count)]
        field(played, LABEL, "age")[:] = recipe.longest - device.draw(stagger, self.count)
        for _ in range(stagger):
            self._turn()

    def play(self) -> tuple[Array, Array]:
        """The positions of a round, by turn, game, and played or rival; and its contests."""
        self._deal()
        turns, contests = zip(*(self._turn() for _ in range(self.recipe.round_length)), strict=True)
        return self.device.xp.stack(turns), self.device.xp.concatenate(contests)

    def _deal(self) -> None:
        dealt = starts(self.recipe, self.dealt - len(self.hunted), self.chance)
        self.starts = self.device.xp.concatenate([self.device.put(dealt), self.hunted])

    def hunt(self, turns: Array) -> None:
        """Some of the next games start where the net and its search disagreed most in a game."""
        played, count = turns[:, :, 0], int(self.recipe.hunted * self.dealt)
        missed = abs(field(played, LABEL, "residual"))
        games = (-self.device.xp.amax(missed, axis=0)).argsort()[:count]
        self.hunted = field(played, LABEL, "board")[missed.argmax(axis=0)[games], games]

    def _turn(self) -> tuple[Array, Array]:
        device, count, before = self.device, self.count, self.now
        rolls, kinds = device.empty(count, ROLL_SIZE), device.empty(count)
        device.run("bg_throw", count, self.numbers, self._seed(), before, rolls, kinds)
        options = options_of(self.numbers, field(before[:, 0], LABEL, "board"), rolls)
        self.now, contests = device.zeros(*before.shape), device.zeros(count, CONTESTS.itemsize)
        choices = self._seed(), kinds, *options, self.starts, len(self.starts)
        device.run("bg_play", count, self.numbers, *choices, before, self.now, contests)
        return before, contests[field(contests, CONTESTS, "count") > 0]

    def _seed(self) -> int:
        return self.chance.getrandbits(62)


_tables: dict[tuple[str, Recipe], Tables] = {}


def play(recipe: Recipe, device_name: str, large: Layers, scout: Layers) -> Round:
    """A worker's job: one round with these nets."""
    began, device = time.thread_time(), device_named(device_name)
    device.load(large, scout)
    if (device_name, recipe) not in _tables:
        if recipe.solved:
            Solution(processor().kernel.library, solved_table())
        _tables[device_name, recipe] = Tables(recipe, device)
    turns, contests = _tables[device_name, recipe].play()
    numbers = device.put(packed(recipe))
    bare = label(recipe, turns)
    _tables[device_name, recipe].hunt(turns)
    device.run("bg_add_traces", turns.shape[1], numbers, len(turns), bare, turns)
    pairs = _paired(turns.reshape(-1, 2, LABEL.itemsize))
    # Fetching a number also waits until a GPU has written all the rest.
    games = int((field(turns[:, :, 0], LABEL, "age") == 0).sum())
    return Round(pairs, contests, games, time.thread_time() - began)


def label(recipe: Recipe, turns: Array) -> Array:
    """Labels each played position and rival by one ply, and gives the bare net's estimates."""
    device = device_of(turns)
    numbers = device.put(packed(recipe))
    wanted = field(turns, LABEL, "is_rival") > 0
    wanted[..., 0] = True
    (places,) = device.xp.where(wanted.ravel())
    labels = turns.reshape(-1, LABEL.itemsize)
    estimates = device.empty(len(labels), ESTIMATE_SIZE)
    for first in range(0, len(places), device.at_once):
        some = places[first : first + device.at_once]
        bare = device.empty(len(some), OPTION.itemsize)
        boards = field(bare, OPTION, "board")[:] = field(labels, LABEL, "board")[some]
        device.estimate(bare)
        estimates[some] = field(bare, OPTION, "estimate")
        if recipe.solved:
            device.run("bg_label_exactly", len(some), numbers, some, bare, labels)
        elif recipe.in_steps:
            rolls = for_each(boards, EVERY_ROLL)
            options = options_of(numbers, boards, rolls)
            device.run("bg_label", len(some), numbers, rolls, *options, some, bare, labels)
        else:
            device.run("bg_label_by_search", len(some), numbers, some, bare, labels)
    return estimates


def _paired(turns: Array) -> Array:
    """Labels without a rival are paired with one another."""
    rivalled = field(turns[:, 1], LABEL, "is_rival") > 0
    alone = turns[:, 0][~rivalled]
    pairs = alone[len(alone) % 2 :].reshape(-1, 2, LABEL.itemsize)
    return device_of(turns).xp.concatenate([turns[rivalled], pairs])
