"""What reading a file gives."""

from typing import NamedTuple

from bgcore.formats.xg_rollouts import XgRollouts
from bgcore.rules import Game, Match
from bgcore.rules.match import GameLog, Note


class NotedPosition(NamedTuple):
    """A position with the work that came with it."""

    game: Game
    note: str = ""
    xg_rollouts: XgRollouts = ()
    name: str = ""

    def as_match(self) -> Match:
        """One that begins there."""
        log = GameLog(self.game, comments=(Note(0, self.note),) if self.note else ())
        return Match(self.game.settings, games=(log,), xg_rollouts=self.xg_rollouts)


class Contents(NamedTuple):
    """All that a file holds: one or more matches, or else one or more positions."""

    matches: tuple[Match, ...] = ()
    positions: tuple[Game, ...] = ()
    left_out: tuple[str, ...] = ()
    """Sentences for players on what the file has and these do not."""
    noted: tuple[NotedPosition, ...] = ()
    """The positions with their notes and rollouts. An .xgp file is here and in `matches`."""

    @classmethod
    def of_positions(cls, *noted: NotedPosition, left_out: tuple[str, ...] = ()) -> "Contents":
        return cls((), tuple(each.game for each in noted), left_out, noted)
