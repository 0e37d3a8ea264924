"""Keeps the engine out of a match with a distant friend, until that match has ended.

A position can reach the engine by any screen, so the runner asks here about every job.
"""

from typing import Any, NamedTuple

from bgcore.errors import IllegalActionError
from bgcore.language import N_, _
from bgcore.rules import Game, Match, Phase
from bgcore.ui.app.jobs import Job
from bgcore.ui.app.model import Model
from bgcore.ui.app.seats import YOURS, turn_in
from bgcore.ui.app.session import Session

REFUSAL = N_("This position is open in a match with a friend, so the computer stays out of it.")
_COMMON_PLAYS = 2


class Running(NamedTuple):
    """The unfinished matches of the seats that the page holds, on the table or not."""

    matches: tuple[tuple[Match, bool], ...] = ()
    """Each with whether the decision is this player's."""


def no_help(session: Session | None) -> None:
    """Spares the player a hint or a desk that would stay empty."""
    if session and turn_in(session.seats):
        raise IllegalActionError("no-help", _("No hints or analysis until this match has ended."))


def forbids(model: Model, job: Job[Any]) -> bool:
    return any(_tells_of(game, asked) for game in _open_decisions(model) for asked in job.about)


def _open_decisions(model: Model) -> list[Game]:
    sessions = (session for mode in model.modes if (session := mode.subject()))
    shown = ((each.match, turn == YOURS) for each in sessions if (turn := turn_in(each.seats)))
    # Most games pass through the same first positions, and a friend may take days over one.
    return [
        match.game
        for match, own in (*model.recall(Running).matches, *shown)
        if match.games and (own or match.games[-1].plays >= _COMMON_PLAYS)
    ]


def _tells_of(game: Game, asked: Game) -> bool:
    if game.phase in (Phase.OPENING, Phase.OVER) or asked.position != game.position:
        return False
    other_roll = game.dice and asked.dice and sorted(game.dice) != sorted(asked.dice)
    return asked.settings.variant is game.settings.variant and not other_roll
