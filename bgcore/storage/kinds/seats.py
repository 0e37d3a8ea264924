"""A seat in a match with a distant friend. It holds the player's secret key."""

from contextlib import suppress

from bgcore.errors import BackgammonError
from bgcore.formats.documents import Document, member
from bgcore.friend import stored
from bgcore.friend.receiving import reconciled
from bgcore.storage.kind import Kind, as_is, compact


def _read(seat: Document) -> Document:
    """Reading a seat whole replays its match, so that is left until it is needed."""
    member(seat, "revision", int)
    return seat


def _merge(first: Document, second: Document) -> Document:
    """Where they have played differently, the one that has come further stands."""
    behind, ahead = sorted((first, second), key=lambda seat: (seat["revision"], compact(seat)))
    if ahead != behind:
        with suppress(BackgammonError):
            return stored.seat_document(reconciled(*map(stored.read_seat, (ahead, behind))))
    return ahead


SEAT = Kind[Document]("seat", stored.FORMAT, read=_read, write=as_is, merge=_merge)
"""Under the id of its match's save."""
