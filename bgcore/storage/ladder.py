"""Adds up the stored outcomes again, where they may have changed behind the standing."""

from contextlib import suppress

from bgcore.analysis.ladder import Outcome, Standing, standings
from bgcore.errors import BackgammonError
from bgcore.storage.kinds.ladder import OUTCOME, STANDING
from bgcore.storage.kinds.profile import ONLY
from bgcore.storage.store import Store
from bgcore.storage.transaction import Transaction


async def recount(store: Store) -> list[Standing]:
    """Corrects the stored standing, and gives every one that led to it. Raises StorageError."""

    async def work(transaction: Transaction) -> list[Standing]:
        # Read first, so that this starts again if another tab ends a match meanwhile.
        stored = await transaction.get(STANDING, ONLY) or Standing()
        outcomes = store.with_unwritten(OUTCOME, await _outcomes(store))
        history = list(standings({key: each for key, each in outcomes.items() if each}))
        if history[-1] != stored:
            transaction.put(STANDING.item(ONLY, history[-1]))
        return history

    return await store.change(work)


async def _outcomes(store: Store) -> dict[str, Outcome]:
    outcomes, after, has_more = {}, "", True
    while has_more:
        rows, has_more = await store.database.page(OUTCOME.name, after)
        for identity, text in rows:
            with suppress(BackgammonError):
                outcomes[identity] = OUTCOME.parse(text)
            after = identity
    return outcomes
