"""Hands each message of a match with a distant friend to its handler."""

from collections.abc import Iterator
from contextlib import suppress
from typing import assert_never

from bgcore.errors import BackgammonError
from bgcore.friend.seat import Seat
from bgcore.friend.stored import read_seat
from bgcore.language import _
from bgcore.storage.kinds.profile import DECISION
from bgcore.storage.kinds.seats import SEAT
from bgcore.ui.app import routes
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.match.seats import Awaited
from bgcore.ui.app.model import Model
from bgcore.ui.friend import buttons, dialogs, joining, relay, sending, table, view
from bgcore.ui.friend import messages as m
from bgcore.ui.friend.state import Friends
from bgcore.ui.shared import fair_play, notices


def update(model: Model, message: m.FriendMessage) -> Model:
    match message:
        case routes.Follow(form):
            return joining.open_link(model, form["friend"])
        case routes.Invite(match):
            return joining.start(model, match)
        case routes.Rejoin(identity):
            return joining.rejoin(model, identity)
        case routes.RollShared():
            return table.roll(model)
        case fair_play.NoteOpenPositions():
            return _note_open_positions(model, dict(_stored_seats(model)))
        case m.Invited():
            return joining.invited(model, message)
        case m.Opened():
            return joining.opened(model, message)
        case m.Found(ids):
            return joining.found(model, ids)
        case routes.Unseat(identity):
            return joining.unseat(model, identity)
        case m.Posted():
            return sending.posted(model, message)
        case m.Unposted(identity, cause):
            return sending.unposted(model, identity, cause)
        case m.Heard():
            return relay.heard(model, message)
        case m.Relayed():
            return relay.relayed(model, message)
        case m.Paste(form):
            return joining.open_link(model, form.get("link", ""))
        case m.SendLink() | m.ShowCode() | m.MoveSeat() | m.Rematch() | m.Leave():
            return buttons.pressed(model, message)
        case m.Say() | m.Rename() | m.Trust():
            return buttons.pressed(model, message)
        case m.Copied():
            return notices.show_briefly(table.link_sent(model), _("Copied."))
        case m.Shared():
            return table.link_sent(model)
        case m.Refused(text):
            return model.refuse(text)
        case _:
            assert_never(message)


def follow(before: Model, model: Model) -> Model:
    model = joining.follow(before, model)
    model = relay.follow(table.note_unsent(table.follow(model)))
    model = sending.follow(buttons.offer_fewer_links(model))
    if model.state_of(Friends).held is before.state_of(Friends).held:
        return model
    held = model.state_of(Friends).held
    model = model.with_state(Awaited(any(each.seat.to_act for each in held.values())))
    return _note_open_positions(model, {identity: each.seat for identity, each in held.items()})


def _stored_seats(model: Model) -> Iterator[tuple[str, Seat]]:
    for identity, document in model.stored(SEAT).items():
        # One that cannot be read says so when it is opened.
        with suppress(BackgammonError):
            if not document.get("over") or identity in model.stored(DECISION):
                yield identity, read_seat(document)


def _note_open_positions(model: Model, seats: dict[str, Seat]) -> Model:
    positions = {
        identity: None if seat.over else _open_position(seat) for identity, seat in seats.items()
    }
    stored = model.stored(DECISION)
    changed = {key: position for key, position in positions.items() if stored.get(key) != position}
    return model.store(DECISION, changed)


def _open_position(seat: Seat) -> str:
    """Empty if it tells nothing. It is stored even so, for the next start to rejoin the match."""
    return fair_play.open_position(seat.replay.match, seat.to_act) or ""


FEATURE = Feature(
    update=update, sheet=dialogs.sheet, beside=view.beside, reads=(SEAT,), follow=follow
)
