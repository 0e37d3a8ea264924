"""Merges a backup, or an earlier release's database, into the store."""

from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from bgcore.errors import BackgammonError
from bgcore.formats.slices import Slices
from bgcore.storage.database import Batches, StorageError
from bgcore.storage.kind import Item
from bgcore.storage.kinds import LOCAL, MADE_BY_THE_ENGINE, OF_A_MATCH, SEARCH_INDEX, kind_named
from bgcore.storage.kinds.ladder import OUTCOME
from bgcore.storage.kinds.matches import SAVE, SUMMARY
from bgcore.storage.kinds.profile import ONLY, QUEUE, SCORE
from bgcore.storage.ladder import recount
from bgcore.storage.matches import merge_match
from bgcore.storage.migrations.backups import OldBackup
from bgcore.storage.report import PARTED, UNREADABLE, UNREVIEWED, Report
from bgcore.storage.store import Store
from bgcore.storage.transaction import ADDED, KNOWN, Transaction

_AT_A_TIME = 10


class Restore:
    def __init__(
        self,
        store: Store,
        sliced: Callable[[Slices[Any]], Awaitable[Any]],
        progress: Callable[[int], object],
        device: str = "",
    ) -> None:
        """`sliced` does long work. Settings of an earlier release count as those of `device`."""
        self._store, self._progress = store, progress
        self._old = OldBackup(device, sliced)
        self._homes: dict[str, str] = {}
        """The ids under which the matches are stored here."""
        self.report = Report()

    async def run(self, batches: Batches) -> Report:
        """Stores what can be read and has room. What came before a fault stays."""
        report = self.report
        try:
            while not report.end:
                batch = await batches.next()
                report.counts.update((key.kind, ADDED) for key in batch.added)
                report.counts.update((key.kind, KNOWN) for key in batch.known)
                groups = [*batch.groups, *await self._old.groups(batch.lines)]
                for first in range(0, len(groups), _AT_A_TIME):
                    work = partial(self._merge, groups[first : first + _AT_A_TIME])
                    report.counts += await self._store.change(work)
                report.end = self._old.fault or batch.end
                self._progress(report.matches)
            if any(kind == OUTCOME.name for kind, _fate in report.counts):
                await recount(self._store)
        except StorageError as error:
            report.end, report.cause = "unstored", str(error)
        return report

    async def _merge(
        self, groups: Sequence[Sequence[Item]], transaction: Transaction
    ) -> Counter[tuple[str, str]]:
        counts: Counter[tuple[str, str]] = Counter()
        orders: dict[str, str] = {}
        for group in groups:
            counts.update(await self._merge_group(transaction, group, orders))
        if orders:
            await transaction.merge(QUEUE, ONLY, orders)
        return counts

    async def _merge_group(
        self, transaction: Transaction, group: Sequence[Item], orders: dict[str, str]
    ) -> list[tuple[str, str]]:
        """Adds to `orders`, since the queue is one item and may be long."""
        fates, values, review = [], dict[str, Any](), []
        identity = group[0].key.id
        indexes = [item for item in group if item.key.kind == SEARCH_INDEX]
        is_new = indexes and not await transaction.keys(identity)
        for item in (each for each in group if each not in indexes):
            try:
                kind = kind_named(item.key.kind)
                if kind.name in MADE_BY_THE_ENGINE:
                    review.append(item._replace(listed=kind.listed))
                else:
                    values[kind.name] = kind.parse(item.text)
            except BackgammonError:
                transaction.set_aside(item)
                fates.append((item.key.kind, UNREADABLE))
        deleted = values.pop(SUMMARY.name, {}).get("deleted")
        if save := values.pop(SAVE.name, None):
            day = deleted if isinstance(deleted, int) else 0
            merged = await merge_match(transaction, identity, save, review, deleted=day)
            self._homes[identity] = merged.id
            # An index is of the match as the backup has it, and not of what a merge makes of it.
            for item in indexes if is_new and merged.id == identity else ():
                transaction.put(item._replace(listed=True))
            fates.append((SAVE.name, merged.fate))
            fates += [(SAVE.name, PARTED)] if merged.has_parted else []
            fates += [(SAVE.name, UNREVIEWED)] if merged.drops_review else []
        is_of_a_match = review or not values.keys().isdisjoint(OF_A_MATCH)
        home = await self._home(transaction, identity) if save or is_of_a_match else identity
        if review and not save:
            await self._more_games(transaction, home, review)
        for name, value in values.items():
            if name == QUEUE.name:
                # Only a migration brings one, to have its match added up or reviewed again.
                orders[home] = value.get(identity, SCORE)
            elif name not in LOCAL:
                target = home if name in OF_A_MATCH else identity
                fates.append((name, await transaction.merge(kind_named(name), target, value)))
        return fates

    async def _home(self, transaction: Transaction, identity: str) -> str:
        """A run that was cut off may have merged the match into a copy with another id."""
        if identity in self._homes:
            return self._homes[identity]
        holders = await transaction.holders([identity])
        return holders[0] if holders and identity not in holders else identity

    async def _more_games(self, transaction: Transaction, home: str, review: list[Item]) -> None:
        """A long session comes in several groups. A game's review knows which play it is of."""
        if await transaction.get(SUMMARY, home) is None:
            return
        items = [item._replace(key=item.key._replace(id=home)) for item in review]
        stored = await transaction.texts([item.key for item in items])
        for item, text in zip(items, stored, strict=True):
            if not text:
                transaction.put(item)
