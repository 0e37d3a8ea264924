"""Reads a match's stored review, as far as that is of the match as it stands."""

from binascii import crc32
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from bgcore.analysis.review.finding import Finding, StoredReview, read_review
from bgcore.analysis.review.match_review import moments_of
from bgcore.errors import BackgammonError
from bgcore.formats.actions import format_entry
from bgcore.formats.documents import Document, member
from bgcore.formats.slices import Slices
from bgcore.rules import Match
from bgcore.rules.match import GameLog
from bgcore.storage.kinds.reviews import REVIEW
from bgcore.ui.app.match.session import Moment

_AT_A_TIME = 10


class Stored(NamedTuple):
    moments: tuple[Moment, ...]
    """All that the match has."""
    games: dict[int, StoredReview]
    trouble: str = ""
    """Why some of it cannot be read."""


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
            if document.get("played") in (None, played(match.games[game], findings)):
                games[game] = review._replace(findings=findings)
            yield
    moments = tuple((game, index) for game, each in enumerate(indexes) for index in each)
    return Stored(moments, games, trouble)


def _review(document: Document) -> Slices[StoredReview]:
    rows, findings = member(document, "findings", list), list[Finding]()
    for first in range(0, len(rows), _AT_A_TIME):
        yield
        findings += read_review(document | {"findings": rows[first : first + _AT_A_TIME]}).findings
    return read_review(document | {"findings": []})._replace(findings=tuple(findings))


def played(log: GameLog, findings: Iterable[Finding]) -> int:
    last = max((finding.index for finding in findings), default=-1)
    return crc32("\n".join(map(format_entry, log.entries[: last + 1])).encode())
