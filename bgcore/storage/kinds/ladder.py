"""The results that the rating follows from, and what they add up to."""

from bgcore.analysis.ladder import Outcome, Standing
from bgcore.formats.documents import Document, checked, member
from bgcore.storage.kind import Kind


def _read_outcome(stored: Document) -> Outcome:
    return Outcome(
        member(stored, "time", int),
        max(member(stored, "length", int), 0),
        member(stored, "level", str),
        member(stored, "won", bool),
    )


def _read_standing(stored: Document) -> Standing:
    wins, losses = (
        {level: checked(count, int, name) for level, count in member(stored, name, dict).items()}
        for name in ("wins", "losses")
    )
    rating, change = member(stored, "rating", float), member(stored, "change", float)
    experience, last = member(stored, "experience", int), member(stored, "last", str)
    return Standing(rating, experience, wins, losses, last, change)


OUTCOME = Kind[Outcome]("outcome", 1, read=_read_outcome, write=Outcome._asdict, merge=min)
"""Under the id with which its match began. It outlasts the match, so deleting undoes no loss.

The earlier of two stands: help before the end spoils a result, and nothing after the end does.
"""

STANDING = Kind[Standing](
    "standing",
    1,
    read=_read_standing,
    write=lambda each: each._asdict() | {"wins": dict(each.wins), "losses": dict(each.losses)},
    merge=None,
    listed=False,
)
"""The sum of all outcomes, so that the start need not read them."""
