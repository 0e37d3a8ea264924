"""One match's review, from what is stored of it to its last finding."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from bgcore.analysis.review.finding import Finding
from bgcore.analysis.review.match_review import examine
from bgcore.engine.calls import EngineTask, together
from bgcore.engine.levels import DEFAULT, LEVELS, Level
from bgcore.engine.nets import engine_name
from bgcore.formats.matches.heading import stamp
from bgcore.language import _
from bgcore.rules import Match
from bgcore.storage.kinds.profile import COMPLETE, SCORE
from bgcore.ui.app import routes
from bgcore.ui.app.effects import Listen
from bgcore.ui.app.host import Host
from bgcore.ui.app.jobs import Job, Rank
from bgcore.ui.app.match.session import UNSAVED, Moment, Session
from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Model, Notice
from bgcore.ui.app.values import replace
from bgcore.ui.review import messages as m
from bgcore.ui.review.stored import dequeue, keep, read_stored
from bgcore.ui.shared.reviews import MatchReview, Reviews
from bgcore.ui.shared.seating import seated
from bgcore.ui.shared.stored_review import Stored

_BATCH = 12
"""Moments between two redraws."""
_UNDER_WAY = 2 * _BATCH
"""With a second batch begun, no worker waits for the slowest moment of the first."""

Send = Callable[[Message], object]


def current(model: Model, session: Session) -> MatchReview | None:
    """The review in memory, if the match has not changed since."""
    review = model.state_of(Reviews).get(session.id)
    if review is None or review.session.match.games is session.match.games:
        return review
    return review if session.id and stamp(review.session.match) == stamp(session.match) else None


def with_review(model: Model, review: MatchReview) -> Model:
    """Also drops the reviews that are neither running nor on a screen."""
    shown = {session.id for mode in model.modes if (session := mode.subject())}
    reviews = model.state_of(Reviews).items()
    kept = {key: each for key, each in reviews if key in shown or each.running or each.queued}
    return model.with_state(Reviews(kept | {review.session.id: review}))


def load(
    model: Model, session: Session, order: str = "", *, asked: bool = False, queued: bool = False
) -> Model:
    """Reads the stored review. With an order, the engine then judges what that asks for."""
    known = current(model, session)
    if known is None and (unsaved := _before_it_was_kept(model, session)):
        return _taken_over(model, replace(unsaved, session=session), order, queued)
    if known:
        # The match that is on the screen stays the one that `review_of` finds.
        known = replace(known, queued=True) if queued else replace(known, session=session)
        known = replace(known, asked=True) if asked else known
        if known.loading:
            return with_review(model, replace(known, order=order or known.order))
        if not order or (known.pending and order in (COMPLETE, SCORE)):
            return with_review(model, known)
    earlier = known or model.state_of(Reviews).get(session.id)
    if earlier and earlier.queued:
        order, queued = order or COMPLETE, True
    review = known or MatchReview(session, {}, asked=asked)
    review = replace(review, loading=True, pending=(), order=order, queued=queued or review.queued)
    return _fetched(model, review)


def _before_it_was_kept(model: Model, session: Session) -> MatchReview | None:
    """The review that was made while the match was only open from a link."""
    review = model.state_of(Reviews).get(UNSAVED)
    if not (session.id and review and review.findings):
        return None
    return review if _play_of(review.session.match) == _play_of(session.match) else None


def _play_of(match: Match) -> list[object]:
    return [(log.start, [entry.action for entry in log.entries]) for log in match.games]


def _taken_over(model: Model, review: MatchReview, order: str, queued: bool) -> Model:
    """It is stored under the match's id, and goes on if it was running."""
    others = {key: each for key, each in model.state_of(Reviews).items() if key != UNSAVED}
    order = order or (COMPLETE if review.running or review.complete else "")
    review = replace(review, loading=True, pending=(), order=order, asked=bool(order))
    return _fetched(model.with_state(Reviews(others)), replace(review, queued=queued))


def _fetched(model: Model, review: MatchReview) -> Model:
    session = review.session

    async def fetch(host: Host, send: Send) -> None:
        send(m.Loaded(session, await read_stored(host, session)))

    return with_review(model, review).with_effect(
        Listen(fetch, lambda cause: m.Unloaded(session.id, cause))
    )


def loaded(model: Model, review: MatchReview, stored: Stored) -> Model:
    order, parts = review.order, stored.games.values()
    found = {(each.game, each.index): each for part in parts for each in part.findings}
    # These were handed over meanwhile, or found no room on the disk.
    unstored = {game for game, index in review.findings if (game, index) not in found}
    made = {part[:2] for part in parts} | ({(review.level, review.engine)} if unstored else set())
    findings, engine = (
        {**review.findings, **found},
        engine_name(review.session.game.settings.variant),
    )
    level = order if order in LEVELS else min(made, default=(DEFAULT,))[0]
    fresh = {game for game, part in stored.games.items() if part[:2] == (level, engine)}
    pending = tuple(
        moment
        for moment in (stored.moments if order not in ("", SCORE) else ())
        if moment not in findings or (order in LEVELS and moment[0] not in fresh)
    )
    if not pending:
        engine = made.pop()[1] if len(made) == 1 else ""
    if stored.trouble and not review.queued:
        text = _("The saved review cannot be read, but it can be made again. {cause}")
        model = model.notify(Notice(text.format(cause=stored.trouble)))
    review = replace(review, findings=findings, level=level, engine=engine, pending=pending)
    review = replace(review, total=len(stored.moments), loading=False, order="")
    if order and not pending:
        return _finished(model, review, unstored)
    unstored -= _games(pending)
    return _store(model, review, unstored) if unstored else with_review(model, review)


def jobs(
    review: MatchReview,
    version: object,
    done: Callable[[list[Finding]], Message],
    failed: Callable[[str], Message],
) -> Iterator[Job[list[Finding]]]:
    """For the first pending moments. A new `version` of the match starts them afresh."""
    session, begun = review.session, review.pending[:_UNDER_WAY]
    for first in range(0, len(begun), _BATCH):
        batch = begun[first : first + _BATCH]
        yield Job(
            ("review", session.id, version, review.level, batch),
            Rank.REVIEW if review.asked else Rank.BACKGROUND,
            session.match.settings.variant,
            tuple(map(session.game_at, batch)),
            partial(_examine_all, session.match, batch, LEVELS[review.level]),
            done,
            failed,
        )


def _examine_all(match: Match, batch: Iterable[Moment], level: Level) -> EngineTask[list[Finding]]:
    return together(examine(match, game, index, level) for game, index in batch)


def with_findings(review: MatchReview, findings: list[Finding]) -> MatchReview:
    """The same review, if it is not waiting for these."""
    more = {(finding.game, finding.index): finding for finding in findings}
    if not more.keys() <= set(review.pending[:_UNDER_WAY]):
        return review
    pending = tuple(moment for moment in review.pending if moment not in more)
    return replace(review, findings={**review.findings, **more}, pending=pending)


def found(model: Model, before: MatchReview, findings: list[Finding]) -> Model:
    if (review := with_findings(before, findings)) is before:
        return model
    games = {finding.game for finding in findings} - _games(review.pending)
    return _store(model, review, games) if review.pending else _finished(model, review, games)


def stop(model: Model, review: MatchReview, dequeues: bool = False) -> Model:
    """A game that is being renewed keeps its old review, so that none is of two levels."""
    renewed = _games(moment for moment in review.pending if moment in review.findings)
    begun = (_games(review.pending[:_UNDER_WAY]) & _games(review.findings)) - renewed
    review = replace(review, pending=(), order="", asked=False, queued=False)
    return _store(model, review, begun, dequeues)


def amend(model: Model, review: MatchReview, finding: Finding) -> Model:
    findings = {**review.findings, (finding.game, finding.index): finding}
    return _store(model, replace(review, findings=findings), [finding.game])


def adopt(model: Model, session: Session, findings: Iterable[Finding]) -> Model:
    """Stores findings that were made during play, so that they need not be made again."""
    model = load(model, session)
    review, more = model.state_of(Reviews)[session.id], {(f.game, f.index): f for f in findings}
    # A game that has been reviewed already may have been at a deeper level.
    more = {moment: each for moment, each in more.items() if moment not in review.findings}
    if not more or review.pending:
        return model
    games, engine = _games(more), engine_name(session.match.settings.variant)
    review = replace(review, findings={**review.findings, **more}, level=DEFAULT, engine=engine)
    return with_review(model, review) if review.loading else _store(model, review, games)


def _games(moments: Iterable[Moment]) -> set[int]:
    return {game for game, _index in moments}


def _finished(model: Model, review: MatchReview, games: Iterable[int] = ()) -> Model:
    model = _store(model, replace(review, asked=False, queued=False), games, review.queued)
    session = model.session_of(review.session.id) or review.session
    is_same = session.match.games is review.session.match.games
    told = routes.Reviewed(
        seated(session if is_same else review.session, model.names), not review.asked
    )
    return model.send(told) if review.asked or review.queued else model


def _store(
    model: Model, review: MatchReview, games: Iterable[int], dequeues: bool = False
) -> Model:
    """Stores these games, and the scores of a review that is complete."""
    identity, model = review.session.id, with_review(model, review)
    is_whole = not (review.running or review.loading) and len(review.findings) == review.total

    async def write(host: Host, send: Send) -> None:
        await keep(host, review, games, is_whole)
        if dequeues:
            await dequeue(host.store, identity)
            send(m.Scored())

    wanted = identity and (games or is_whole or dequeues)
    return model.with_effect(Listen(write, m.Unstored)) if wanted else model
