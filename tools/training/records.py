"""The C structures of self-play. An array of them is bytes, since a GPU has no other records."""

import struct
from typing import Any

import numpy as np

from tools.training.devices import Array, device_of
from tools.training.recipe import Recipe

OUTCOMES, HOLDINGS, CONTEST = 6, 4, 12
BOARD_SIZE, ESTIMATE_SIZE = 64, 48
_LEVELS, _CUBELESS = 6, 8

Record = np.dtype[np.void]


def _record(**fields: Any) -> Record:
    size = np.dtype(list(fields.items())).itemsize
    return np.dtype([*fields.items(), ("padding", "u1", -size % 16)])


OPTION = _record(board=("u1", BOARD_SIZE), estimate=("u1", ESTIMATE_SIZE), again="u1", names="u1")
LABEL = _record(
    board=("u1", BOARD_SIZE),
    chances=("f4", OUTCOMES),
    gap=("f4", HOLDINGS),
    premium=("f4", HOLDINGS),
    residual="f4",
    possible="i4",
    is_rival="i4",
    age="i4",
    again="i4",
)
CONTESTS = _record(results=("u1", CONTEST * BOARD_SIZE), equity=("f4", CONTEST), count="i4")


def field(rows: Array, record: Record, name: str) -> Array:
    """A view of one field in every row. A single number has no axis of its own."""
    assert record.fields
    kind, offset = record.fields[name][:2]
    number = getattr(device_of(rows).xp, kind.base.name)
    values = rows[..., offset : offset + kind.itemsize].view(number)
    return values if kind.shape else values[..., 0]


def packed(recipe: Recipe) -> Array:
    """The Recipe of options.h, which begins with a Search for money."""
    gains = [points * 2**level for level in range(_LEVELS) for points in recipe.points]
    cube = 0 if recipe.variants[0].pays_by_checker else -1
    search = _CUBELESS, recipe.shortlist, recipe.margin, 0, 0, *gains, *gains, cube, cube
    shortlists = recipe.acey_deucey_shortlist, recipe.named_shortlist
    shares = recipe.trace, recipe.noise, recipe.blunders, recipe.contests, recipe.races
    return np.array(
        bytearray(struct.pack("<2IfIf36f2i3I5f", *search, *shortlists, recipe.longest, *shares))
    )
