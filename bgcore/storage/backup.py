"""Packs stored items into a file. web/js/storage/backup.js writes it as a stream."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from bgcore.errors import FormatError
from bgcore.formats.documents import Document
from bgcore.storage.database import StorageError
from bgcore.storage.kind import Item, Key
from bgcore.storage.kinds import BACKED_UP, MADE_BY_THE_ENGINE, OF_A_MATCH, SEARCH_INDEX
from bgcore.storage.kinds.matches import SAVE, SUMMARY, save_item, summary_of
from bgcore.storage.store import Store

Progress = Callable[[int], object]


async def back_up_all(store: Store, progress: Progress) -> object:
    """With the secret keys of seats, and the seeds of unfinished games."""
    return await store.database.back_up(BACKED_UP, None, await _unwritten(store), progress)


async def back_up_seat(store: Store, identity: str) -> object:
    """One match with a distant friend and its secret key, to go on with it on another device."""
    unwritten, kinds = await _unwritten(store), [each for each in OF_A_MATCH if each in BACKED_UP]
    return await store.database.back_up(kinds, [identity], unwritten, lambda _count: None)


async def export_matches(store: Store, ids: Sequence[str], progress: Progress) -> object:
    """With their reviews, to be handed on: it holds no key, and no seed of an unfinished game."""
    instead = {item.key: item for item in await _unwritten(store)}

    async def text_of(key: Key) -> str:
        return instead[key].text if key in instead else (await store.texts([key]))[0]

    shareable = []
    for identity in ids:
        # One that cannot be read may hold anything, and is left out.
        with suppress(FormatError):
            summary = SUMMARY.parse(await text_of(Key(identity, SUMMARY.name)))
            if summary.get("live_seed"):
                save = _without_live_seed(SAVE.parse(await text_of(Key(identity, SAVE.name))))
                items = save_item(identity, save), SUMMARY.item(identity, summary_of(save))
                instead |= {item.key: item for item in items}
            shareable += [identity] if summary.get("variant") else []
    kinds = SAVE.name, SUMMARY.name, *MADE_BY_THE_ENGINE, SEARCH_INDEX
    return await store.database.back_up(kinds, shareable, [*instead.values()], progress)


async def _unwritten(store: Store) -> list[Item]:
    with suppress(StorageError):
        await store.flush()
    return await store.as_if_flushed()


def _without_live_seed(save: Document) -> Document:
    *earlier, last = save["record"]["games"]
    last = {key: value for key, value in last.items() if key not in ("seed", "seed_from")}
    record = save["record"] | {"games": [*earlier, last]}
    return save | {"record": record, "facts": save["facts"] | {"live_seed": False}}
