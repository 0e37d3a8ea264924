"""The modes, dialogs and messages of collections."""

from bgcore.learning.collections.answers import Answer
from bgcore.learning.collections.kept_position import KeptPosition
from bgcore.ui.app import routes
from bgcore.ui.app.addresses import format_form
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.messages import Dialog, Message
from bgcore.ui.app.model import Mode
from bgcore.ui.app.values import Form

PAGE = 48


class Collections(Mode):
    collection: str | None = None
    """None shows them all."""
    search: str = ""
    shown: int = PAGE
    cards: tuple[KeptPosition, ...] = ()
    """The positions to export to Anki, while their answers are worked out."""

    def address(self) -> str:
        chosen = (
            {"collections": "on"} if self.collection is None else {"collection": self.collection}
        )
        return format_form(chosen | {"search": self.search})


class Printing(Mode):
    """The print preview of a match, or of kept positions."""

    title: str
    session: Session | None = None
    questions: tuple[KeptPosition, ...] = ()
    full: bool = False
    """With a diagram for every move, or with the answers."""

    def address(self) -> str:
        return "print"


class Keeping(Dialog):
    key: str
    position: str
    moves: bool = False
    """Whether naming another collection moves the position there, or copies it."""
    seen: str = "[]"
    """The texts that it had when the dialog opened, as JSON."""
    black: bool = False
    note: str = ""
    """The match's note on it, which a position that is new begins with."""


class Renaming(Dialog):
    collection: str


class QuizLink(Dialog):
    packed: str
    count: int


class OpenKept(Message):
    key: str


class EditKept(Message):
    key: str


class Filter(Message):
    form: Form


class ShowMore(Message):
    pass


class Save(Message):
    form: Form


class Rename(Message):
    form: Form


class Delete(Message):
    key: str


class Restore(Message):
    collection: str
    items: tuple[tuple[str, str], ...]
    """The id and stored text of each deleted item."""


class Use(Message):
    """Uses the positions in view for `practise`, `link`, `anki` or `print`."""

    purpose: str


class Copy(Message):
    text: str


class Copied(Message):
    pass


class Solved(Message):
    kept: KeptPosition
    answer: Answer


class Unsolved(Message):
    cause: str


class KeepAll(Message):
    """Keeps the positions of the quiz in front."""


class Layout(Message):
    form: Form


class Print(Message):
    pass


PositionsMessage = (
    routes.KeepPosition
    | routes.KeepPositions
    | OpenKept
    | EditKept
    | Save
    | Rename
    | Delete
    | Restore
)
BrowseMessage = Filter | ShowMore | Use
CollectionsMessage = (
    PositionsMessage
    | BrowseMessage
    | KeepAll
    | routes.Follow
    | routes.PrintMatch
    | Copy
    | Copied
    | Solved
    | Unsolved
    | Layout
    | Print
)
