"""What another program's file says of a match, before the rules have seen it.

Where `player` is None, the file does not say who acted, so it is whoever is on turn.
"""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from bgcore.errors import excerpt
from bgcore.language import _
from bgcore.rules import Double, Pass, Take, Variant
from bgcore.rules.dice import Dice
from bgcore.rules.game import Score
from bgcore.rules.hops import Hop
from bgcore.rules.match import Details

Checkers = Mapping[int, int]


class Rolled(NamedTuple):
    """Dice that were not played."""

    player: int | None
    dice: Dice


class Played(NamedTuple):
    player: int | None
    dice: Dice
    hops: tuple[Hop, ...] = ()
    leaves: tuple[Checkers, Checkers] | None = None
    """The mover's and the opponent's checkers afterwards, where a file gives these for hops."""
    bare: bool = False
    """Nothing stands after the dice, which some programs write for a forced play."""


class Cubed(NamedTuple):
    """A double that answers a double is a beaver or a raccoon."""

    player: int | None
    action: Double | Take | Pass
    value: int | None = None


class Placed(NamedTuple):
    """A set-up. What is not given stays as it is."""

    player: int | None = None
    sides: tuple[Checkers, Checkers] | None = None
    """Player 0's checkers and player 1's."""
    cube: int | None = None
    owner: tuple[int | None] | None = None
    kept: tuple[Set[int], Set[int]] = (frozenset(), frozenset())
    """Each player's places whose checkers stay, beside those of `sides`."""


class Resigned(NamedTuple):
    """A resignation that was accepted."""

    player: int
    level: int


class Commented(NamedTuple):
    text: str


class Warned(NamedTuple):
    sentence: str


Event = Rolled | Played | Cubed | Placed | Resigned | Commented | Warned


class Outcome(NamedTuple):
    winner: int | None
    points: int | None
    ends_match: bool = False


@dataclass(slots=True)
class GameTranscript:
    score: Score | None = None
    crawford: bool | None = None
    events: list[Event] = field(default_factory=list)
    outcome: Outcome | None = None

    def swap_sides(self) -> None:
        """For a game that has the players the other way round than the match."""
        if self.score:
            self.score = self.score[::-1]
        if self.outcome:
            self.outcome = self.outcome._replace(winner=_other(self.outcome.winner))
        self.events = [_swapped(event) for event in self.events]


class Transcript(NamedTuple):
    variant: Variant | None
    """None where the file names no rule set."""
    length: int
    players: tuple[str, str]
    options: dict[str, bool]
    """Those that the file states."""
    details: Details
    games: list[GameTranscript]
    cube_limit: int = 0
    stake: float | None = None
    left_out: tuple[str, ...] = ()
    """Sentences on what the file has and a match does not keep."""


def unread(text: str) -> Warned:
    sentence = _("“{text}” could not be read and was skipped.")
    return Warned(sentence.format(text=excerpt(" ".join(text.split()))))


def _other(player: int | None) -> int | None:
    return None if player is None else 1 - player


def _swapped(event: Event) -> Event:
    match event:
        case Placed(player, sides, cube, owner, kept):
            owner = (_other(owner[0]),) if owner else None
            return Placed(_other(player), sides[::-1] if sides else None, cube, owner, kept[::-1])
        case Resigned(player, level):
            return Resigned(1 - player, level)
        case Played() | Rolled() | Cubed():
            return event._replace(player=_other(event.player))
    return event
