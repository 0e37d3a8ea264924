"""The problems from our own games, and which to set next. See docs/learning.md."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from bgcore.language import N_
from bgcore.learning.progress import Progress

FILE = "problems.txt"
GRADES = {"easy": N_("Easy"), "medium": N_("Medium"), "hard": N_("Hard")}
_MEDIUM, _HARD = 1250, 1500
_COMFORT = 100
"""Problems are set this far below the rating, so that about two in three are solved."""
_NEAREST = 8


class Puzzle(NamedTuple):
    difficulty: int
    theme: str
    position: str

    @property
    def key(self) -> str:
        """A hash of the position, so stored answers still apply when the bank is rebuilt."""
        return f"{crc32(self.position.encode()):08x}"

    @property
    def grade(self) -> str:
        return list(GRADES)[(self.difficulty >= _MEDIUM) + (self.difficulty >= _HARD)]


def read_bank(text: str) -> tuple[Puzzle, ...]:
    rows = map(str.split, text.splitlines())
    return tuple(Puzzle(int(difficulty), theme, position) for difficulty, theme, position in rows)


def daily(bank: Sequence[Puzzle], progress: Progress, day: int) -> Puzzle:
    """The one that was answered on that day stays, though a new release has another order."""
    attempt = progress.on_day(day)
    fitting = [puzzle for puzzle in bank if attempt and puzzle.key == attempt.problem]
    fitting = fitting or [puzzle for puzzle in bank if puzzle.grade == "medium"]
    return fitting[day % len(fitting)]


def next_puzzle(
    bank: Sequence[Puzzle], progress: Progress, theme: str = "", grade: str = ""
) -> Puzzle | None:
    """Without a grade, one near the learner's rating. None comes twice while others are new."""
    fitting = [each for each in bank if theme in ("", each.theme)]
    fitting = [each for each in fitting if each.grade == grade] or fitting
    last_set = {attempt.problem: count for count, attempt in enumerate(progress.attempts)}
    new = [each for each in fitting if each.key not in last_set]
    if not new:
        return min(fitting, key=lambda each: last_set[each.key], default=None)
    if grade:
        return new[0]
    wanted = progress.rating - _COMFORT
    near = sorted(new, key=lambda each: abs(each.difficulty - wanted))[:_NEAREST]
    return min(near, key=lambda each: each.key)
