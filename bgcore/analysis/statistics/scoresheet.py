"""What one player did in one match, packed so that thousands fit in a page's memory.

Losses and luck are on the scale of standard backgammon, so that those of all rule sets add up.
"""

from binascii import a2b_base64, b2a_base64
from collections import defaultdict
from struct import Struct
from typing import NamedTuple

from bgcore.analysis.judging.judgement import Judgement
from bgcore.analysis.review.finding import Finding
from bgcore.analysis.review.match_review import PR_SCALE
from bgcore.analysis.statistics.topics import Topic, code, keys_of
from bgcore.engine.stakes import unit
from bgcore.formats import format_position
from bgcore.rules import Game, Match

TALLY = Struct("<HIff")
"""A topic's code, its decisions, their loss, and the sum of the losses' squares."""
ERROR = Struct("<fII6H")
"""The loss, the game, the entry, and a code for each of ERROR_TOPICS."""
ERROR_TOPICS: tuple[Topic, ...] = ("choice", "fault", "kind", "theme", "score", "cube")
_TALLIED: tuple[Topic, ...] = ("choice", "kind", "score", "fault")
_DIGITS, _LUCK_DIGITS = 6, 4
"""As in a stored review, so that one read back gives the same figures."""


class Scoresheet(NamedTuple):
    decisions: int
    loss: float
    luck: float
    tallies: bytes
    errors: bytes

    @property
    def pr(self) -> float | None:
        return PR_SCALE * self.loss / self.decisions if self.decisions else None

    def row(self) -> list[object]:
        return [*self[:3], *(b2a_base64(each, newline=False).decode() for each in self[3:])]

    @classmethod
    def from_row(cls, row: object) -> "Scoresheet":
        """Raises ValueError."""
        match row:
            case [int(count), int() | float() as loss, int() | float() as luck, str(a), str(b)]:
                tallies, errors = a2b_base64(a), a2b_base64(b)
                if not (len(tallies) % TALLY.size or len(errors) % ERROR.size):
                    return cls(count, loss, luck, tallies, errors)
        raise ValueError("no scoresheet")


class Diagram(NamedTuple):
    """What is needed to show an error without replaying its match."""

    position: str
    made: str
    best: str
    """Each is a notation, or else the word of an action."""


class Scorer:
    """Takes a match's findings one by one, so that a page can draw in between."""

    def __init__(self, match: Match) -> None:
        self.diagrams: dict[str, Diagram] = {}
        """By `place`."""
        self._match = match
        self._unit = unit(match.settings.variant)
        self._players = _Player(), _Player()

    def add(self, finding: Finding) -> None:
        entry = self._match.games[finding.game].entries[finding.index]
        self._players[entry.player].luck += round(finding.luck or 0, _LUCK_DIGITS) / self._unit
        if judged := finding.judgement:
            self._judged(judged, entry.before, finding.game, finding.index)

    def sheets(self) -> tuple[Scoresheet, Scoresheet]:
        first, second = self._players
        return first.sheet(), second.sheet()

    def _judged(self, judged: Judgement, game: Game, number: int, index: int) -> None:
        player, loss = self._players[judged.player], round(judged.loss, _DIGITS) / self._unit
        if not (judged.counts or loss):
            return
        keys = keys_of(game, judged)
        player.decisions += judged.counts
        player.loss += loss
        for topic in _TALLIED:
            if keys[topic]:
                player.count(code(topic, keys[topic]), judged.counts, loss)
        if judged.grade:
            codes = (code(topic, keys[topic]) for topic in ERROR_TOPICS)
            player.errors += ERROR.pack(loss, number, index, *codes)
            made, best = judged.advice.options[judged.made], judged.advice.options[0]
            self.diagrams[place(number, index)] = Diagram(
                format_position(game), made.notation or made.action, best.notation or best.action
            )


def place(game: int, index: int) -> str:
    return f"{game}.{index}"


class _Player:
    def __init__(self) -> None:
        self.decisions, self.loss, self.luck = 0, 0.0, 0.0
        self.tallies: dict[int, tuple[int, float, float]] = defaultdict(lambda: (0, 0.0, 0.0))
        self.errors = bytearray()

    def count(self, topic: int, counts: bool, loss: float) -> None:
        decisions, lost, squares = self.tallies[topic]
        self.tallies[topic] = decisions + counts, lost + loss, squares + loss * loss

    def sheet(self) -> Scoresheet:
        tallies = b"".join(TALLY.pack(topic, *sums) for topic, sums in self.tallies.items())
        loss, luck = round(self.loss, _DIGITS), round(self.luck, _DIGITS)
        return Scoresheet(self.decisions, loss, luck, tallies, bytes(self.errors))
