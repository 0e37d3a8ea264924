"""What can happen while learning."""

from bgcore.learning.problem_bank import Puzzle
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


class Filter(Message):
    form: Form


class SolveRated(Message):
    form: Form


Entering = routes.Follow | routes.PractiseSet | SolveRated

LearnMessage = Entering | routes.Reviewed | BankRead | GoToStep | Filter
