"""What can happen while learning."""

from bgcore.learning.problem_bank import Puzzle
from bgcore.ui.app import routes
from bgcore.ui.app.messages import Message
from bgcore.ui.app.values import Form


class BankRead(Message):
    puzzles: tuple[Puzzle, ...]
    waiting: Message
    """The message that needed the problem bank."""
    place: tuple[str, int]
    """The mode in front and the number of modes, when that message was sent."""


class GoToStep(Message):
    lesson: str
    number: int = 0


class Filter(Message):
    form: Form


class SolveRated(Message):
    form: Form


Entering = routes.Follow | routes.PractiseSet | SolveRated

LearnMessage = Entering | routes.Reviewed | routes.SummariseLearning | BankRead | GoToStep | Filter
