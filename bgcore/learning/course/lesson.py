"""What a lesson is made of. Points are numbered from the side that decides."""

from typing import Literal, NamedTuple

START = "24x2,13x5,8x3,6x5"
OPENING = f"standard:{START}:{START}"


class Show(NamedTuple):
    """An idea, drawn on the board."""

    position: str
    text: str
    arrows: tuple[tuple[int, int], ...] = ()
    marks: tuple[int, ...] = ()


class Slip(NamedTuple):
    """A wrong step that is already made when a task opens, to be undone."""

    source: int
    die: int
    text: str


class Task(NamedTuple):
    """A decision to make on the board. The answer is the engine's too, by a clear margin."""

    position: str
    answer: str
    """An action, or `roll` for no double. Any play with the same result is right."""
    why: str
    guide: str = ""
    """Where this says what to do, the answer's arrows are shown from the start."""
    by_taps: str = ""
    """How to do it, for those whose tap plays a die."""
    swaps: bool = False
    """Those taps begin with one on the dice."""
    slip: Slip | None = None


class Count(NamedTuple):
    """A number to pick: the rolls that hit the learner, their pips, or their lead."""

    position: str
    what: Literal["shots", "pips", "lead"]
    choices: tuple[int, ...]
    answer: int
    why: str


Step = Show | Task | Count


class Lesson(NamedTuple):
    key: str
    """It is stored and goes into addresses, so it must not change."""
    title: str
    steps: tuple[Step, ...]
    themes: tuple[str, ...] = ()
    """The errors that a review sends here."""


class Chapter(NamedTuple):
    title: str
    lessons: tuple[Lesson, ...]
