"""What the tutor shows beside the board, and its messages."""

from bgcore.analysis.judging.judgement import Judgement
from bgcore.rules import Action
from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Aside, Notice
from bgcore.ui.app.routes import ThinkAgain
from bgcore.ui.app.values import Value


class Tutoring(Aside):
    """A decision that the tutor holds back. No action is to roll."""

    action: Action | None
    judgement: Judgement | None = None
    """None while it is being judged."""
    revealed: bool = False
    """The player has asked for the better choice."""

    def holds(self) -> bool:
        return True

    def on_enter(self) -> Message | None:
        """The main button, except that Enter never touches the cube."""
        if self.judgement is None:
            return None
        return PlayBest() if self.revealed and not self.judgement.advice.cube else ThinkAgain()


class Warned(Value):
    """The notice of an error that had to stand. The next decision ends it."""

    notice: Notice | None = None


class Judged(Message):
    judgement: Judgement | None


class EngineFailed(Message):
    cause: str


class Insist(Message):
    pass


class Reveal(Message):
    pass


class PlayBest(Message):
    pass


TutorMessage = Judged | EngineFailed | Insist | Reveal | PlayBest
