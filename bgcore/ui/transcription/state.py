"""A transcription in hand, and its messages."""

from bgcore.formats.transcription import Line, Transcription
from bgcore.rules import Game, Match, Play
from bgcore.ui.app import routes
from bgcore.ui.app.addresses import format_form
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.messages import Dialog, Message
from bgcore.ui.app.model import Mode
from bgcore.ui.app.scene import Table
from bgcore.ui.app.values import Form


class Transcribing(Mode):
    sheet: Transcription
    identity: str
    """Of the stored match that it becomes."""
    table: Table
    """The moment at the cursor, with the dice that have been typed."""
    cursor: int = 0
    """The line that the next one entered replaces. It never passes the first misfit."""
    inserting: bool = False
    """That line is moved down instead."""
    typed: str = ""
    revision: int = 0
    """Goes up whenever `typed` has changed other than by typing, for the box to follow."""
    ranked: tuple[Game, tuple[Play, ...]] | None = None
    chosen: int = 0
    ahead: tuple[str, ...] = ()
    """While Enter waits for the ranking: the lines entered since, then what the box holds now."""
    earlier: tuple[tuple[Transcription, int], ...] = ()
    """What Undo brings back: the sheet and the cursor."""
    version: str = ""
    """The sheet as it is stored."""

    @property
    def before(self) -> Match:
        return self.sheet.matches[self.cursor]

    @property
    def line(self) -> Line | None:
        """The one that is about to be replaced."""
        lines = self.sheet.lines
        return lines[self.cursor] if self.cursor < len(lines) and not self.inserting else None

    def focus(self) -> Game:
        return self.table.session.game

    def address(self) -> str:
        return format_form({"transcribe": self.identity})


class Heading(Dialog):
    """Names, rules and the occasion."""


class Typed(Message):
    form: Form


class Enter(Message):
    form: Form


class Put(Message):
    """A whole line, from a button."""

    line: str


class Die(Message):
    face: int


class Pressed(Message):
    """A key in the box that means nothing to a box, or a button that does the same."""

    key: str


class GoTo(Message):
    index: int


class Ranked(Message):
    game: Game
    plays: tuple[Play, ...]
    by_engine: bool = True


class Headed(Message):
    form: Form
    done: bool = False


class StartAfresh(Message):
    pass


class Reopen(Message):
    """An earlier transcription, as it stood at this time."""

    identity: str
    time: int


class Discard(Message):
    identity: str
    time: int


class Undiscard(Message):
    identity: str
    text: str


class Finish(Message):
    pass


class Finished(Message):
    session: Session


TranscriptionMessage = (
    routes.Follow
    | Typed
    | Enter
    | Put
    | Die
    | Pressed
    | GoTo
    | Ranked
    | Headed
    | StartAfresh
    | Reopen
    | Discard
    | Undiscard
    | Finish
    | Finished
)
