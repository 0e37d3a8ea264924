"""Looking through the openings, and its messages."""

from bgcore.learning.openings import Book
from bgcore.ui.app import routes
from bgcore.ui.app.addresses import format_form
from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Mode
from bgcore.ui.app.values import Form


class Openings(Mode):
    rule_set: str
    book: Book
    score: str = "money"
    after: str = ""
    """The first roll whose replies are listed."""
    roll: str = "31"
    play: int = 0
    """The one whose arrows are on the board."""

    @property
    def choices(self) -> Form:
        return {"openings": self.rule_set, "score": self.score, "after": self.after}

    def address(self) -> str:
        return format_form(self.choices | {"roll": self.roll})


class Fetched(Message):
    form: Form
    data: bytes


class Choose(Message):
    form: Form


class Show(Message):
    roll: str
    play: int = 0


class Drill(Message):
    pass


OpeningsMessage = routes.Follow | Fetched | Choose | Show | Drill
