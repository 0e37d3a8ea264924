"""Keeps the match on the table and its seat in step. The seat is the truth, the save a view."""

from contextlib import suppress
from dataclasses import replace

from bgcore.errors import BackgammonError
from bgcore.formats import format_action
from bgcore.formats.slices import finish
from bgcore.friend.replay import ROLL
from bgcore.friend.seat import Seat, act
from bgcore.rules import Choose, Match, Roll
from bgcore.rules.referee import Entry
from bgcore.ui.app import routes
from bgcore.ui.app.match.saves import reading_save
from bgcore.ui.app.match.seats import (
    FRIEND,
    THEIRS,
    UNSENT,
    YOURS,
    DiceSource,
    Seats,
    seats_against,
    turn_in,
)
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Model
from bgcore.ui.friend.messages import FriendPanel
from bgcore.ui.friend.state import at_table, holding, identity_of, in_play


def session_for(seat: Seat, save: str = "") -> Session:
    """As it was last seen here, so that what has come since is played out on the board."""
    with suppress(BackgammonError):
        if save and _agrees(
            (saved := finish(reading_save(identity_of(seat.id), save))).match, seat
        ):
            return dressed(saved, seat)
    match = _begun(seat.match)
    session = Session(
        identity_of(seat.id), match, dice=DiceSource.SHARED, bottom=seat.player, own=(seat.player,)
    )
    return dressed(session.with_match(match), seat)


def dressed(session: Session, seat: Seat) -> Session:
    """With the seat's names, and whose turn it is. Afterwards the library may correct a name."""
    if seat.over and session.seats == _seats(seat):
        return session
    seats, players = _seats(seat, turn_in(session.seats) == UNSENT), seat.match.players
    if (seats, players) == (session.seats, session.match.players):
        return session
    return replace(session, seats=seats, match=replace(session.match, players=players))


def roll(model: Model) -> Model:
    each = at_table(model)
    return holding(model, each._replace(seat=act(each.seat, ROLL), unsent=True)) if each else model


def link_sent(model: Model) -> Model:
    each = at_table(model)
    return holding(model, each._replace(unsent=False)) if each else model


def note_unsent(model: Model) -> Model:
    """Tells the save, and so the list of matches, whether the player has a link to send."""
    session, each = in_play(model), at_table(model)
    if session is None or each is None or each.unsent is None:
        return model
    seats = _seats(each.seat, each.unsent and each.link_due)
    if seats == session.seats:
        return model
    return model.map_session(session.id, lambda shown: replace(shown, seats=seats))


def follow(model: Model) -> Model:
    """Logs what the player has done at the table, and tells the table what has come of it."""
    session, each = in_play(model), at_table(model)
    if session is None or each is None:
        return model
    seat = _with_decisions(each.seat, session.match)
    if seat is each.shown and _agrees_at_the_end(session.match, seat):
        return model
    # Another tab or device may have decided otherwise.
    now = dressed(session, seat) if _agrees(session.match, seat) else session_for(seat)
    if now is not session:
        model = model.map_session(session.id, lambda _held: now)
    unsent = each.unsent if seat is each.seat else True
    model = holding(model, each._replace(seat=seat, shown=seat, unsent=unsent))
    return model.send(routes.CatchUp(session.id, seat.match, seat.to_act, FriendPanel()))


def _seats(seat: Seat, unsent: bool = False) -> Seats:
    turn = YOURS if seat.to_act else UNSENT if unsent else THEIRS
    return seats_against(FRIEND, seat.player, "" if seat.over else turn)


def _begun(match: Match) -> Match:
    return match if match.games else match.next_game()


def _unlogged(shown: Match, seat: Seat) -> tuple[Entry, ...]:
    """What the table has beyond the seat, in the game that it shows."""
    games, index = seat.replay.match.games, len(shown.games) - 1
    return shown.games[index].entries[len(games[index].entries) if index < len(games) else 0 :]


def _with_decisions(seat: Seat, shown: Match) -> Seat:
    while (new := _unlogged(shown, seat)) and seat.to_act:
        entry, match, table = new[0], seat.replay.match, shown.games[-1].table
        # A named double can be taken back until it is played.
        undecided = isinstance(entry.action, Choose) and len(new) == 1
        if undecided or isinstance(entry.action, Roll) or entry.before != match.game:
            break
        if table and not (match.games[-1].plays or match.games[-1].table):
            seat = act(seat, f"table {table}")
        seat = act(seat, format_action(entry.action))
    return seat


def _agrees(shown: Match, seat: Seat) -> bool:
    logged = _begun(seat.match).games
    earlier = zip(shown.games[:-1], logged, strict=False)
    same = all(len(log.entries) == len(other.entries) for log, other in earlier)
    return same and _agrees_at_the_end(shown, seat)


def _agrees_at_the_end(shown: Match, seat: Seat) -> bool:
    logged, index = _begun(seat.match).games, len(shown.games) - 1
    entries = shown.games[index].entries
    if index >= len(logged):
        return index == len(logged) and not (entries or seat.over or not logged[-1].game.result)
    if new := _unlogged(shown, seat):
        return seat.to_act and len(new) == 1 and isinstance(new[0].action, Choose)
    return not entries or entries[-1] == logged[index].entries[len(entries) - 1]
