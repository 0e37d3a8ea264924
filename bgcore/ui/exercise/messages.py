"""What can happen in an exercise, apart from input."""

from bgcore.learning.collections.answers import Answer
from bgcore.rules import Game
from bgcore.ui.app.messages import Message


class Judged(Message):
    game: Game
    answer: Answer


class JudgeFailed(Message):
    cause: str


class ShowOption(Message):
    index: int


class NextQuestion(Message):
    after: int
    """The place in the quiz, so that a double tap goes on only once."""


class RepeatMissed(Message):
    pass


ExerciseMessage = Judged | JudgeFailed | ShowOption | NextQuestion | RepeatMissed
