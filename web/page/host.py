"""The browser, as bgcore/ui/app/host.py asks for it."""

import asyncio
import traceback
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from pyodide.ffi import JsException, to_js
from pyscript import window

from bgcore.engine.calls import failure
from bgcore.errors import BackgammonError
from bgcore.storage.store import Store
from page.database import BrowserDatabase
from runtime import bundles


class BrowserFile:
    def __init__(self, scripts: Any, file: Any) -> None:
        self._scripts, self.source = scripts, file
        self.name: str = file.webkitRelativePath or file.name
        self.size: int = file.size

    async def read(self, most: int) -> bytes:
        return _bytes(await self._scripts.readFile(self.source, most))


class Browser:
    def __init__(self, scripts: Any) -> None:
        """`scripts` is web/js/host.js."""
        self._scripts = scripts
        self.store = Store(BrowserDatabase(scripts.storage))
        self.workers: int = scripts.workers
        self._loaded: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        # The loop holds a task only weakly.
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def later(self, milliseconds: int, work: Callable[[], object]) -> None:
        asyncio.get_event_loop().call_later(milliseconds / 1000, work)

    def pause(self) -> Awaitable[None]:
        return asyncio.sleep(0)

    def report(self, error: Exception) -> None:
        window.console.error("".join(traceback.format_exception(error)))

    def cause(self, error: Exception) -> str:
        if isinstance(error, JsException):
            return str(error.message)
        return str(error) if isinstance(error, BackgammonError) else repr(error)

    def has(self, bundle: str) -> bool:
        return bundle in self._loaded

    async def load(self, bundle: str) -> None:
        if bundle not in self._loaded:
            for chunk in await self._scripts.bundle(bundle):
                bundles.add(_bytes(chunk))
            self._loaded.add(bundle)

    async def data(self, name: str) -> bytes:
        return _bytes(await self._scripts.part(name))

    async def script(self, name: str) -> Any:
        return await self._scripts.script(name)

    async def catalogue(self, setting: str) -> tuple[str, bytes]:
        code = self._scripts.languageFor(setting)
        return code, _bytes(await self._scripts.catalogue(code))

    async def judge(self, worker: int, net: str, request: bytes) -> bytes:
        reply = await self._scripts.judge(worker, net, to_js(request))
        if isinstance(reply, int):
            raise failure(reply)
        return _bytes(reply)

    def dismiss(self, worker: int) -> None:
        self._scripts.dismiss(worker)

    def say_while_starting(self, text: str) -> None:
        self._scripts.sayWhileStarting(text)

    def remember_looks(self, preferences: str) -> None:
        self._scripts.rememberLooks(preferences)

    def bookmark(self, match: str | None, addresses: str, is_finished: bool) -> None:
        if match is not None:
            self._scripts.setLastMatch(match, is_finished)
        self._scripts.bookmark(addresses)

    def set_depth(self, depth: int) -> None:
        self._scripts.setDepth(depth)

    def sound(self, name: str, audible: bool, buzzes: bool) -> None:
        self._scripts.sound(name, audible, buzzes)

    def download(self, name: str, content: object) -> None:
        self._scripts.download(name, to_js(content))

    def copy(self, text: str) -> Awaitable[None]:
        return _promised(self._scripts.copy(text))

    def copy_picture(self, name: str, svg: str) -> Awaitable[bool]:
        return _promised(self._scripts.copyPicture(name, svg))

    def save_picture(self, name: str, svg: str) -> Awaitable[None]:
        return _promised(self._scripts.savePicture(name, svg))

    def share_picture(self, name: str, svg: str) -> Awaitable[None]:
        return _promised(self._scripts.sharePicture(name, svg))

    def install(self) -> None:
        self._scripts.install()

    def update(self) -> None:
        self._scripts.update()


def _bytes(buffer: Any) -> bytes:
    data: bytes = buffer.to_bytes()
    return data


async def _promised(promise: Any) -> Any:
    return await promise
