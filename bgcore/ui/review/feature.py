"""Hands each message about reviews to its handler."""

from collections.abc import Iterator
from functools import partial
from typing import Any, assert_never

from bgcore.analysis.review.match_review import moments
from bgcore.engine.levels import DEFAULT
from bgcore.formats.matches.heading import stamp
from bgcore.language import _
from bgcore.storage.kinds.profile import COMPLETE, QUEUE
from bgcore.ui.app import routes
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.jobs import Job
from bgcore.ui.app.messages import RetryJobs
from bgcore.ui.app.model import Model, Notice
from bgcore.ui.app.values import replace
from bgcore.ui.review import live, queue, running
from bgcore.ui.review import messages as m
from bgcore.ui.shared import notices, reviews
from bgcore.ui.shared.reviews import Reviews
from bgcore.ui.shared.stored_review import Stored


def update(model: Model, message: m.ReviewMessage) -> Model:
    match message:
        case reviews.LoadReview(session):
            return running.load(model, session)
        case reviews.RunReview(session, level, anew):
            notices.need_engine(model)
            order = level or (DEFAULT if anew else COMPLETE)
            return running.load(model, session, order, asked=True)
        case reviews.StopReview(session):
            return _stop(model, session.id)
        case reviews.AmendReview(session, finding):
            review = running.current(model, session)
            return running.amend(model, review, finding) if review and review.level else model
        case routes.WatchPlay():
            return model.with_state(replace(model.state_of(live.LiveReview), is_on=True))
        case m.FoundInPlay(version, findings):
            return live.found(model, version, findings)
        case m.FailedInPlay():
            # The player has not asked for this review, so there is no notice.
            return model.with_state(replace(model.state_of(live.LiveReview), is_on=False))
        case m.Loaded(session, stored):
            review = running.current(model, session)
            return running.loaded(model, review, stored) if review and review.loading else model
        case m.Unloaded(identity, cause):
            return _unloaded(model, identity, cause)
        case m.Found(session, findings):
            review = running.current(model, session)
            return running.found(model, review, findings) if review else model
        case m.EngineFailed(cause):
            return notices.engine_trouble(model, cause, RetryJobs())
        case routes.RunQueue():
            return queue.run(model)
        case reviews.StopQueue():
            return queue.stop(model)
        case m.NextInQueue(queued, order):
            return queue.take(model, queued, order)
        case m.Scored():
            return queue.go_on(model)
        case m.Unstored(cause):
            text = _("The review could not be saved ({cause}).").format(cause=cause)
            button = _("Try again") if model.stored(QUEUE) else ""
            return queue.stop(model).notify(Notice(text, button, routes.RunQueue(), True))
        case _:
            assert_never(message)


def _stop(model: Model, identity: str) -> Model:
    """One that Review all has in hand leaves the queue."""
    review = model.state_of(Reviews).get(identity)
    return running.stop(model, review, review.queued) if review else model


def _unloaded(model: Model, identity: str, cause: str) -> Model:
    """Without a storage, a match can still be reviewed."""
    review = model.state_of(Reviews).get(identity)
    if review is None or not review.loading:
        return model
    if review.queued:
        return model.send(m.Unstored(cause))
    return running.loaded(model, review, Stored(tuple(moments(review.session.match)), {}))


def jobs(model: Model) -> Iterator[Job[Any]]:
    for review in model.state_of(Reviews).values():
        if review.pending:
            done = partial(m.Found, review.session)
            yield from running.jobs(review, stamp(review.session.match), done, m.EngineFailed)
    yield from live.jobs(model)


FEATURE = Feature(update=update, follow=live.follow, jobs=jobs, beside=live.beside)
