"""Stores each changed seat, and only then signs its letter and lets it go.

A turn that was sent and not stored would be played again, and the friend would refuse it.
"""

import json
from functools import partial
from typing import Any

from bgcore.errors import BackgammonError
from bgcore.formats.documents import Document
from bgcore.friend import links
from bgcore.friend.receiving import reconciled
from bgcore.friend.seat import Seat, offer_rematch, worth_relaying, write
from bgcore.friend.stored import read_seat, seat_document
from bgcore.language import _
from bgcore.storage.database import StorageError
from bgcore.storage.kinds.seats import SEAT
from bgcore.storage.transaction import Transaction
from bgcore.ui.app.effects import Ask, Listen
from bgcore.ui.app.host import Host
from bgcore.ui.app.model import Model, Notice
from bgcore.ui.friend.messages import Posted, Unposted, same
from bgcore.ui.friend.state import (
    CONNECTING,
    Friends,
    Held,
    held,
    holding,
    identity_of,
    in_play,
    without,
)

SCRIPT = "friend"


def follow(model: Model) -> Model:
    held_now = model.state_of(Friends).held
    for identity, each in held_now.items():
        if each.seat is not each.posted and not each.posting:
            model = holding(model, each._replace(posting=True))
            model = model.with_effect(Ask(partial(_post, each), same, partial(Unposted, identity)))
    # After a reload the match is on the table before this feature is loaded.
    friends, session = model.state_of(Friends), in_play(model)
    now = session.id if session and session.id in held_now else ""
    if now != friends.attended:
        model = model.with_state(friends._replace(attended=now))
        model = model.with_effect(Listen(partial(_attend, now)))
    return model


def posted(model: Model, answer: Posted) -> Model:
    identity = identity_of(answer.seat.id)
    each = held(model, identity)
    if each is None:
        return model
    model = model.with_state(model.state_of(Friends)._replace(can_share=answer.can_share))
    model = holding(model, each := each._replace(posting=False))
    if not answer.link:
        return with_kept(model, identity, answer.kept) if answer.kept else without(model, identity)
    if answer.unstored:
        text = _("This browser is not saving your seat ({cause}). Keep this page open.")
        model = model.notify(Notice(text.format(cause=answer.unstored), lasting=True))
    if not (each.link or each.kept) and (last := held(model, each.follows)):
        model = holding(model, last._replace(seat=offer_rematch(last.seat, answer.link)))
    each = each._replace(
        relay=each.relay or (CONNECTING if answer.relayed else ""), delivered=False
    )
    return holding(model, each._replace(kept=answer.kept, posted=answer.seat, link=answer.link))


def unposted(model: Model, identity: str, cause: str) -> Model:
    """The next change tries again, and so does opening the match."""
    if each := held(model, identity):
        model = holding(model, each._replace(posting=False, posted=each.seat, link=""))
    return model.refuse(_("That did not work: {cause}").format(cause=cause))


def with_kept(model: Model, identity: str, kept: Document | None) -> Model:
    """Takes in what is stored, which another tab may have written. Raises a BackgammonError."""
    each = held(model, identity)
    if not kept or (each and each.kept == kept):
        return model
    try:
        seat = read_seat(kept)
    except BackgammonError as error:
        raise error.at(_("A saved match cannot be read, and is kept as it is")) from None
    if each is None:
        return holding(model, Held(seat, kept))
    return holding(model, each._replace(seat=reconciled(seat, each.seat), kept=kept))


async def _post(each: Held, host: Host) -> Posted:
    script, seat = await host.script(SCRIPT), each.seat
    identity, unstored = identity_of(seat.id), ""
    item = SEAT.item(identity, seat_document(seat))
    ours = SEAT.parse(item.text)

    async def swap(transaction: Transaction) -> Document | None:
        """What another tab has stored may have been sent, so it stands."""
        stored = await transaction.get(SEAT, identity)
        if stored != each.kept:
            return stored
        transaction.put(item)
        return ours

    try:
        kept = await host.store.change(swap)
    except StorageError as error:
        kept, unstored = each.kept, host.cause(error)
    answer = partial(Posted, seat, kept, relayed=script.hasRelays(), can_share=script.canShare())
    if kept != ours and not unstored:
        return answer(link="")
    if script.hasRelays():
        before = each.posted if each.link else None
        wish = {
            "match": identity,
            "secret": seat.secret,
            "channel": seat.terms.channel,
            "friend": seat.friend.key if seat.friend else "",
            "letter": _signed(script, seat, by_relay=True),
            "needed": before is None or worth_relaying(seat, before),
        }
        script.relay(json.dumps(wish))
    return answer(link=_signed(script, seat, by_relay=False), unstored=unstored)


def _signed(script: Any, seat: Seat, *, by_relay: bool) -> str:
    letter = write(seat, by_relay=by_relay)
    return links.pack(letter, script.sign(seat.secret, links.digest_to_sign(letter)))


async def _attend(identity: str, host: Host, _send: object) -> None:
    (await host.script(SCRIPT)).attend(identity)
