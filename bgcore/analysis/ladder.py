"""A player's rating against the levels, by FIBS's formula. See docs/statistics.md."""

from collections.abc import Iterator, Mapping
from math import pow as power
from math import sqrt
from types import MappingProxyType
from typing import NamedTuple

FIRST_RATING = 1500.0
WINS_TO_CLIMB = 3
MEASURED_PR = {
    "beginner": 30.2,
    "casual": 16.8,
    "intermediate": 9.3,
    "advanced": 5.4,
    "expert": 0.79,
    "world-class": 0.37,
    "deepest": 0.27,
}
"""On the money referee set, as docs/figures.md has them."""
RATINGS = {level: round(2240 - 33 * pr) for level, pr in MEASURED_PR.items()}
"""eXtreme Gammon's scale: perfect play has 2240, and each point of PR costs 33."""


class Outcome(NamedTuple):
    """What first became of a match against the computer: it ended, or it stopped counting."""

    time: int
    length: int = 0
    """0 for a match that does not count."""
    level: str = ""
    won: bool = False


class Standing(NamedTuple):
    rating: float = FIRST_RATING
    experience: int = 0
    """The lengths of all rated matches, added up."""
    wins: Mapping[str, int] = MappingProxyType({})
    losses: Mapping[str, int] = MappingProxyType({})
    last: str = ""
    """The id of the last rated match."""
    change: float = 0.0
    """What that did to the rating."""

    @property
    def matches(self) -> int:
        return sum(self.wins.values()) + sum(self.losses.values())

    def stars(self, level: str) -> int:
        return min(self.wins.get(level, 0), WINS_TO_CLIMB)

    @property
    def next_level(self) -> str:
        """The one above the highest that has been climbed. At the top, that is still the top."""
        levels = list(RATINGS)
        above = (n + 1 for n, level in enumerate(levels) if self.stars(level) == WINS_TO_CLIMB)
        return levels[min(max(above, default=0), len(levels) - 1)]

    def after(self, identity: str, outcome: Outcome) -> "Standing":
        level, length = outcome.level, outcome.length
        if not length or level not in RATINGS:
            return self
        experience = self.experience + length
        expected = winning_chance(self.rating, RATINGS[level], length)
        # A newcomer's rating moves up to five times as fast.
        boost = max(1.0, 5 - experience / 100)
        change = 4 * boost * sqrt(length) * (outcome.won - expected)
        wins, losses = dict(self.wins), dict(self.losses)
        tally = wins if outcome.won else losses
        tally[level] = tally.get(level, 0) + 1
        return Standing(self.rating + change, experience, wins, losses, identity, change)


def winning_chance(rating: float, opponent: float, length: int) -> float:
    return 1 / (1 + power(10, (opponent - rating) * sqrt(length) / 2000))


def standings(outcomes: Mapping[str, Outcome]) -> Iterator[Standing]:
    """Before the first rated match, and after each, in the order in which they ended."""
    yield (standing := Standing())
    for identity, outcome in sorted(outcomes.items(), key=lambda each: (each[1].time, each[0])):
        if (later := standing.after(identity, outcome)) is not standing:
            yield (standing := later)
