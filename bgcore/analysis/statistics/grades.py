"""A PR in the words that players have for it."""

from bisect import bisect_right
from typing import NamedTuple

from bgcore.analysis.review.match_review import Totals
from bgcore.analysis.statistics.rating import FEWEST_DECISIONS
from bgcore.language import N_

GRADES = (
    N_("World champion level"),
    N_("World-class level"),
    N_("Expert level"),
    N_("Advanced level"),
    N_("Intermediate level"),
    N_("Casual level"),
    N_("Beginner level"),
)
"""Each says "level", since the bare words are the names of the opponents."""
_LIMITS = 2.5, 5, 7.5, 12.5, 17.5, 22.5
"""As eXtreme Gammon has them."""


class Grade(NamedTuple):
    name: str
    height: int
    """From 1 for a beginner to `len(GRADES)`."""


def grade(totals: Totals) -> Grade | None:
    """None where too little was decided."""
    if totals.pr is None or totals.decisions < FEWEST_DECISIONS:
        return None
    index = bisect_right(_LIMITS, totals.pr)
    return Grade(GRADES[index], len(GRADES) - index)
