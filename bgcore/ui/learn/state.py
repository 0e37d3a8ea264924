"""The modes of learning."""

from bgcore.analysis.judging.judgement import Judgement
from bgcore.formats import format_position
from bgcore.learning.course.chapters import LESSONS
from bgcore.learning.course.lesson import Lesson, Step
from bgcore.learning.problem_bank import Puzzle
from bgcore.rules import Action, Game
from bgcore.ui.app.addresses import format_form
from bgcore.ui.app.model import Mode
from bgcore.ui.app.scene import Table
from bgcore.ui.app.values import Value


class Learning(Mode):
    """The screen from which all else is chosen."""

    theme: str = ""
    grade: str = ""

    def address(self) -> str:
        return "learn"


class Posed(Mode):
    """A question on the board. It has no subject, so that nobody can look the answer up."""

    table: Table

    def focus(self) -> Game:
        return self.table.session.game


class InLesson(Posed):
    key: str
    number: int
    """Of the step, from 0."""
    solved: bool = False
    missed: bool = False
    answer: tuple[Action | None] | None = None
    """A wrong one, while the engine judges it. No action is to roll."""
    judgement: Judgement | None = None

    @property
    def lesson(self) -> Lesson:
        return LESSONS[self.key]

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.number]

    def address(self) -> str:
        return format_form({"lesson": self.key, "step": str(self.number + 1)})


class Daily(Value):
    pass


class Rated(Value):
    theme: str
    grade: str


class Due(Value):
    player: str


class Listed(Value):
    title: str
    positions: tuple[str, ...]
    index: int = 0
    right: int = 0


Source = Daily | Rated | Due | Listed


class Solving(Posed):
    source: Source
    puzzle: Puzzle | None = None
    problem: str = ""
    """Its id, where it is one of those that are due."""
    answer: tuple[Action | None] | None = None
    """While it is being judged."""
    judgement: Judgement | None = None
    gained: int | None = None
    """What the answer did to the rating."""

    def address(self) -> str:
        match self.source:
            case Daily():
                return "daily"
            case Rated(theme, grade):
                return format_form({"problem": "on", "theme": theme, "grade": grade})
            case Due(player):
                return format_form({"practise": player})
        return format_form({"problem": format_position(self.focus())})
