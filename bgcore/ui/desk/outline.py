"""A match's stops and errors. Every drawing needs them, and a long match has thousands."""

from functools import lru_cache

from bgcore.rules import Roll
from bgcore.ui.app.match.session import Moment, Session
from bgcore.ui.app.model import Model
from bgcore.ui.board.move_list import Grades
from bgcore.ui.shared.reviews import Findings, review_of


class Outline:
    """Two are equal if they are of the very same games and findings, which is quick to tell."""

    def __init__(self, session: Session, findings: Findings) -> None:
        self.games, self.findings = session.match.games, findings or _NONE

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Outline) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[int, int]:
        return id(self.games), id(self.findings)

    @property
    def grades(self) -> Grades:
        return _grades(self)

    @property
    def errors(self) -> list[Moment]:
        return [moment for moment, _grade in self.grades]

    @property
    def stops(self) -> tuple[Moment, ...]:
        """A roll is shown with its play, unless it was a mistake not to double first."""
        return _stops(self)


_NONE: Findings = {}


def outline_of(model: Model, session: Session) -> Outline:
    return Outline(session, review_of(model, session).findings)


@lru_cache(maxsize=1)
def _grades(outline: Outline) -> Grades:
    judged = ((moment, each.judgement) for moment, each in outline.findings.items())
    return tuple(sorted((moment, each.grade) for moment, each in judged if each and each.grade))


@lru_cache(maxsize=1)
def _stops(outline: Outline) -> tuple[Moment, ...]:
    wrong = set(outline.errors)
    return tuple(
        (number, index)
        for number, log in enumerate(outline.games)
        for index, entry in enumerate((*log.entries, None))
        if entry is None or not isinstance(entry.action, Roll) or (number, index) in wrong
    )
