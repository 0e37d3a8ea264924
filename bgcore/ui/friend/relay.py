"""What comes by relay."""

from bgcore.friend import links
from bgcore.friend.receiving import receive_all
from bgcore.friend.refusals import LinkError
from bgcore.language import _
from bgcore.ui.app.effects import Ask, SaveMatch
from bgcore.ui.app.host import Host
from bgcore.ui.app.match.session import shown_name
from bgcore.ui.app.model import Model, Notice
from bgcore.ui.friend import table
from bgcore.ui.friend.joining import disputing, take_up_rematch, verified
from bgcore.ui.friend.messages import Friend, Heard, Relayed, same
from bgcore.ui.friend.sending import SCRIPT
from bgcore.ui.friend.state import ABOUT_RELAYS, Held, at_table, held, holding, identity_of
from bgcore.ui.shared import notices


def heard(model: Model, news: Heard) -> Model:
    each = held(model, news.identity)
    if each is None:
        return model
    each = each._replace(
        relay=news.relay, reason=news.reason, delivered=news.delivered, there=news.there
    )
    if each.sent and not each.link_due:
        each = each._replace(unsent=False)
    away = model.session_of(news.identity) is None

    async def check(host: Host) -> Relayed:
        script, signed, fault = await host.script(SCRIPT), {}, ""
        for text in news.letters.split():
            try:
                signed[text] = verified(script, links.unpack(text))
            except LinkError as error:
                fault = str(error)
        save = (await host.store.match(news.identity))[1] if away else ""
        return Relayed(news.identity, tuple(signed), tuple(signed.values()), save, fault)

    model = holding(model, each)
    return model.with_effect(Ask(check, same)) if news.letters else model


def relayed(model: Model, message: Relayed) -> Model:
    before = held(model, message.identity)
    if before is None:
        return model
    seat, refused = receive_all(before.seat, message.letters)
    fault = message.fault
    for index, error in refused:
        seat = disputing(seat, error, message.texts[index])
        # A letter that is early waits for the other side's, which a relay may hand over next.
        fault = fault if error.code == "early" else str(error)
    if fault and before is at_table(model):
        model = model.notify(Notice(fault))
    if seat is before.seat:
        return model
    each = before._replace(seat=seat, by_link=False)
    model = holding(model, each)
    if model.session_of(message.identity):
        return _with_remark(model, before, each)
    session = table.dressed(table.session_for(before.seat, message.save), seat)
    return _with_rematch(_with_remark(model.with_effect(SaveMatch(session)), before, each), each)


def follow(model: Model) -> Model:
    each = at_table(model)
    if each is None:
        return model
    if each.seat.own.actions and model.notice and model.notice.text == _(ABOUT_RELAYS):
        # Whoever plays has read it.
        model = model.notify(None)
    is_read = each.unread and isinstance(model.dialog, Friend)
    return holding(model, each._replace(unread=False)) if is_read else model


def _with_remark(model: Model, before: Held, each: Held) -> Model:
    seat, friend = each.seat, each.seat.friend
    known = before.seat.friend.remarks if before.seat.friend else ()
    if friend is None or friend.remarks == known or isinstance(model.dialog, Friend):
        return model
    model = holding(model, each._replace(unread=True))
    name = shown_name(seat.match.players[1 - seat.player])
    said = _("{name}: {remark}").format(name=name, remark=friend.remarks[-1].text)
    return notices.show_briefly(model, said)


def _with_rematch(model: Model, each: Held) -> Model:
    """Where both have offered one at once, the last match's guest takes the other's offer."""
    seat, ours = each.seat, at_table(model)
    if ours is None or ours.seat.friend or ours.follows != identity_of(seat.id):
        return model
    return take_up_rematch(model, seat) if seat.friends_offer else model
