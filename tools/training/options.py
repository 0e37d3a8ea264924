"""The options of many rolls at once: Python's side of options.c."""

from typing import NamedTuple

import numpy as np

from bgcore.rules.dice import FACES
from tools.training.devices import Array, device_of
from tools.training.records import BOARD_SIZE, OPTION, field
from tools.training.weights import SCOUT_UNITS

ROLL_SIZE = 4
# The doubles come first, since a GPU has to wait for the longest list.
EVERY_ROLL = np.array(
    [(die, die, 0, 0) for die in FACES]
    + [(high, low, 0, 0) for high in FACES for low in range(1, high)],
    np.uint8,
)
_NAMED = np.array([(die, die, 1, 0) for die in reversed(FACES)], np.uint8)


class Options(NamedTuple):
    rows: Array
    ends: Array
    """Where the options of each roll stop."""


def for_each(boards: Array, rolls: Array) -> Array:
    """The same rolls for every board."""
    device = device_of(boards)
    return device.xp.tile(device.put(rolls), (len(boards), 1))


def options_of(recipe: Array, boards: Array, rolls: Array) -> Options:
    """The scout's shortlists with their estimates. Each board has as many rolls as the others."""
    device = device_of(boards)
    options = _shortlists(recipe, boards, rolls)
    device.estimate(options.rows)
    (naming,) = device.xp.where(field(options.rows, OPTION, "names") > 0)
    if len(naming):
        played = field(options.rows, OPTION, "board")[naming]
        named = options_of(recipe, played, for_each(played, _NAMED))
        device.run("bg_name_doubles", len(naming), recipe, naming, *named, options.rows)
    return options


def _shortlists(recipe: Array, boards: Array, rolls: Array) -> Options:
    device, count, per_board = device_of(boards), len(rolls), len(rolls) // len(boards)
    counts, whole = device.empty(count, kind="int64"), device.empty(count)
    device.run("bg_count_plays", count, per_board, boards, rolls, counts, whole)
    ends = counts.cumsum(0)
    plays = int(ends[-1])
    results, roll_of = device.empty(plays, BOARD_SIZE), device.empty(plays, kind="int32")
    device.run("bg_list_plays", count, per_board, boards, rolls, ends, results, roll_of)

    unmoved = device.empty(len(boards), SCOUT_UNITS, kind="int16")
    promise, kept = device.empty(plays, kind="float32"), device.zeros(plays, kind="bool")
    device.run("bg_scout_boards", len(boards), boards, unmoved)
    device.run("bg_scout_plays", plays, per_board, boards, unmoved, results, roll_of, promise)
    device.run(
        "bg_shortlist", count, per_board, recipe, rolls, ends, results, promise, kept, counts
    )

    (chosen,) = device.xp.where(kept)
    rows = device.empty(len(chosen), OPTION.itemsize)
    device.run("bg_list_options", len(rows), chosen, results, roll_of, rolls, whole, rows)
    return Options(rows, counts.cumsum(0))
