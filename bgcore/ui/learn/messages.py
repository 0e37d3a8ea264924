"""What can happen while learning."""

from bgcore.analysis.judging.judgement import Judgement
from bgcore.learning.problem_bank import Puzzle
from bgcore.rules import Game
from bgcore.ui.app import routes
from bgcore.ui.app.messages import Message
from bgcore.ui.app.values import Form


class BankRead(Message):
    puzzles: tuple[Puzzle, ...]
    waiting: Message
    """What needed the bank."""
    place: tuple[str, int]
    """The mode and the depth at which that was sent."""


class GoToStep(Message):
    lesson: str
    number: int = 0


class Pick(Message):
    number: int


class Filter(Message):
    form: Form


class SolveRated(Message):
    form: Form


class NextProblem(Message):
    pass


class Analyse(Message):
    pass


class Marked(Message):
    game: Game
    judgement: Judgement | None


class Unmarked(Message):
    cause: str


Entering = routes.Follow | routes.PractiseSet | SolveRated

LearnMessage = (
    Entering
    | routes.Reviewed
    | BankRead
    | GoToStep
    | Pick
    | Filter
    | NextProblem
    | Analyse
    | Marked
    | Unmarked
)
