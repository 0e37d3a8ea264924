"""How any feature sees and asks for the review of a match. ui/review runs and stores it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from bgcore.ui.app.match.session import Moment, Session
from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import Value

if TYPE_CHECKING:
    from bgcore.analysis.review.finding import Finding

Findings = Mapping[Moment, "Finding"]


class MatchReview(Value):
    session: Session
    findings: Findings
    level: str = ""
    engine: str = ""
    total: int = 0
    """How many moments the match has."""
    pending: tuple[Moment, ...] = ()
    loading: bool = False
    asked: bool = False
    """The player waits for it."""
    queued: bool = False
    """It is the one that Review all has in hand."""
    order: str = ""
    """What is to be done once it is loaded, in the words of the stored queue."""

    @property
    def running(self) -> bool:
        return bool(self.pending or self.order)

    @property
    def done(self) -> int:
        return self.total - len(self.pending) if self.pending else len(self.findings)

    @property
    def complete(self) -> bool:
        return not (self.loading or self.running) and 0 < self.total == len(self.findings)


class Reviews(dict[str, MatchReview]):
    """Those in memory, by the match's id. A change makes a new one."""


class LoadReview(Message, feature="review"):
    """Fetches what is stored for a match."""

    session: Session


class RunReview(Message, feature="review"):
    """Looks at what is missing. With a level or `anew`, also at what another has judged."""

    session: Session
    level: str = ""
    anew: bool = False


class StopReview(Message, feature="review"):
    """What has been found so far is kept."""

    session: Session


class AmendReview(Message, feature="review"):
    session: Session
    finding: Finding


class StopQueue(Message, feature="review"):
    pass


def review_of(model: Model, session: Session) -> MatchReview:
    """An empty one until `LoadReview` or `RunReview` has been sent for the match as it stands."""
    review = model.state_of(Reviews).get(session.id)
    fits = review and review.session.match.games is session.match.games
    return review if review and fits else MatchReview(session, {})


def in_order(findings: Findings) -> list[Finding]:
    return [findings[moment] for moment in sorted(findings)]
