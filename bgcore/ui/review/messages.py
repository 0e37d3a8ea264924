"""What the engine and the storage answer."""

from bgcore.analysis.review.finding import Finding
from bgcore.ui.app import routes
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.messages import Message
from bgcore.ui.shared import reviews
from bgcore.ui.shared.stored_review import Stored


class Loaded(Message):
    session: Session
    stored: Stored


class Found(Message):
    session: Session
    findings: list[Finding]


class EngineFailed(Message):
    cause: str


class FoundInPlay(Message):
    version: int
    findings: list[Finding]


class FailedInPlay(Message):
    cause: str


class NextInQueue(Message):
    session: Session | None
    """None once the queue is empty."""
    order: str = ""


class Scored(Message):
    """A queued match is done with."""


class Unstored(Message):
    cause: str


class Unloaded(Message):
    identity: str
    cause: str


ReviewMessage = (
    reviews.LoadReview
    | reviews.RunReview
    | reviews.StopReview
    | reviews.AmendReview
    | routes.WatchPlay
    | FoundInPlay
    | FailedInPlay
    | routes.RunQueue
    | reviews.StopQueue
    | Loaded
    | Found
    | EngineFailed
    | NextInQueue
    | Scored
    | Unstored
    | Unloaded
)
