"""Keeps the engine out of a match with a distant friend, until that match has ended.

A position can reach the engine by any screen, so the runner asks here about every job.
"""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from bgcore.errors import BackgammonError, IllegalActionError
from bgcore.formats import format_position, parse_position
from bgcore.language import N_, _
from bgcore.rules import Game, Match, Phase
from bgcore.storage.kinds.profile import DECISION
from bgcore.ui.app.jobs import Job
from bgcore.ui.app.match.seats import YOURS, turn_in
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Model

REFUSAL = N_("This position is open in a match with a friend, so the computer stays out of it.")
COMMON_PLAYS = 2


class NoteOpenPositions(Message, feature="friend"):
    """Seats have come from a backup or an earlier release, which hold no `DECISION`."""


def no_help(session: Session | None) -> None:
    """Spares the player a hint or a desk that would stay empty."""
    if session and turn_in(session.seats):
        raise IllegalActionError("no-help", _("No hints or analysis until this match has ended."))


def forbids(model: Model, job: Job[Any]) -> bool:
    return is_open(model, *job.about)


def is_open(model: Model, *games: Game) -> bool:
    return any(_tells_of(game, asked) for game in _open_decisions(model) for asked in games)


def open_position(match: Match, is_own: bool) -> str | None:
    """Of an unfinished match. `is_own` says that the decision is this player's."""
    # Most games pass through the same first positions, and a friend may take days over one.
    is_telling = match.games and (is_own or match.games[-1].plays >= COMMON_PLAYS)
    is_on = match.game.phase not in (Phase.OPENING, Phase.OVER)
    return format_position(match.game) if is_telling and is_on else None


def _open_decisions(model: Model) -> list[Game]:
    """Those on the screen, and those that are stored, which outlast a reload."""
    sessions = (session for mode in model.modes if (session := mode.subject()))
    shown = (
        open_position(each.match, turn == YOURS)
        for each in sessions
        if (turn := turn_in(each.seats))
    )
    positions = filter(None, (*model.stored(DECISION).values(), *shown))
    return list(filter(None, map(_game_at, positions)))


@lru_cache(maxsize=64)
def _game_at(position: str) -> Game | None:
    with suppress(BackgammonError):
        return parse_position(position)
    return None


def _tells_of(game: Game, asked: Game) -> bool:
    if asked.position != game.position:
        return False
    other_roll = game.dice and asked.dice and sorted(game.dice) != sorted(asked.dice)
    return asked.settings.variant is game.settings.variant and not other_roll
