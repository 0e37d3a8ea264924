"""Reads a typed figure, and says whether it will do."""

import re
from typing import Literal

from bgcore.errors import FormatError
from bgcore.language import _, plain_figure
from bgcore.learning.drills.questions import IN_PERCENT, THROWS, Drill
from bgcore.rules import BAR
from bgcore.rules.position import CHECKERS

Mark = Literal["right", "close", "wrong"]
CLOSE = 2
"""A percentage may be off by so many points."""
_ROUNDING = 0.5
_SLACK = 0.05
"""Half of the last digit that is shown, so that a mark agrees with the figures beside it."""


def read_figure(drill: Drill, typed: str) -> float:
    """Takes 25,5 % and %25 and 0.25 as percentages, and 11/36 as shots. Raises FormatError."""
    bare = "".join(typed.split())
    if drill in IN_PERCENT:
        number = _number(bare.strip("%"))
        if number is None or number > 100:
            raise FormatError("bad-figure", _("Type a percentage from 0 to 100."))
        return round(100 * number if number < 1 and "%" not in bare else number, 2)
    most = THROWS if drill == "shots" else BAR * CHECKERS
    number = _number(bare.removesuffix(f"/{THROWS}") if drill == "shots" else bare)
    if number is None or number > most or number % 1:
        raise FormatError("bad-figure", _("Type a whole number from 0 to {most}."), most=most)
    return number


def _number(text: str) -> float | None:
    plain = plain_figure(text)
    return float(plain) if re.fullmatch(r"\d+\.?\d*|\.\d+", plain) else None


def mark(drill: Drill, given: float | None, right: float) -> Mark:
    """None is no answer."""
    if given is None:
        return "wrong"
    if drill not in IN_PERCENT:
        return "right" if given == right else "wrong"
    off = abs(given - right) - _SLACK
    return "right" if off <= _ROUNDING else "close" if off <= CLOSE else "wrong"
