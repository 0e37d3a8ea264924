"""What an update asks to have done. shell/runner.py does it, through the host."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, Generic, TypeVar

from bgcore.storage.kind import Kind
from bgcore.ui.app.host import Host
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.messages import Failed, Message
from bgcore.ui.app.values import Value

T = TypeVar("T")


class Send(Value):
    """It is handled next, before anything that the player has done meanwhile."""

    message: Message


class Later(Value):
    milliseconds: int
    message: Message


class Ask(Value, Generic[T]):
    """A question to the host. Its answer may come after the screen has changed, or never."""

    question: Callable[[Host], Awaitable[T]]
    then: Callable[[T], Message | None]
    failed: Callable[[str], Message] = Failed


class Listen(Value):
    """Like Ask, for work that sends any number of messages and need not end."""

    work: Callable[[Host, Callable[[Message], object]], Awaitable[None]]
    failed: Callable[[str], Message] = Failed


class SaveMatch(Value):
    session: Session


class Save(Value, Generic[T]):
    """See `Model.store`."""

    of: Kind[T]
    values: Mapping[str, T | None]


class Sound(Value):
    name: str
    """One of web/js/sounds/recipes.js."""
    audible: bool
    buzzes: bool


class Download(Value):
    name: str
    content: object


class Install(Value):
    pass


class Update(Value):
    pass


class WakeJobs(Value):
    """Retries at once the jobs that are resting after a failure."""


Effect = (
    Send
    | Later
    | Ask[Any]
    | Listen
    | SaveMatch
    | Save[Any]
    | Sound
    | Download
    | Install
    | Update
    | WakeJobs
)
