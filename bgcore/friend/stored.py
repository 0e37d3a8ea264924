"""A seat as it is kept on a device and in a backup. It holds the secret, so no export has it."""

from bgcore.formats.documents import Document, clean, member, version
from bgcore.friend import letters
from bgcore.friend.dice import VALUE
from bgcore.friend.seat import GUEST, Seat, caught_up, unplayed

FORMAT = 1


def seat_document(seat: Seat) -> Document:
    return {
        "seat": FORMAT,
        "revision": revision(seat),
        "match": seat.id,
        # Tells which seats need a relay, without a replay of each.
        "over": seat.over,
        "terms": letters.terms_document(seat.terms),
        "player": seat.player,
        "secret": seat.secret,
        "own": letters.log_document(seat.own),
        "friend": letters.log_document(seat.friend) if seat.friend else {},
        "acknowledged": seat.acknowledged,
        "disputed": seat.disputed,
    } | ({} if seat.trusting is None else {"trusting": seat.trusting})


def read_seat(document: Document) -> Seat:
    """Replays the match. Raises a BackgammonError."""
    version(document, "seat", FORMAT)
    terms = letters.read_terms(member(document, "terms", dict))
    own, friend = letters.read_log(member(document, "own", dict)), member(document, "friend", dict)
    seat = Seat(
        member(document, "match", str),
        terms,
        letters.count(document.get("player"), GUEST),
        letters.shaped(document, "secret", VALUE),
        own,
        letters.read_log(friend) if friend else None,
        unplayed(terms),
        letters.count(document.get("acknowledged"), len(own.actions)),
        clean(document.get("disputed"), "disputed"),
        member(document, "trusting", bool) if "trusting" in document else None,
    )
    return caught_up(seat)


def revision(seat: Seat) -> int:
    """Grows with every change, so that of two copies the later can be kept. Play counts most."""
    logs = [log for log in (seat.own, seat.friend) if log]
    played = sum(len(log.actions) + log.draw + log.left for log in logs)
    said = sum(log.renamed + bool(log.rematch) + max(log.remarks, default=(0,))[0] for log in logs)
    return 10**6 * played + min(said + bool(seat.disputed), 10**6 - 1)
