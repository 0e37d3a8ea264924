"""Gathers a round's positions: from the stored matches first, and then from the problem bank."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import TypeVar

from bgcore.errors import BackgammonError
from bgcore.formats import format_position, parse_position
from bgcore.formats.slices import Slices
from bgcore.learning import problem_bank
from bgcore.learning.drills.questions import IN_PERCENT, ROUND, Drill, question_from, sameness
from bgcore.rules import VARIANTS, Game, Match, Phase
from bgcore.storage.database import StorageError
from bgcore.storage.kinds.matches import SUMMARY
from bgcore.ui.app.host import Host
from bgcore.ui.app.match.saves import load_match
from bgcore.ui.app.slicing import sliced

T = TypeVar("T")

_MATCHES = 3
"""Each has to be replayed while the player waits."""
_SUMMARIES = 200
"""So many are tried for matches that fit."""
_FROM_A_GAME = 3
_OPENING = 8
"""A game's first entries, whose counts a player knows by heart."""

Found = dict[Hashable, str]


async def gather(host: Host, drill: Drill, secret: str) -> tuple[str, ...]:
    found: Found = {}
    with suppress(StorageError):
        for identity in await _stored_matches(host, drill, secret):
            # The list of matches is the place that tells of a damaged one.
            with suppress(BackgammonError):
                if len(found) < ROUND:
                    match = (await load_match(host, identity)).match
                    await sliced(host, _from_match(found, drill, match, secret + identity))
    if len(found) < ROUND:
        bank = problem_bank.read_bank((await host.data(problem_bank.FILE)).decode())
        games = (parse_position(each.position) for each in _shuffled(bank, secret))
        await sliced(host, _add(found, drill, games, ROUND))
    return tuple(_shuffled([*found.values()], secret))


async def _stored_matches(host: Host, drill: Drill, secret: str) -> list[str]:
    rows, has_more = await host.store.database.page(SUMMARY.name, "")
    while has_more:
        more, has_more = await host.store.database.page(SUMMARY.name, rows[-1][0])
        rows += more
    tried = zip(range(_SUMMARIES), _shuffled(rows, secret), strict=False)
    return [identity for _number, (identity, text) in tried if _fits(drill, text)][:_MATCHES]


def _fits(drill: Drill, text: str) -> bool:
    try:
        summary = SUMMARY.parse(text)
    except BackgammonError:
        return False
    # A `turn` marks an unfinished match with a friend, which is not to be studied.
    if summary.get("deleted") or summary.get("turn"):
        return False
    variant = VARIANTS.get(str(summary.get("variant")))
    has_score = bool(summary.get("length")) and not summary.get("tavla")
    return bool(variant and not variant.starts_in_hand) and (has_score or drill not in IN_PERCENT)


def _from_match(found: Found, drill: Drill, match: Match, secret: str) -> Slices[None]:
    for number, log in _shuffled([*enumerate(match.games)], secret):
        entries = log.entries if drill in IN_PERCENT else log.entries[_OPENING:]
        games = [each.before for each in entries if each.before.phase is not Phase.MOVE]
        most = len(found) + (1 if drill == "equities" else _FROM_A_GAME)
        yield from _add(found, drill, _shuffled(games, f"{secret}{number}"), min(most, ROUND))


def _add(found: Found, drill: Drill, games: Iterable[Game], until: int) -> Slices[None]:
    for game in games:
        if len(found) >= until:
            return
        if question := question_from(drill, game):
            found.setdefault(sameness(drill, question), format_position(question))
        yield


def _shuffled(items: Sequence[T], secret: str) -> Iterator[T]:
    """It draws one at a time, since a round needs few of thousands."""
    left = list(items)
    while left:
        yield left.pop(
            int.from_bytes(sha256(f"{secret}:{len(left)}".encode()).digest()) % len(left)
        )
