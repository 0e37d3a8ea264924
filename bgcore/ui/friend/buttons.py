"""What a player can do in a match with a distant friend, apart from playing."""

from typing import assert_never

from bgcore.friend.seat import leave, rename, say
from bgcore.language import _
from bgcore.storage.backup import back_up_seat
from bgcore.storage.kinds.profile import NAMES, ONLY
from bgcore.ui.app.effects import Ask
from bgcore.ui.app.host import Host
from bgcore.ui.app.messages import Notify, Open
from bgcore.ui.app.model import Model, Notice
from bgcore.ui.friend import joining, table
from bgcore.ui.friend import messages as m
from bgcore.ui.friend.sending import SCRIPT
from bgcore.ui.friend.state import Friends, Held, at_table, carrier, holding, identity_of
from bgcore.ui.friend.view import full_link
from bgcore.ui.shared import notices


def pressed(model: Model, message: m.Press) -> Model:
    each = at_table(model)
    if each is None:
        return model
    match message:
        case m.SendLink() | m.ShowCode() if not full_link(model, each):
            # Its making has failed, or is still under way.
            return holding(model, carrier(model, each)._replace(posted=None))
        case m.SendLink():
            return _send(model, full_link(model, each))
        case m.ShowCode():
            return _show_code(table.link_sent(model), full_link(model, each))
        case m.MoveSeat():
            return _move_seat(model, identity_of(each.seat.id))
        case m.Say(form):
            return holding(model, each._replace(seat=say(each.seat, form.get("remark", ""))))
        case m.Rename(form):
            return _rename(model, each, form.get("name", ""))
        case m.Trust(trusting):
            seat = each.seat._replace(trusting=trusting)
            return holding(model.with_dialogs(), each._replace(seat=seat))
        case m.Rematch():
            return _rematch(model, each) if each.seat.over else model
        case m.Leave():
            return holding(model.with_dialogs(), each._replace(seat=leave(each.seat))).say("")
        case _:
            assert_never(message)


def offer_fewer_links(model: Model) -> Model:
    """Once in a match, when a link first holds the friend's roll back."""
    each = at_table(model)
    if each is None or each.seat.trusting is not None or model.notice:
        return model
    if not (each.link_due and each.seat.friend_may_double):
        return model
    model = holding(model, each._replace(seat=each.seat._replace(trusting=False)))
    words = _("With the cube, a turn takes three links.")
    return model.notify(Notice(words, _("Fewer links"), Open(m.FewerLinks())))


def _send(model: Model, link: str) -> Model:
    async def share(host: Host) -> bool:
        return bool(await (await host.script(SCRIPT)).share(link))

    if model.state_of(Friends).can_share:
        return model.with_effect(Ask(share, lambda done: m.Shared() if done else None))
    return model.with_effect(Ask(lambda host: host.copy(link), lambda _done: m.Copied()))


def _show_code(model: Model, link: str) -> Model:
    async def draw(host: Host) -> str:
        return str(await (await host.script(SCRIPT)).code(link))

    return model.with_effect(Ask(draw, lambda rows: Open(m.Code(link, tuple(rows.split())))))


def _move_seat(model: Model, identity: str) -> Model:
    async def save(host: Host) -> None:
        host.download("backgammon-seat.jsonl.gz", await back_up_seat(host.store, identity))

    advice = Notify(_("Open that file on the other device. It holds your key: do not pass it on."))
    return model.with_dialogs().with_effect(Ask(save, lambda _done: advice))


def _rename(model: Model, each: Held, name: str) -> Model:
    seat = rename(each.seat, name)
    if seat.own.name and not model.names.own:
        # The next invitation asks no question, so it needs a name from before.
        model = model.store(NAMES, {ONLY: model.names.claiming(seat.own.name)})
    return notices.show_briefly(holding(model, each._replace(seat=seat)), _("Saved."))


def _rematch(model: Model, each: Held) -> Model:
    seat = each.seat
    if seat.friends_offer or seat.own.rematch:
        return joining.take_up_rematch(model, seat)
    return joining.start(model, seat.match, identity_of(seat.id))
