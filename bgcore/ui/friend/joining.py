"""The ways into a match with a distant friend: an invitation, a link, or its save."""

from contextlib import suppress
from typing import Any

from bgcore.errors import BackgammonError, FormatError
from bgcore.formats.documents import member
from bgcore.friend import links
from bgcore.friend.letters import Letter
from bgcore.friend.receiving import join, receive
from bgcore.friend.refusals import LinkError, refusal
from bgcore.friend.seat import Keys, Seat, invite
from bgcore.language import _
from bgcore.rules import Match
from bgcore.storage.database import StorageError
from bgcore.storage.kind import Key
from bgcore.storage.kinds.matches import SUMMARY
from bgcore.storage.kinds.seats import SEAT
from bgcore.storage.matches import erase
from bgcore.ui.app import routes
from bgcore.ui.app.addresses import parse_form
from bgcore.ui.app.effects import Ask, Listen
from bgcore.ui.app.host import Host
from bgcore.ui.app.match.seats import YOURS, turn_in
from bgcore.ui.app.match.session import COLOURS
from bgcore.ui.app.messages import Notify
from bgcore.ui.app.model import Model
from bgcore.ui.friend import table
from bgcore.ui.friend.messages import Found, Invited, Opened, Refused, same
from bgcore.ui.friend.sending import SCRIPT, with_kept
from bgcore.ui.friend.state import (
    ABOUT_RELAYS,
    Held,
    at_table,
    held,
    holding,
    identity_of,
    in_play,
    without,
)


def start(model: Model, match: Match, follows: str = "") -> Model:
    async def ask(host: Host) -> Invited:
        script = await host.script(SCRIPT)
        return Invited(match, _new_keys(script), follows, script.hasRelays())

    return model.with_effect(Ask(ask, same))


def invited(model: Model, message: Invited) -> Model:
    name, last = message.match.players[0], held(model, message.follows)
    today = model.world.date()
    name = last.seat.own.name if last else _own_name(model) if name in COLOURS else name
    seat = invite(message.keys, message.match.settings, name, today)
    return _seated(model, Held(seat, follows=message.follows), message.relayed and not last)


def open_link(model: Model, text: str) -> Model:
    sealed = links.unpack(text)
    identity = identity_of(sealed.letter.match)

    async def ask(host: Host) -> Opened | Refused:
        script, save = await host.script(SCRIPT), ""
        try:
            letter = verified(script, sealed)
        except LinkError as error:
            return Refused(str(error))
        # Where nothing can be stored, a match lasts as long as its page.
        with suppress(StorageError):
            _identity, save = await host.store.match(identity)
        return Opened(text, letter, save, _new_keys(script), script.hasRelays())

    return model.with_effect(Ask(ask, same))


def verified(script: Any, sealed: links.Sealed) -> Letter:
    """Raises LinkError."""
    if not script.verify(sealed.letter.log.key, sealed.digest, sealed.signature):
        raise refusal("forged")
    return sealed.letter


def opened(model: Model, message: Opened) -> Model:
    letter = message.letter
    identity = identity_of(letter.match)
    stored = model.stored(SEAT).get(identity)
    model = with_kept(model, identity, stored)
    each = held(model, identity)
    if each and each.kept and not stored:
        # The match has been erased.
        model, each = without(model, identity), None
    if each is None:
        seat = join(message.keys, letter, _own_name(model))
        return _seated(model, Held(seat), message.relayed)
    try:
        seat = receive(each.seat, letter)
    except LinkError as error:
        each = each._replace(seat=disputing(each.seat, error, message.text))
        model, session = holding(model, each), in_play(model)
        if session is None or session.id != identity:
            model = model.send(routes.Resume(table.session_for(each.seat, message.save)))
        return model.send(Refused(str(error)))
    session = model.session_of(identity) or table.session_for(each.seat, message.save)
    if session.game.result and len(session.match.games) < len(seat.match.games):
        # The result has been seen, and this link is about the next game.
        session = session.with_match(session.match.next_game())
        model = model.map_session(identity, lambda _held: session)
    model = holding(model, each._replace(seat=seat, by_link=True, unsent=True))
    return model.send(routes.Resume(session))


def disputing(seat: Seat, error: LinkError, text: str) -> Seat:
    """A link that tells another past is kept beside ours."""
    return seat._replace(disputed=text) if error.code == "rewritten" else seat


def rejoin(model: Model, identity: str) -> Model:
    seats, session = model.stored(SEAT), model.session_of(identity)
    unfinished = [each for each, seat in seats.items() if not seat.get("over")]

    async def find(host: Host) -> Found:
        if not unfinished:
            return Found(())
        relayed = (await host.script(SCRIPT)).hasRelays()
        texts = await host.store.texts([Key(each, SUMMARY.name) for each in unfinished])
        summaries = zip(unfinished, (SUMMARY.parse(t) if t else {} for t in texts), strict=True)
        listed = ((each, summary) for each, summary in summaries if not summary.get("deleted"))
        return Found(
            tuple(each for each, summary in listed if relayed or summary.get("turn") == YOURS)
        )

    if each := held(model, identity):
        model = holding(model, each._replace(shown=None, posted=None))
    elif session and turn_in(session.seats) and identity not in seats:
        raise FormatError("no-seat", _("Your seat in this match is not in this browser."))
    model = with_kept(model, identity, seats.get(identity))
    model = _with_last_match(model, identity)
    return model.with_effect(Ask(find, same, lambda _cause: Found(())))


def _with_last_match(model: Model, identity: str) -> Model:
    """An unanswered rematch needs the seat that offered it."""
    each = held(model, identity)
    if each is None or each.seat.friend or each.follows:
        return model
    for last, stored in model.stored(SEAT).items():
        # One that cannot be read says so when it is opened.
        with suppress(BackgammonError):
            offer = member(member(stored, "own", dict), "rematch", str, "")
            if offer and _match_in(offer) == identity:
                return holding(with_kept(model, last, stored), each._replace(follows=last))
    return model


def take_up_rematch(model: Model, last: Seat) -> Model:
    """Opens the offer that stands. Our own is erased if it has given way unanswered."""
    offer = routes.Follow({"friend": last.friends_offer or last.own.rematch})
    if not (last.friends_offer and last.own.rematch):
        return model.send(offer)
    ours = _match_in(last.own.rematch)
    if model.stored(SEAT).get(ours, {}).get("friend"):
        return model.send(offer)

    async def withdraw(host: Host) -> None:
        await host.store.change(lambda transaction: erase(transaction, ours, only_deleted=False))

    if model.session_of(ours):
        model = model.send(routes.Deleted(ours))
    return unseat(model, ours).with_effect(Ask(withdraw, lambda _done: offer, lambda _cause: offer))


def _match_in(invitation: str) -> str:
    return identity_of(links.unpack(invitation).letter.match)


def follow(before: Model, model: Model) -> Model:
    """Takes in what another tab or a restore has done to the seat at the table."""
    each = at_table(model)
    # A tab that is out of sight would only play its sounds twice.
    if each is None or each.posting or model.device.hidden:
        return model
    identity = identity_of(each.seat.id)
    stored, was = model.stored(SEAT).get(identity), held(before, identity)
    is_due = before.device.hidden or (was and was.posting)
    if is_due or stored is not before.stored(SEAT).get(identity):
        with suppress(BackgammonError):
            return with_kept(model, identity, stored)
    return model


def found(model: Model, ids: tuple[str, ...]) -> Model:
    for identity in ids:
        # One that cannot be read says so when it is opened.
        with suppress(BackgammonError):
            if not held(model, identity):
                model = with_kept(model, identity, model.stored(SEAT).get(identity))
    return model


def unseat(model: Model, identity: str) -> Model:
    async def unfollow(host: Host, _send: object) -> None:
        (await host.script(SCRIPT)).unfollow(identity)

    return without(model, identity).with_effect(Listen(unfollow))


def _seated(model: Model, each: Held, relayed: bool) -> Model:
    model = holding(model, each._replace(unsent=True))
    model = model.send(routes.Resume(table.session_for(each.seat)))
    return model.send(Notify(_(ABOUT_RELAYS))) if relayed else model


def _own_name(model: Model) -> str:
    """The one that was last given on the start screen, or else picked in an imported match."""
    name = parse_form(model.preferences.setup).get("white", "").strip()
    return next(
        (each for each in (name, *model.names.claimed.present) if each not in ("", *COLOURS)), ""
    )


def _new_keys(script: Any) -> Keys:
    return Keys(*script.newKeys().split())
