"""Makes the index of a match that has none, from its save and its stored review."""

from collections.abc import Sequence

from bgcore.analysis.search.index import Index, indexing, rows_of
from bgcore.errors import BackgammonError
from bgcore.formats.record import replaying
from bgcore.formats.slices import Slices
from bgcore.storage.database import StorageError
from bgcore.storage.kind import Key
from bgcore.storage.kinds.matches import SAVE
from bgcore.storage.kinds.reviews import REVIEW
from bgcore.storage.kinds.search import INDEX
from bgcore.storage.transaction import Transaction
from bgcore.ui.app.host import Host
from bgcore.ui.app.slicing import sliced
from bgcore.ui.shared.stored_review import reading

_MATCHES, _REPLAYS = 100, 10
"""After so many, or so many with a review, the results are brought up to date."""


async def index_some(host: Host, ids: Sequence[str]) -> dict[str, Index]:
    """Stores the indexes of the first of these matches, and gives those that it could not store."""
    made, stored = dict[str, Index](), set[str]()

    async def work(transaction: Transaction) -> None:
        made.clear()
        stored.clear()
        for identity in ids[:_MATCHES]:
            (save,) = await transaction.texts([Key(identity, SAVE.name)])
            made[identity] = await _index(host, transaction, identity, save)
            if save:
                transaction.put(INDEX.item(identity, made[identity]))
                stored.add(identity)
            if sum(bool(index.size) for index in made.values()) == _REPLAYS:
                break

    try:
        await host.store.change(work)
    except StorageError:
        if not made:
            raise
        return made
    return {identity: index for identity, index in made.items() if identity not in stored}


async def _index(host: Host, transaction: Transaction, identity: str, save: str) -> Index:
    """An empty one for a match that has no review, or cannot be read."""
    try:
        document = SAVE.parse(save)
    except BackgammonError:
        return Index()
    if "damaged" in document:
        return Index()
    # Also those that are not there, so that the write fails if another tab adds one meanwhile.
    parts = range(1, len(document["record"]["games"]) + 1)
    reviews = await transaction.texts([Key(identity, REVIEW.name, part) for part in parts])

    def replayed() -> Slices[Index]:
        try:
            match = yield from replaying(document["record"])
        except BackgammonError:
            return Index()
        games = (yield from reading(filter(None, reviews), match)).games.values()
        return (yield from indexing(rows_of(match, (f for each in games for f in each.findings))))

    return await sliced(host, replayed()) if any(reviews) else Index()
