"""A review in the store: an item for each game, and what they add up to."""

from binascii import crc32
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from bgcore.analysis.review.finding import Finding, StoredReview, findings_document, read_review
from bgcore.analysis.review.match_review import moments_of
from bgcore.analysis.statistics.scoresheet import Scorer
from bgcore.errors import BackgammonError
from bgcore.formats.actions import format_entry
from bgcore.formats.documents import Document, member
from bgcore.formats.matches.heading import stamp
from bgcore.formats.slices import Slices
from bgcore.rules import Match
from bgcore.rules.match import GameLog
from bgcore.storage.kinds.matches import SUMMARY
from bgcore.storage.kinds.profile import ONLY, QUEUE
from bgcore.storage.kinds.reviews import DIAGRAMS, REVIEW, SCORES, Scores
from bgcore.storage.store import Store
from bgcore.storage.transaction import Transaction
from bgcore.ui.app.host import Host
from bgcore.ui.app.match.session import Moment, Session
from bgcore.ui.app.slicing import sliced
from bgcore.ui.shared.reviews import MatchReview, in_order

_AT_A_TIME = 10


class Stored(NamedTuple):
    moments: tuple[Moment, ...]
    """All that the match has."""
    games: dict[int, StoredReview]
    trouble: str = ""
    """Why some of it cannot be read."""


async def read_stored(host: Host, session: Session) -> Stored:
    keys = await host.store.database.keys(session.id) if session.id else []
    games = [key for key in keys if key.kind == REVIEW.name]
    texts = await host.store.texts(games) if games else []
    return await sliced(host, reading(texts, session.match))


async def keep(host: Host, review: MatchReview, games: Iterable[int], is_whole: bool) -> None:
    """Stores these games, and the scores of a review that is whole."""
    identity = review.session.id
    items = [REVIEW.item(identity, game_document(review, game), game + 1) for game in games]
    if is_whole:
        scores, diagrams = await sliced(host, scoring(review))
        items += SCORES.item(identity, scores), DIAGRAMS.item(identity, diagrams)

    async def write(transaction: Transaction) -> None:
        # The match may have been erased meanwhile.
        if await transaction.get(SUMMARY, identity):
            for item in items:
                transaction.put(item)

    await host.store.change(write)


async def dequeue(store: Store, identity: str) -> None:
    async def remove(transaction: Transaction) -> None:
        queue = await transaction.get(QUEUE, ONLY) or {}
        rest = {each: order for each, order in queue.items() if each != identity}
        transaction.put(QUEUE.item(ONLY, rest or None))

    # A queue that is only in the journal would have the match come up again and again.
    await store.flush()
    await store.change(remove)


def game_document(review: MatchReview, game: int) -> Document:
    log = review.session.match.games[game]
    found = (review.findings.get((game, index)) for index in range(len(log.entries)))
    findings = [each for each in found if each]
    document = findings_document(findings, review.level, review.engine)
    return document | {"played": _played(log, findings)}


def reading(texts: Iterable[str], match: Match) -> Slices[Stored]:
    indexes, games, trouble = [], {}, ""
    for log in match.games:
        indexes.append(moments_of(log))
        yield
    for text in texts:
        try:
            document = REVIEW.parse(text)
            review = yield from _review(document)
        except BackgammonError as error:
            trouble = str(error)
            continue
        for game, group in groupby(review.findings, lambda finding: finding.game):
            findings = tuple(group)
            if game >= len(indexes) or not {each.index for each in findings} <= set(indexes[game]):
                continue
            # Moves that were taken back leave findings for moments that are gone.
            if document.get("played") in (None, _played(match.games[game], findings)):
                games[game] = review._replace(findings=findings)
            yield
    moments = tuple((game, index) for game, each in enumerate(indexes) for index in each)
    return Stored(moments, games, trouble)


def scoring(review: MatchReview) -> Slices[tuple[Scores, Document]]:
    """What a complete review adds up to, and the diagrams of its errors."""
    match, scorer = review.session.match, Scorer(review.session.match)
    for finding in in_order(review.findings):
        scorer.add(finding)
        yield
    return Scores(review.level, review.engine, stamp(match), scorer.sheets()), scorer.diagrams


def _review(document: Document) -> Slices[StoredReview]:
    rows, findings = member(document, "findings", list), list[Finding]()
    for first in range(0, len(rows), _AT_A_TIME):
        yield
        findings += read_review(document | {"findings": rows[first : first + _AT_A_TIME]}).findings
    return read_review(document | {"findings": []})._replace(findings=tuple(findings))


def _played(log: GameLog, findings: Iterable[Finding]) -> int:
    last = max((finding.index for finding in findings), default=-1)
    return crc32("\n".join(map(format_entry, log.entries[: last + 1])).encode())
