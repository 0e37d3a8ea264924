"""What a learner has done: lessons, and answers to the bank's problems. See docs/learning.md."""

from collections.abc import Iterable
from typing import NamedTuple

from bgcore.formats.documents import Document, checked, clean
from bgcore.formats.stored_values import natural

FIRST_RATING = 1200
UNRATED = 0
"""The difficulty of a problem whose answer was given away."""
_FIRST_STEP, _LAST_STEP = 160, 32
"""The most that one answer moves the rating: a lot at first, and less as answers add up."""


class Attempt(NamedTuple):
    day: int
    """Since 1970."""
    number: int
    """How many came before it."""
    problem: str
    difficulty: int
    right: bool
    daily: bool = False


class Progress(NamedTuple):
    done: frozenset[str] = frozenset()
    attempts: tuple[Attempt, ...] = ()
    """The oldest first."""

    def with_lesson(self, key: str) -> "Progress":
        return self._replace(done=self.done | {key})

    def with_attempt(self, attempt: Attempt) -> "Progress":
        return self._replace(attempts=(*self.attempts, attempt))

    @property
    def rated(self) -> list[Attempt]:
        """The answers that count for the rating. Only the first to each problem can."""
        first: dict[str, Attempt] = {}
        for attempt in self.attempts:
            first.setdefault(attempt.problem, attempt)
        return [each for each in first.values() if each.difficulty != UNRATED]

    @property
    def rating(self) -> int:
        """An Elo rating. It is computed from the answers, so two devices' answers can be merged."""
        rating = float(FIRST_RATING)
        for count, attempt in enumerate(self.rated):
            expected = 1 / (1 + 10 ** ((attempt.difficulty - rating) / 400))
            rating += max(_FIRST_STEP / (1 + count / 5), _LAST_STEP) * (attempt.right - expected)
        return round(rating)

    def on_day(self, day: int) -> Attempt | None:
        return next((each for each in self.attempts if each.daily and each.day == day), None)

    def streak(self, today: int) -> int:
        """Days in a row with the daily problem solved. Today's may still be to come."""
        solved = {each.day for each in self.attempts if each.daily and each.right}
        last = day = today if self.on_day(today) else today - 1
        while day in solved:
            day -= 1
        return last - day


def steps(progress: Progress) -> dict[str, Progress]:
    """Each lesson and each answer by itself, under the id that it is stored with."""
    lessons = {f"lesson {key}": Progress(frozenset([key])) for key in progress.done}
    return lessons | {
        f"answer {each.day} {each.number} {each.problem}": Progress(attempts=(each,))
        for each in progress.attempts
    }


def step_document(step: Progress) -> Document:
    return {"lesson": min(step.done)} if step.done else step.attempts[0]._asdict()


def read_step(document: Document) -> Progress:
    """Raises a BackgammonError."""
    if "lesson" in document:
        return Progress(frozenset([clean(document["lesson"], "lesson")]))
    attempt = Attempt(
        natural(document.get("day"), "day"),
        natural(document.get("number"), "number"),
        clean(document.get("problem"), "problem"),
        natural(document.get("difficulty"), "difficulty", below=10_000),
        checked(document.get("right"), bool, "right"),
        checked(document.get("daily"), bool, "daily"),
    )
    return Progress(attempts=(attempt,))


def merged(parts: Iterable[Progress]) -> Progress:
    done: set[str] = set()
    attempts: set[Attempt] = set()
    for part in parts:
        done |= part.done
        attempts.update(part.attempts)
    return Progress(frozenset(done), tuple(sorted(attempts)))
