"""The search's screen, dialog and messages."""

from collections.abc import Mapping
from typing import ClassVar

from bgcore.analysis.search.filters import FILTERS
from bgcore.analysis.search.index import Index
from bgcore.ui.app import routes
from bgcore.ui.app.addresses import format_form
from bgcore.ui.app.match.session import Moment, Session
from bgcore.ui.app.messages import Dialog, Message
from bgcore.ui.app.model import Mode
from bgcore.ui.app.values import Form
from bgcore.ui.search.results import Results

PAGE = 12
MOST_SHOWN = 120
"""So many can be looked at, or kept as a collection."""
FIELDS = ("player", "among", "order", *FILTERS)


class Searching(Mode):
    # A result's desk can look for positions like its own, and Close then leads back to that desk.
    repeats: ClassVar[bool] = True
    form: Form
    """The filters that are set."""
    count: int = PAGE
    """How many results are shown."""
    side: str = "mover"
    tool: str = "add"
    """What a tap on the board does, and to whose checkers."""

    def address(self) -> str:
        more = {"shown": str(self.count)} if self.count > PAGE else {}
        return format_form({"find": "on"} | self.form | more)


class KeepingResults(Dialog):
    pass


class Change(Message):
    form: Form


class TapPattern(Message):
    area: str


class Clear(Message):
    pass


class ShowMore(Message):
    pass


class Practise(Message):
    pass


class Keep(Message):
    form: Form


class OpenMatch(Message):
    identity: str
    at: Moment


class OpenKept(Message):
    position: str
    black: bool


class Opened(Message):
    session: Session
    at: Moment


class Trouble(Message):
    text: str


class Found(Message):
    results: Results


class Indexed(Message):
    unstored: Mapping[str, Index]
    """The indexes for which the disk had no room."""


ScreenMessage = (
    Change | TapPattern | Clear | ShowMore | Practise | Keep | OpenMatch | OpenKept | Opened
)
SearchMessage = routes.Follow | routes.FindSimilar | Trouble | Found | Indexed | ScreenMessage
