"""Whose result a game is, and whether its match counts for the ladder."""

from bgcore.analysis.ladder import Standing
from bgcore.language import _
from bgcore.rules import Game
from bgcore.rules.variant import STANDARD
from bgcore.ui.app.match.seats import Local
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Model
from bgcore.ui.shared import ladder


def you(session: Session) -> int | None:
    """The one person at this device. None where two share it."""
    people = [player for player, seat in enumerate(session.seats) if seat == Local()]
    return people[0] if len(people) == 1 else None


def summed_up(session: Session) -> range:
    """The games that a result speaks of: all once the match is over, and until then the last."""
    last = len(session.match.games) - 1
    return range(0 if session.match.winner is not None else last, last + 1)


def first_id(session: Session) -> str:
    """The id with which the match began. A copy that has parted ways has a longer one."""
    origins = session.history.origins
    return next((each for each in origins if session.id.startswith(each)), session.id)


def never_rated(session: Session) -> str:
    """Why a match against the computer could not count from its start, if it could not."""
    settings = session.match.settings
    if not settings.length:
        return _("A money session is not rated.")
    if session.manual_dice:
        return _("Not rated: dice entered by hand.")
    if session.match.games[0].start != Game.start(settings):
        return _("Not rated: it began at a set position.")
    if settings.variant.checkers < STANDARD.checkers:
        return _("Not rated: with so few checkers, luck decides.")
    return ""


def no_longer_rated(session: Session) -> str:
    if session.match.helped:
        return _("Not rated: played with help.")
    if session.id != first_id(session):
        # Both copies have the same dice, so one shows what is to come in the other.
        return _("Not rated: it was also played in another tab or on another device.")
    return ""


def rated(model: Model, session: Session) -> Standing | None:
    """The standing that this match has led to, while it is the latest."""
    standing = ladder.standing(model)
    is_over = session.match.winner is not None
    return standing if is_over and session.id and standing.last == session.id else None


def rating_change(standing: Standing) -> int:
    """Between the rounded ratings, so that the figures that a player sees add up."""
    return round(standing.rating) - round(standing.rating - standing.change)
