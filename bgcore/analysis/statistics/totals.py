"""Sums up one player's matches."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import hypot
from typing import NamedTuple

from bgcore.analysis.statistics.listing import Seated
from bgcore.analysis.statistics.rating import Rating
from bgcore.analysis.statistics.scoresheet import TALLY
from bgcore.analysis.statistics.topics import CHOICES, TOPICS, Topic, code
from bgcore.language import _, ngettext

ENOUGH = 200
"""Below this many decisions, nothing is said about what to work on."""
_ENOUGH_OF_A_TOPIC = 30
_CHOICE_CODES = frozenset(code("choice", key) for key in CHOICES)


class Record(NamedTuple):
    results: Counter[str]
    rating: Rating


class Weakness(NamedTuple):
    topic: Topic
    key: str
    pr: float
    usual: float
    """The PR of all decisions."""


class Statistics:
    """Totals of the reviewed matches that count. More can be added at any time."""

    def __init__(self, matches: Iterable[Seated] = ()) -> None:
        self.overall = Rating()
        self.results: Counter[str] = Counter()
        self.luck = 0.0
        """The player's, less the opponents'."""
        self.by_luck: dict[str, Counter[str]] = defaultdict(Counter)
        self.months: dict[str, Rating] = defaultdict(Rating)
        """By YYYY-MM. Matches without a date are under the empty text."""
        self.opponents: dict[str, Record] = defaultdict(lambda: Record(Counter(), Rating()))
        self.unreviewed = self.left_out = 0
        self._topics: dict[int, Rating] = defaultdict(Rating)
        for match in matches:
            self.add(match)

    def add(self, match: Seated) -> None:
        listing, seat = match
        if not listing.counts:
            self.left_out += 1
            return
        if not listing.sheets:
            self.unreviewed += 1
            return
        sheet, squares = listing.sheets[seat], 0.0
        for topic, decisions, loss, squared in TALLY.iter_unpack(sheet.tallies):
            self._topics[topic].add(decisions, loss, squared)
            if topic in _CHOICE_CODES:
                squares += squared
        record, result = self.opponents[match.opponent], listing.result(seat)
        for rating in (self.overall, self.months[listing.date[:7]], record.rating):
            rating.add(sheet.decisions, sheet.loss, squares)
        for results in (self.results, self.by_luck[listing.luck(seat)], record.results):
            results[result] += 1
        self.luck += sheet.luck - listing.sheets[1 - seat].luck

    def of(self, topic: Topic, key: str) -> Rating:
        """The rating for one key. Under the topic `fault`, only errors count as decisions."""
        return self._topics.get(code(topic, key)) or Rating()

    def by(self, topic: Topic) -> dict[str, Rating]:
        """Those keys of the topic that came up, in its table's order."""
        return {key: rating for key in TOPICS[topic] if (rating := self.of(topic, key)).decisions}

    def weaknesses(self) -> list[Weakness]:
        """Where more is lost than at the usual rate, and than chance explains: costliest first."""
        usual, found = self.overall.pr, []
        if usual is None or self.overall.decisions < ENOUGH:
            return []
        topics: tuple[Topic, ...] = ("kind", "choice")
        for topic in topics:
            for key, rating in self.by(topic).items():
                gap = (rating.pr or 0) - usual
                is_clear = gap > hypot(rating.interval or 0, self.overall.interval or 0)
                if is_clear and rating.decisions >= _ENOUGH_OF_A_TOPIC:
                    found.append((gap * rating.decisions, Weakness(topic, key, usual + gap, usual)))
        return [weakness for _rank, weakness in sorted(found, reverse=True)]


def advice(statistics: Statistics) -> list[tuple[str, Weakness | None]]:
    """What to work on, in a sentence or two, each with what it speaks of."""
    decisions = statistics.overall.decisions
    if decisions < ENOUGH:
        text = ngettext(
            "{count} decision is too few to say what to work on. That takes about {enough}.",
            "{count} decisions are too few to say what to work on. That takes about {enough}.",
            decisions,
        )
        return [(text.format(count=decisions, enough=ENOUGH), None)]
    told: list[tuple[str, Weakness | None]] = []
    for weakness in statistics.weaknesses()[:2]:
        text = _("{topic}: PR {pr:.1f}, against {usual:.1f} overall. That is more than chance.")
        topic = _(TOPICS[weakness.topic][weakness.key])
        told.append((text.format(topic=topic, pr=weakness.pr, usual=weakness.usual), weakness))
    return told or [(_("No kind of position stands out."), None)]
