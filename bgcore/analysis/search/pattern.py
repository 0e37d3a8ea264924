"""A pattern of checkers, `MOVER:OPPONENT`: at least so many on a place, or with `x0` none."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from bgcore.errors import FormatError, excerpt
from bgcore.formats.notation import place_name
from bgcore.formats.positions.text import parse_side
from bgcore.language import _
from bgcore.rules.position import CHECKERS, side_of


class Pattern(NamedTuple):
    """Each side's counts by its own places. A place that is not listed may hold anything."""

    mover: Mapping[int, int] = {}
    opponent: Mapping[int, int] = {}


def parse_pattern(text: str) -> Pattern:
    """Spaces may stand for commas. Raises a BackgammonError."""
    sides = re.sub(r"\s*([x×])\s*", r"\1", text.lower()).split(":")
    if len(sides) > 2:
        raise FormatError(
            "bad-pattern",
            _("“{text}” is not a pattern. Write the two sides like 20x2:6x0."),
            text=excerpt(text),
        )
    counts = [parse_side(",".join(side.split()))[0] for side in sides]
    for side in counts:
        side_of(side, CHECKERS)
    return Pattern(*map(dict, counts))


def format_pattern(pattern: Pattern) -> str:
    """Empty for the pattern that every position fits."""

    def item(place: int, count: int) -> str:
        return place_name(place) + ("" if count == 1 else f"x{count}")

    sides = [",".join(item(*each) for each in sorted(s.items(), reverse=True)) for s in pattern]
    return ":".join(sides) if any(sides) else ""
