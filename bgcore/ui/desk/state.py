"""The study desk, and the hint that can stand beside any board."""

from typing import ClassVar, Literal, NamedTuple, Self

from bgcore.analysis.cube.score_table import Away
from bgcore.analysis.judging.what_if import Change
from bgcore.engine.levels import DEFAULT
from bgcore.rules import Game, Turn
from bgcore.rules.referee import Entry
from bgcore.ui.app.addresses import format_form, position_form
from bgcore.ui.app.match.session import Moment, Session
from bgcore.ui.app.model import Aside, Mode
from bgcore.ui.app.scene import Spot
from bgcore.ui.app.values import Value, replace

Tab = Literal["choices", "why", "moves", "scores", "rolls", "race", "what-if"]
QUICK = "expert"
DEPTHS = (QUICK, DEFAULT, "deepest")


class Leg(NamedTuple):
    """One step away from the match."""

    game: Game
    cause: Entry | Change | None
    """None takes the dice back."""

    @property
    def is_change(self) -> bool:
        return not (self.cause is None or isinstance(self.cause, Entry))


class Inquiry(Value):
    """What the player wants to know of one decision. Choices go by their actions."""

    picked: str = ""
    asked: tuple[str, ...] = ()
    """All that were picked so far, which are searched as deeply as the best."""
    rival: str = ""
    """What the picked one is compared with, if not the best."""

    def picking(self, action: str) -> Self:
        return replace(self, picked=action, asked=tuple(dict.fromkeys((*self.asked, action))))


class Studying(Mode):
    """Steps through a match and its variations. It can annotate the match, but never change it."""

    repeats: ClassVar[bool] = True
    session: Session
    cursor: Moment
    line: tuple[Leg, ...] = ()
    inquiry: Inquiry = Inquiry()
    turn: Turn | None = None
    """A play that is being tried on the board."""
    held: Spot | None = None
    """The checker that is picked up."""
    swapped: bool = False
    tab: Tab | None = None
    """The one that the player has chosen. Until then it suits the decision."""
    level: str = DEFAULT
    mapped: str = ""
    """Which of two compared plays the roll map is of: a, b, or else their difference."""
    revealed: bool = False
    """The player has asked about the decision that is still to be made."""
    awaits_report: bool = False
    link: str = ""
    """What the match was unpacked from, as long as it is not kept."""

    @property
    def can_resume(self) -> bool:
        """Whether this is an unfinished match of the player's own."""
        session = self.session
        return bool(session.id) and not session.imported and session.match.winner is None

    @property
    def in_play(self) -> bool:
        """Whether the game in view is still being played here."""
        session = self.session
        return self.can_resume and session.game.result is None and self.cursor[0] == session.end[0]

    @property
    def at_open_decision(self) -> bool:
        return self.in_play and self.cursor == self.session.end and not self.line

    @property
    def entry(self) -> Entry | None:
        """What happened next in the match, unless the desk shows a variation."""
        entries, index = self.session.match.games[self.cursor[0]].entries, self.cursor[1]
        return entries[index] if index < len(entries) and not self.line else None

    def game_after(self, legs: int) -> Game:
        return self.line[legs - 1].game if legs else self.session.game_at(self.cursor)

    @property
    def unchanged(self) -> int:
        """How many legs come before the latest changes of checkers, cube and score."""
        return max((n for n, leg in enumerate(self.line, 1) if not leg.is_change), default=0)

    @property
    def unscored(self) -> int:
        """How many legs come before a final change of the score."""
        return len(self.line) - bool(self.line and isinstance(self.line[-1].cause, Away))

    def subject(self) -> Session:
        return self.session

    def with_subject(self, session: Session) -> Self:
        return replace(self, session=session)

    def focus(self) -> Game:
        return self.game_after(len(self.line))

    def address(self) -> str:
        if self.session.id or self.link:
            source = {"match": self.link} if self.link else {"replay": self.session.id}
            return format_form(source | {"at": "{}.{}".format(*self.cursor)})
        game = self.game_after(0) if self.focus().result else self.focus()
        return format_form(position_form(game, self.session.bottom))


class Hinting(Aside):
    """The engine's opinion of a decision that is about to be made."""

    playable: bool = False
    inquiry: Inquiry = Inquiry()
