"""An imported match as a session, and which of its sides is the user's."""

from dataclasses import replace

from bgcore.analysis.statistics.listing import Listing, Player
from bgcore.rules import Match
from bgcore.storage.kinds.profile import Names
from bgcore.ui.app.match.session import Session


def imported(identity: str, source: Match) -> Session:
    match = source if source.games else source.next_game()
    if match.game.result is None:
        # Whoever has seen the file has seen its seed.
        match = match.with_log(replace(match.games[-1], seed=None))
    return Session(identity, match, own=(), imported=True).with_match(match)


def user(names: Names) -> Player:
    return Player(names.own, True, names.others)


def seated(session: Session, names: Names) -> Session:
    """The user sits at the bottom of an imported match, and its errors are theirs to practise."""
    if not session.imported:
        return session
    own = session.own[0] if len(session.own) == 1 else None
    picked = bool(session.history.picked)
    seat = user(names).seat(
        Listing("", session.match.players, own=own, imported=True, picked=picked)
    )
    seating = () if seat is None else (seat,), seat or 0
    if seating == (session.own, session.bottom):
        return session
    return replace(session, own=seating[0], bottom=seating[1])
