"""The Ladder screen, and what it has read."""

from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Mode


class Climbing(Mode):
    ratings: tuple[float, ...] = ()
    """Before the first rated match, and after each."""

    def address(self) -> str:
        return "ladder"


class Counted(Message):
    ratings: tuple[float, ...]
