"""A review in the store: an item for each game, and what they add up to."""

from collections.abc import Iterable

from bgcore.analysis.review.finding import findings_document
from bgcore.analysis.search.index import indexing, rows_of
from bgcore.analysis.statistics.scoresheet import Scorer
from bgcore.formats.documents import Document
from bgcore.formats.matches.heading import stamp
from bgcore.formats.slices import Slices
from bgcore.rules import Match
from bgcore.storage.kinds.matches import SAVE, SUMMARY
from bgcore.storage.kinds.profile import ONLY, QUEUE
from bgcore.storage.kinds.reviews import DIAGRAMS, REVIEW, SCORES, Scores
from bgcore.storage.kinds.search import INDEX
from bgcore.storage.store import Store
from bgcore.storage.transaction import Transaction
from bgcore.ui.app.host import Host
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.slicing import sliced
from bgcore.ui.shared.reviews import MatchReview, in_order
from bgcore.ui.shared.stored_review import Stored, played, reading


async def read_stored(host: Host, session: Session) -> Stored:
    keys = await host.store.database.keys(session.id) if session.id else []
    games = [key for key in keys if key.kind == REVIEW.name]
    texts = await host.store.texts(games) if games else []
    return await sliced(host, reading(texts, session.match))


async def keep(host: Host, review: MatchReview, games: Iterable[int], is_whole: bool) -> None:
    """Stores these games, and the scores and the search's index of a review that is whole."""
    identity, match, index = review.session.id, review.session.match, None
    items = [REVIEW.item(identity, game_document(review, game), game + 1) for game in games]
    if is_whole:
        scores, diagrams = await sliced(host, scoring(review))
        items += SCORES.item(identity, scores), DIAGRAMS.item(identity, diagrams)
        index = await sliced(host, indexing(rows_of(match, review.findings.values())))

    async def write(transaction: Transaction) -> None:
        # The match may have been erased meanwhile.
        if await transaction.get(SUMMARY, identity):
            for item in items:
                transaction.put(item)
            if index and (save := await transaction.get(SAVE, identity)):
                transaction.put(INDEX.item(identity, index if _is_saved_as(save, match) else None))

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
    return document | {"played": played(log, findings)}


def scoring(review: MatchReview) -> Slices[tuple[Scores, Document]]:
    """What a complete review adds up to, and the diagrams of its errors."""
    match, scorer = review.session.match, Scorer(review.session.match)
    for finding in in_order(review.findings):
        scorer.add(finding)
        yield
    return Scores(review.level, review.engine, stamp(match), scorer.sheets()), scorer.diagrams


def _is_saved_as(save: Document, match: Match) -> bool:
    """Play or a note may have been added since the review began, also in another tab."""
    if "damaged" in save or save["facts"].get("stamp") != stamp(match):
        return False
    saved = [
        (len(game["actions"]), [(note["after"], note["text"]) for note in game.get("comments", ())])
        for game in save["record"]["games"]
    ]
    return saved == [
        (len(log.entries), [(note.after, note.text) for note in log.comments])
        for log in match.games
    ]
