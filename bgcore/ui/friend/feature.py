"""Hands each message of a match with a distant friend to its handler."""

from typing import assert_never

from bgcore.language import _
from bgcore.storage.kinds.profile import DECISION
from bgcore.storage.kinds.seats import SEAT
from bgcore.ui.app import fair_play, notices, routes
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.model import Model
from bgcore.ui.friend import buttons, dialogs, live, opening, posting, table, view
from bgcore.ui.friend import messages as m
from bgcore.ui.friend.state import Friends


def update(model: Model, message: m.FriendMessage) -> Model:
    match message:
        case routes.Follow(form):
            return opening.open_link(model, form["friend"])
        case routes.Invite(match):
            return opening.start(model, match)
        case routes.Rejoin(identity):
            return opening.rejoin(model, identity)
        case routes.RollShared():
            return table.roll(model)
        case m.Invited():
            return opening.invited(model, message)
        case m.Opened():
            return opening.opened(model, message)
        case m.Found(ids):
            return opening.found(model, ids)
        case routes.Unseat(identity):
            return opening.unseat(model, identity)
        case m.Posted():
            return posting.posted(model, message)
        case m.Unposted(identity, cause):
            return posting.unposted(model, identity, cause)
        case m.Heard():
            return live.heard(model, message)
        case m.Relayed():
            return live.relayed(model, message)
        case m.Paste(form):
            return opening.open_link(model, form.get("link", ""))
        case m.SendLink() | m.ShowCode() | m.MoveSeat() | m.Rematch() | m.Leave():
            return buttons.pressed(model, message)
        case m.Say() | m.Rename() | m.Trust():
            return buttons.pressed(model, message)
        case m.Copied():
            return notices.glance(model, _("Copied."))
        case m.Refused(text):
            return model.refusing(text)
        case _:
            assert_never(message)


def follow(before: Model, model: Model) -> Model:
    model = opening.follow(before, model)
    model = posting.follow(before, buttons.offer_fewer_links(live.follow(table.follow(model))))
    if model.recall(Friends).held is before.recall(Friends).held:
        return model
    positions = {
        identity: None if seat.over else fair_play.open_position(seat.replay.match, seat.to_act)
        for identity, (seat, *_rest) in model.recall(Friends).held.items()
    }
    stored = model.stored(DECISION)
    changed = {key: position for key, position in positions.items() if stored.get(key) != position}
    return model.storing(DECISION, changed)


FEATURE = Feature(
    update=update, sheet=dialogs.sheet, beside=view.beside, reads=(SEAT,), follow=follow
)
