"""The answers in the drills against the clock."""

from bgcore.formats.documents import member
from bgcore.learning.drills.record import Attempt, read_attempt
from bgcore.storage.kind import Kind

DRILL = Kind[tuple[Attempt, ...]](
    "drill",
    1,
    read=lambda stored: tuple(map(read_attempt, member(stored, "answers", list))),
    write=lambda attempts: {"answers": attempts},
    merge=lambda first, second: tuple(sorted({*first, *second})),
)
"""All answers of one day, under its number."""
