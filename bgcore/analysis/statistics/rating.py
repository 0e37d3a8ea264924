"""A PR over several matches, and how far chance may have moved it."""

from math import sqrt

from bgcore.analysis.review.match_review import PR_SCALE

FEWEST_DECISIONS = 10
"""With fewer, the PR of a game or a match is neither shown nor graded."""
_NARROW = 2.5
"""An interval up to this says something even about a PR near zero."""
_NORMAL_95 = 1.96
_UNSEEN = 0.15
"""Every interval allows for one blunder of this size, which a small sample may have missed."""


class Rating:
    """Adds up one match at a time. PR is over all decisions, not a mean of matches."""

    __slots__ = ("_counts", "_losses", "_products", "decisions", "loss", "matches", "squares")

    def __init__(self) -> None:
        self.matches = self.decisions = self._counts = 0
        self.loss = self.squares = self._losses = self._products = 0.0

    def add(self, decisions: int, loss: float, squares: float) -> None:
        """`squares` is the sum of the squares of the single losses."""
        self.matches += 1
        self.decisions += decisions
        self.loss += loss
        self.squares += squares
        self._counts += decisions * decisions
        self._losses += loss * loss
        self._products += decisions * loss

    @property
    def pr(self) -> float | None:
        return PR_SCALE * self.loss / self.decisions if self.decisions else None

    @property
    def is_telling(self) -> bool:
        """Whether the PR rests on enough to be shown: chance must be smaller than the figure."""
        is_narrow = (self.interval or 0) <= max(self.pr or 0, _NARROW)
        return self.decisions >= FEWEST_DECISIONS and is_narrow

    @property
    def interval(self) -> float | None:
        """Half the width of the PR's 95% interval.

        Errors come in runs, as when a double is missed turn after turn. So the spread between
        matches is taken where it is larger than that between single decisions.
        """
        if not self.decisions:
            return None
        mean = self.loss / self.decisions
        within = self.squares - mean * self.loss + _UNSEEN**2
        between = self._losses - 2 * mean * self._products + mean * mean * self._counts
        between *= self.matches / max(self.matches - 1, 1)
        return _NORMAL_95 * PR_SCALE * sqrt(max(within, between, 0)) / self.decisions
