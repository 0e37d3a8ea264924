"""The library's messages and dialogs."""

from collections.abc import Awaitable, Callable, Mapping
from typing import NamedTuple

from bgcore.formats.contents import NotedPosition
from bgcore.rules import Game
from bgcore.storage.report import Report
from bgcore.ui.app import routes
from bgcore.ui.app.host import File, Host
from bgcore.ui.app.match.session import Moment, Session
from bgcore.ui.app.messages import Dialog, Message
from bgcore.ui.app.values import Form
from bgcore.ui.library.results import Results
from bgcore.ui.library.state import Entry

Ids = tuple[str, ...]


class Worked(Message):
    results: Results
    entries: Mapping[str, Entry]
    deleted: Mapping[str, Entry]


class MayPersist(Message):
    may: bool


class Persist(Message):
    pass


class Filter(Message):
    form: Form


class Show(Message):
    """Goes to a tab, and changes these filters."""

    tab: str
    changes: tuple[tuple[str, str], ...] = ()


class ShowCounted(Message):
    """What lies behind a figure of the statistics."""

    tab: str
    changes: tuple[tuple[str, str], ...] = ()


class ShowMore(Message):
    pass


class Select(Message):
    identity: str


class SelectAll(Message):
    wanted: bool


class OpenMatch(Message):
    identity: str
    how: str = ""
    """`resume` or `replay`, or else whichever suits it."""
    at: Moment | None = None


class Opened(Message):
    session: Session
    how: str
    at: Moment | None


class Trouble(Message):
    text: str


class ReviewAll(Message):
    pass


class Queue(Message):
    """Has the selected matches reviewed, or these. With a level, their reviews are renewed."""

    form: Form
    ids: Ids = ()


class StopReviews(Message):
    pass


class Delete(Message):
    """The selected matches, or these."""

    ids: Ids = ()
    is_sure: bool = False
    """Although a friend waits in one of them."""


class Deleted(Message):
    ids: Ids


class Undelete(Message):
    """These matches, or else those of the last deletion."""

    ids: Ids = ()


class Erase(Message):
    """These matches for good, or else all that are deleted."""

    ids: Ids = ()


class UndoOver(Message):
    ids: Ids


class Claim(Message):
    """This name is the user's."""

    name: str


class Disclaim(Message):
    """No name in the matches that have no seat is the user's."""


class ToggleName(Message):
    name: str


class PickSeat(Message):
    identity: str
    seat: str


class SavePlayers(Message):
    identity: str
    seen: tuple[str, ...]
    form: Form


class Export(Message):
    format: str

    def needs(self) -> tuple[str, ...]:
        return (routes.FILES,)


class Exported(Message):
    dialog: "Exporting"
    name: str
    content: object
    remarks: str = ""


class ExportTable(Message):
    pass


class Practise(Message):
    pass


class Submit(Message):
    form: Form


class Outcome(NamedTuple):
    """What became of an imported match."""

    name: str
    fate: str
    cause: str = ""
    left_out: tuple[str, ...] = ()
    """Sentences on what its file has and the match does not."""
    positions: tuple[NotedPosition, ...] = ()
    collection: str = ""
    """Where a file of positions goes."""


class Imported(Message):
    outcome: Outcome
    left: int
    """How many more matches its file has."""
    go_on: Callable[[Host, Callable[[Message], object]], Awaitable[None]]


class FileImported(Message):
    pass


class OpenedSource(Message):
    source: Session | Game
    altered: int | None = None
    """A game whose dice are not those of its seed."""
    remarks: tuple[str, ...] = ()
    """What was merged or left out."""
    at: Moment | None = None


class ImportFiles(Message):
    files: tuple[File, ...]


class EndImport(Message):
    """Cancels it, or closes its report."""


class Progress(Message):
    """How many matches a backup or a restore has done."""

    count: int


class BackedUp(Message):
    cause: str = ""


class Restore(Message):
    """From a backup that was pasted."""

    text: str


class Restoring(Message):
    pass


class Restored(Message):
    report: Report


class OneMatch(Dialog):
    identity: str


class Players(Dialog):
    identity: str
    seen: tuple[str, ...]
    """Their names when it opened."""


class WhichPlayer(Dialog):
    identity: str


class OwnNames(Dialog):
    count: int = 30


class Reviewing(Dialog):
    ids: Ids = ()


class Exporting(Dialog):
    ids: Ids = ()
    token: str = ""
    """Of the export that is under way."""


class ImportReport(Dialog):
    count: int = 50


class RestoreReport(Dialog):
    pass


class RecentlyDeleted(Dialog):
    count: int = 50
    asks: bool = False
    """Whether they are really to be erased."""


class FriendWaits(Dialog):
    """In one of the matches that are about to be deleted."""

    ids: Ids


LibraryDialog = (
    routes.OpenSource
    | OneMatch
    | Players
    | WhichPlayer
    | OwnNames
    | Reviewing
    | Exporting
    | ImportReport
    | RestoreReport
    | RecentlyDeleted
    | FriendWaits
)
ScreenMessage = Filter | Show | ShowCounted | ShowMore | Select | SelectAll | ExportTable | Practise
RefreshMessage = Worked | MayPersist | Persist
ReviewingMessage = ReviewAll | Queue | StopReviews
DeletingMessage = Delete | Deleted | Undelete | UndoOver | Erase
PlayersMessage = Claim | Disclaim | ToggleName | PickSeat | SavePlayers
ImportMessage = (
    routes.OpenFiles
    | routes.OpenText
    | routes.KeepMatch
    | Submit
    | Imported
    | FileImported
    | OpenedSource
    | ImportFiles
    | EndImport
)
BackupMessage = routes.BackUp | Progress | BackedUp | Restore | Restoring | Restored
LibraryMessage = (
    routes.Follow
    | OpenMatch
    | Opened
    | Trouble
    | Export
    | Exported
    | ScreenMessage
    | RefreshMessage
    | ReviewingMessage
    | DeletingMessage
    | PlayersMessage
    | ImportMessage
    | BackupMessage
)
