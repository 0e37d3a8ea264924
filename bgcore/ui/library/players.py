"""Which names are the user's, and correcting the players of a match."""

from dataclasses import replace
from functools import partial
from typing import assert_never

from bgcore.errors import BackgammonError
from bgcore.storage.database import StorageError
from bgcore.storage.kinds.profile import NAMES, ONLY, SCORE, Names
from bgcore.storage.matches import merge_match
from bgcore.ui.app import routes
from bgcore.ui.app.effects import Ask
from bgcore.ui.app.host import Host
from bgcore.ui.app.match.saves import load_match, save_of
from bgcore.ui.app.match.session import Session, shown_name
from bgcore.ui.app.model import Model
from bgcore.ui.app.slicing import sliced
from bgcore.ui.app.values import Form
from bgcore.ui.library import messages as m
from bgcore.ui.library.refresh import Shown
from bgcore.ui.library.reviewing import queued, unstored
from bgcore.ui.library.state import Library
from bgcore.ui.shared.player_names import check_names
from bgcore.ui.shared.reviews import review_of
from bgcore.ui.shared.seating import seated, user

SEATS = {"0": 0, "1": 1}
_PRACTISED = 50
"""So many of the reviewed matches under a newly claimed name give their problems."""


def update(model: Model, message: m.PlayersMessage) -> Model:
    names = model.names
    match message:
        case m.ToggleName(name) if name in names.own:
            return _knowing(model, names.disclaiming(name))
        case m.Claim(name) | m.ToggleName(name):
            return _knowing(model, names.claiming(name))
        case m.Disclaim():
            unclaimed = model.state_of(Shown).results.unclaimed
            return _knowing(model, names.disclaiming(*sorted(unclaimed.keys() - names.own)))
        case m.PickSeat(identity, seat):
            return _save_players(model.with_dialogs(), identity, {"seat": seat})
        case m.SavePlayers(identity, seen, form):
            return _save_players(model.with_dialogs(), identity, form, seen)
        case _:
            assert_never(message)


def _knowing(model: Model, names: Names) -> Model:
    before, after = user(model.names), user(names)
    entries = (model.state_of(Library).entries or {}).values()
    reviewed = (each for each in entries if each.is_reviewed and before.seat(each.listing) is None)
    own = [each for each in reviewed if after.seat(each.listing) is not None]
    latest = sorted(own, key=lambda each: each.day)[-_PRACTISED:]
    # Their reviews made no problems, since nobody knew whose errors those were.
    return queued(model.store(NAMES, {ONLY: names}), latest, SCORE)


def _save_players(model: Model, identity: str, form: Form, seen: tuple[str, ...] = ()) -> Model:
    """The form may have names `0` and `1` in place of those `seen`, and the user's `seat`."""
    entry, held = (model.state_of(Library).entries or {}).get(identity), model.session_of(identity)
    if held:
        before, own = held.match.players, next(iter(seated(held, model.names).own), None)
    elif entry:
        before, own = entry.listing.players, user(model.names).seat(entry.listing)
    else:
        return model
    typed = {player: " ".join(form.get(str(player), "").split()) for player in range(len(seen))}
    renamed = {n: name for n, name in typed.items() if name not in ("", shown_name(seen[n]))}
    players = [renamed.get(player, name) for player, name in enumerate(before)]
    if renamed:
        check_names(players)
    seat = SEATS.get(form.get("seat", ""))
    # A match stays the user's when their name in it is corrected.
    is_picked = "seat" in form and (not seen or seat != own or own in renamed)
    if is_picked:
        model = _knowing(model, _taught(model.names, players, seat))

    def corrected(session: Session) -> Session:
        for player, name in renamed.items():
            session = session.renamed(player, seen[player], name)
        if not is_picked:
            return session
        history = session.history._replace(picked=session.history.picked + 1)
        return replace(
            session, own=() if seat is None else (seat,), bottom=seat or 0, history=history
        )

    async def rewrite(host: Host) -> m.Trouble | None:
        try:
            session = corrected(await load_match(host, identity))
        except StorageError:
            raise
        except BackgammonError as error:
            return m.Trouble(str(error))
        # At time 0, since correcting a name is not playing.
        save = await sliced(host, save_of(session, 0))
        await host.store.change(partial(merge_match, identity=session.id, save=save))
        return None

    if held:
        model = model.map_session(identity, corrected)
        # A review at the desk made no problems while nobody knew whose errors those were.
        is_new = is_picked and own is None and seat is not None
        is_due = is_new and review_of(model, held).complete
        return model.send(routes.Reviewed(corrected(held), False)) if is_due else model
    return model.with_effect(Ask(rewrite, lambda trouble: trouble, unstored))


def _taught(names: Names, players: list[str], seat: int | None) -> Names:
    """One match's answer says something only about names that are not yet the user's."""
    if names.own.intersection(players):
        return names
    others = (name for player, name in enumerate(players) if player != seat)
    names = names.disclaiming(*others)
    return names if seat is None else names.claiming(players[seat])
