"""The findings for the match on the table, which grow with it and shrink when it is taken back."""

from collections.abc import Mapping
from itertools import takewhile
from typing import NamedTuple

from bgcore.analysis.review.finding import Finding
from bgcore.analysis.review.match_review import examine, moments_of
from bgcore.engine.calls import EngineTask, together
from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.rules import Match
from bgcore.rules.referee import Entry
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.values import Value

_AT_ONCE = 8


class Progress(NamedTuple):
    """How far one game has been judged."""

    entries: tuple[Entry, ...] = ()
    findings: tuple[Finding, ...] = ()

    def within(self, entries: tuple[Entry, ...]) -> "Progress":
        """What still holds for a game with these entries."""
        if entries[: len(self.entries)] == self.entries:
            return self
        pairs = zip(self.entries, entries, strict=False)
        same = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        return Progress(entries[:same], tuple(each for each in self.findings if each.index < same))


class Watch(Value):
    identity: str = ""
    games: Mapping[int, Progress] = {}
    unkept: frozenset[int] = frozenset()
    """The games that were seen being played, until their findings are stored."""
    steps: int = 0
    """Tells one job from the next."""
    failed: bool = False

    def progress(self, match: Match, game: int) -> Progress:
        return self.games.get(game, Progress()).within(match.games[game].entries)

    def is_done(self, match: Match, game: int) -> bool:
        return len(self.progress(match, game).entries) == len(match.games[game].entries)

    def waiting(self, session: Session) -> int | None:
        """The game to go on with: the latest that the end will speak of, or that is to be kept."""
        match, last = session.match, len(session.match.games) - 1
        wanted = range(last + 1) if match.settings.length else {last, *self.unkept}
        behind = (game for game in sorted(wanted, reverse=True) if game <= last)
        return next((game for game in behind if not self.is_done(match, game)), None)


def judged_further(match: Match, game: int, done: Progress) -> EngineTask[Progress]:
    log = match.games[game]
    end = min(len(done.entries) + _AT_ONCE, len(log.entries))
    indexes = (index for index in moments_of(log) if len(done.entries) <= index < end)
    found = yield from together(examine(match, game, at, LEVELS[DEFAULT]) for at in indexes)
    return Progress(log.entries[:end], (*done.findings, *found))
