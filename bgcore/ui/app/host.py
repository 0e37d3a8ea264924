"""All that the page asks of a browser. web/page/host.py is one, and the tests' driver another."""

from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Protocol

from bgcore.storage.store import Store


class File(Protocol):
    """One that the player has picked, dropped or pasted."""

    name: str
    size: int
    source: object
    """What a script can read it by."""

    def read(self, most: int) -> Awaitable[bytes]: ...


class Host(Protocol):
    store: Store
    workers: int
    """How many of the engine's requests may run side by side."""

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs `work` soon, and never before this call has returned."""

    def later(self, milliseconds: int, work: Callable[[], object]) -> None: ...
    def pause(self) -> Awaitable[None]:
        """Lets the browser draw and take input."""

    def report(self, error: Exception) -> None:
        """A fault of ours."""

    def cause(self, error: Exception) -> str:
        """What went wrong, in a few words."""

    def has(self, bundle: str) -> bool: ...
    def load(self, bundle: str) -> Awaitable[None]: ...
    def data(self, name: str) -> Awaitable[bytes]:
        """A file of web/data."""

    def script(self, name: str) -> Awaitable[Any]:
        """A module of web/js, for the feature that it belongs to."""

    def catalogue(self, setting: str) -> Awaitable[tuple[str, bytes]]:
        """The language that a setting stands for, and its texts."""

    def judge(self, worker: int, net: str, request: bytes) -> Awaitable[bytes]: ...
    def dismiss(self, worker: int) -> None:
        """Stops a worker that does not answer. Its next request starts a new one."""

    def say_while_starting(self, text: str) -> None: ...
    def remember_looks(self, preferences: str) -> None:
        """For the next start, which draws the page before it can read the store."""

    def bookmark(self, match: str | None, addresses: str, is_finished: bool) -> None:
        """What a reload returns to: a match (None keeps the last), and a line for each mode.
        The next visit returns to that match too, unless it is finished."""

    def set_depth(self, depth: int) -> None:
        """How many times the browser's Back has something to close."""

    def sound(self, name: str, audible: bool, buzzes: bool) -> None: ...
    def download(self, name: str, content: object) -> None:
        """A text, bytes, or a backup as the store has packed it."""

    def copy(self, text: str) -> Awaitable[None]: ...
    def copy_picture(self, name: str, svg: str) -> Awaitable[bool]:
        """False where the browser cannot, and has saved it under this name instead."""

    def save_picture(self, name: str, svg: str) -> Awaitable[None]: ...
    def share_picture(self, name: str, svg: str) -> Awaitable[None]:
        """With the device's other apps. Where the browser cannot, it is saved."""

    def install(self) -> None: ...
    def update(self) -> None: ...
