"""The shell's own messages and dialogs, among them all news from the browser."""

from collections.abc import Mapping
from typing import Any

from bgcore.formats.documents import Document
from bgcore.storage.kind import Kind
from bgcore.ui.app import messages as shared
from bgcore.ui.app import routes
from bgcore.ui.app.messages import Dialog, Message
from bgcore.ui.shared.drafts import Drafted


class Read(Message):
    """Says the position in words."""


class Type(Message):
    """Makes way for the command box."""


class Resized(Message):
    space: float
    """The width of the board's space, over its height."""
    width: int
    height: int


class Hidden(Message):
    hidden: bool


class Translated(Message):
    pass


class NoEngine(Message):
    pass


class OfflineReady(Message):
    ready: bool
    first_time: bool = False


class Installable(Message):
    pass


class UpdateReady(Message):
    pass


class UpdateNow(Message):
    pass


class Started(Message):
    pass


class ItemsRead(Message):
    of: Kind[Any]
    values: Mapping[str, Any]
    """By id. None for an item that is gone."""
    is_all: bool = False


class ItemsUnreadable(Message):
    pass


class StorageFailed(Message):
    cause: str


class MatchChanged(Message):
    """The stored copy of an open match has something that this tab may lack."""

    identity: str
    save: Document


class MatchCopied(Message):
    """An open match has parted from its stored copy, and is stored beside it."""

    identity: str
    copy: str


class WorkStored(Message):
    """Something has been saved for the first time since the last backup."""


class RemindToBackUp(Message):
    pass


class Menu(Dialog):
    pass


class Keys(Dialog):
    pass


StoreMessage = (
    Started
    | ItemsRead
    | ItemsUnreadable
    | StorageFailed
    | MatchChanged
    | MatchCopied
    | Drafted
    | WorkStored
    | RemindToBackUp
)
ShellMessage = (
    shared.Open
    | shared.Back
    | shared.CloseDialogs
    | shared.Notify
    | shared.Dismiss
    | shared.EngineFailed
    | shared.RetryJobs
    | shared.InstallApp
    | shared.Failed
    | shared.Unfetched
    | routes.Follow
    | routes.DownloadMatch
    | routes.Deleted
    | Read
    | Type
    | Resized
    | Hidden
    | Translated
    | NoEngine
    | OfflineReady
    | Installable
    | UpdateReady
    | UpdateNow
    | StoreMessage
)
ShellDialog = Menu | Keys | routes.Warnings
