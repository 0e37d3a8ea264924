"""Puts a match into the store, together with every copy of it that is there already."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from bgcore.engine.levels import LEVELS
from bgcore.errors import BackgammonError
from bgcore.formats.documents import Document, load
from bgcore.storage.kind import Item, Key
from bgcore.storage.kinds import MADE_BY_THE_ENGINE, OF_A_MATCH, SEARCH_INDEX, kind_named
from bgcore.storage.kinds.matches import SAVE, SUMMARY, aliases_of, save_item, summary_of
from bgcore.storage.match_merge import continues, merge_saves, same_play
from bgcore.storage.transaction import ADDED, KNOWN, MERGED, Transaction


class Merged(NamedTuple):
    id: str
    save: Document
    fate: str
    has_parted: bool = False
    """Another copy of it has gone on differently, and both are kept."""
    drops_review: bool = False
    """A review was of another record of the match, and has to be made again."""


async def merge_match(
    transaction: Transaction,
    identity: str,
    save: Document,
    review: Sequence[Item] = (),
    *,
    deleted: int = 0,
    folds_twins: bool = True,
) -> Merged:
    """`review` is what the engine has made of it, and `deleted` the day of its deletion.

    A match that is open on a board has not `folds_twins`: it may be a copy that is played on.
    """
    aliases = aliases_of(save) if folds_twins else save["origins"]
    ids = dict.fromkeys((identity, *await transaction.holders(aliases)))
    stored = {each: found for each in ids if (found := await transaction.get(SAVE, each))}
    merged, copies = save, dict[str, Document]()
    # Twice, since one copy may show that another, which was passed over, is the same match.
    for each, found in [*stored.items()] * 2:
        if each not in copies and (both := merge_saves(found, merged)):
            merged, copies[each] = both, found
    home = next(iter(copies), None) or await _free_id(transaction, identity, save)
    before, days = transaction.changes, [deleted]
    drops_review = False
    for each, found in copies.items():
        days.append((await transaction.get(SUMMARY, each) or {}).get("deleted", 0))
        if each != home:
            drops_review |= await _fold(transaction, each, found, home, merged)
        elif not continues(merged, found):
            keys = [key for key in await transaction.keys(home) if key.kind in MADE_BY_THE_ENGINE]
            transaction.delete(keys)
            drops_review |= bool(keys and not review)
    before_save = transaction.changes
    if merged != copies.get(home):
        transaction.put(save_item(home, merged))
    # A match stays deleted only if every copy of it is.
    summary = summary_of(merged, max(days) if all(days) else 0)
    if summary != await transaction.get(SUMMARY, home):
        transaction.put(SUMMARY.item(home, summary))
    is_alike = home in copies and _content(merged) == _content(copies[home])
    unseen = transaction.changes - before_save if is_alike else 0
    is_stale = home in copies and not same_play(copies[home], merged)
    drops_review |= await _take_review(transaction, home, merged, save, review, is_stale)
    comes_back = not deleted and all(days[1:])
    if copies and not comes_back:
        fate = MERGED if transaction.changes - before > (0 if drops_review else unseen) else KNOWN
        return Merged(home, merged, fate, drops_review=drops_review and fate == MERGED)
    has_parted = any({*each["origins"]} & {*save["origins"]} for each in stored.values())
    return Merged(home, merged, ADDED, has_parted and not copies)


async def mark_deleted(transaction: Transaction, ids: Sequence[str], day: int) -> None:
    """At day 0 the matches come back."""
    await transaction.texts([Key(identity, SUMMARY.name) for identity in ids])
    for identity in ids:
        if summary := await transaction.get(SUMMARY, identity):
            summary = {key: value for key, value in summary.items() if key != "deleted"}
            transaction.put(SUMMARY.item(identity, summary | ({"deleted": day} if day else {})))


async def erase(transaction: Transaction, identity: str, *, only_deleted: bool) -> None:
    """For good, with all that belongs to the match. Another tab may just have brought it back."""
    if only_deleted and "deleted" not in (await transaction.get(SUMMARY, identity) or {}):
        return
    transaction.delete(key for key in await transaction.keys(identity) if key.kind in OF_A_MATCH)


def _content(save: Document) -> Document:
    """What a player can see of it."""
    return {key: save[key] for key in save if key not in ("origins", "added", "played")}


async def _free_id(transaction: Transaction, identity: str, save: Document) -> str:
    while await transaction.get(SAVE, identity):
        identity += f"-{save['facts'].get('identity', '')[:8]}"
    return identity


async def _fold(
    transaction: Transaction, identity: str, save: Document, home: str, merged: Document
) -> bool:
    """Moves what belongs to a second copy over to the first."""
    keys = [key for key in await transaction.keys(identity) if key.kind in OF_A_MATCH]
    review = []
    for key, text in zip(keys, await transaction.texts(keys), strict=True):
        if key.kind in MADE_BY_THE_ENGINE:
            review.append(Item(key, text, kind_named(key.kind).listed))
        elif key.kind not in (SAVE.name, SUMMARY.name, SEARCH_INDEX):
            kind = kind_named(key.kind)
            if (value := await transaction.get(kind, identity)) is not None:
                await transaction.merge(kind, home, value)
    transaction.delete(keys)
    return await _take_review(transaction, home, merged, save, review, is_stale=False)


async def _take_review(
    transaction: Transaction,
    home: str,
    merged: Document,
    save: Document,
    review: Sequence[Item],
    is_stale: bool,
) -> bool:
    """The better of two reviews stands whole, and the other fills its gaps.

    `is_stale` says that the stored one is of an earlier stage. Tells whether `review` is dropped.
    """
    if not review:
        return False
    if not continues(merged, save):
        return True
    theirs = {item.key._replace(id=home): item for item in review}
    ours = dict(zip(theirs, await transaction.texts(list(theirs)), strict=True))
    their_worth = _worth({key: item.text for key, item in theirs.items()})
    is_better = same_play(merged, save) and (is_stale or their_worth > _worth(ours))
    for key, item in theirs.items():
        if is_better or not ours[key]:
            transaction.put(item._replace(key=key))
    return False


def _worth(review: Mapping[Key, str]) -> tuple[int, int]:
    """A whole review beats a part of one, a deeper level a shallower, and more findings fewer."""
    depth = -1
    for key, text in review.items():
        with suppress(BackgammonError, ValueError):
            if key.kind == "scores" and text:
                depth = list(LEVELS).index(load(text).get("level", ""))
    return depth, sum(map(len, review.values()))
