"""What the engine has made of a match. All of it can be made again, so none of it is merged."""

from typing import NamedTuple

from bgcore.analysis.review.finding import FORMAT
from bgcore.analysis.statistics.scoresheet import Scoresheet
from bgcore.formats.documents import Document, member
from bgcore.storage.kind import Kind, as_is
from bgcore.storage.kinds.matches import damaged

REVIEW = Kind[Document](
    "review",
    FORMAT,
    read=as_is,
    write=as_is,
    merge=None,
    migrations=("review_1.upgraded",),
    listed=False,
)
"""One game's findings. Its part is the number of the game, from 1."""

DIAGRAMS = Kind[Document](
    "diagrams",
    1,
    read=lambda stored: member(stored, "errors", dict),
    write=lambda errors: {"errors": errors},
    merge=None,
    listed=False,
)
"""What it takes to show each error without a replay."""


class Scores(NamedTuple):
    """What a whole review adds up to."""

    level: str
    engine: str
    stamp: int
    """Of the match as it then stood."""
    sheets: tuple[Scoresheet, Scoresheet]


def _read_scores(stored: Document) -> Scores:
    match stored:
        case {"level": str(level), "engine": str(engine), "stamp": int(stamp), "sheets": [a, b]}:
            try:
                return Scores(
                    level, engine, stamp, (Scoresheet.from_row(a), Scoresheet.from_row(b))
                )
            except ValueError:
                pass
    raise damaged()


SCORES = Kind[Scores](
    "scores",
    1,
    read=_read_scores,
    write=lambda scores: scores._asdict() | {"sheets": [each.row() for each in scores.sheets]},
    merge=None,
)
