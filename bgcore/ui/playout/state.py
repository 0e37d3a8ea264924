"""The three screens of playing out: all positions, one position's tally, and its table."""

from dataclasses import replace

from bgcore.formats import format_position
from bgcore.rules import Game
from bgcore.rules.dice import high_first
from bgcore.storage.kinds.playouts import Playout
from bgcore.ui.app.addresses import format_form, position_form
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Mode, Model
from bgcore.ui.play.state import Playing
from bgcore.ui.playout.messages import Play

PAGE = 12
"""Positions or games that a list shows at first, and that Show more adds."""


class Positions(Mode):
    shown: int = PAGE

    def address(self) -> str:
        return "playout"


class Tally(Mode):
    session: Session
    level: str
    shown: int = PAGE

    def subject(self) -> Session:
        return self.session

    def with_subject(self, session: Session) -> "Tally":
        return Tally(session, self.level, self.shown)

    def address(self) -> str:
        return format_form(position_form(self.session.game, self.session.bottom, "playout"))


class PlayingOut(Playing):
    """Its session has no id, so nothing takes it for a match that is to be listed or rated."""

    identity: str = ""
    stored: Playout = Playout("", True, "", 0, "")
    """The game as this tab last wrote or read it."""

    def name(self) -> str:
        return self.identity

    def instead_of_next_game(self) -> Message:
        return Play(self.session.bottom)

    def address(self) -> str:
        return format_form({"playing-out": self.identity})


class Equities(dict[str, float]):
    """By position, for the side on turn. They are not stored, so a new net renews them."""


def position_of(game: Game) -> str:
    """The same for either colour on turn, and either order of the dice."""
    return format_position(replace(game, dice=game.dice and high_first(game.dice)))


def tally_in(model: Model) -> Tally | None:
    return next((mode for mode in model.modes if isinstance(mode, Tally)), None)
