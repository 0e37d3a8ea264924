"""The browser, as bgcore/ui/app/host.py asks for it."""

import asyncio
import traceback
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from pyodide.ffi import JsException, to_js
from pyscript import window

from bgcore.engine.calls import failure
from bgcore.errors import BackgammonError
from bgcore.ui.app.saves import save_in_parts
from bgcore.ui.app.session import Session
from bgcore.ui.app.storage import Documents, Matches
from runtime import bundles


class BrowserFile:
    def __init__(self, file: Any) -> None:
        self.source = file
        self.name: str = file.webkitRelativePath or file.name
        self.size: int = file.size

    async def read(self, most: int) -> bytes:
        return _bytes(await self.source.slice(0, most).arrayBuffer())


class Browser:
    def __init__(self, scripts: Any) -> None:
        """`scripts` is web/js/host.js."""
        self._scripts, self._storage = scripts, scripts.matches
        self.matches: Matches = scripts.matches
        self.workers: int = scripts.workers
        self.documents: Documents = scripts.matches.documents
        self._loaded: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._stored_head = ""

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

    def store(self, session: Session) -> None:
        head, rest = save_in_parts(session)
        # Long texts are slow to cross over.
        self._storage.store(session.id, "" if head is self._stored_head else head, rest)
        self._stored_head = head

    def keep(self, name: str, text: str) -> None:
        self._storage.keep(name, text)

    def set_aside(self, name: str) -> None:
        self._storage.setAside(name)

    def bookmark(self, match: str, address: str) -> None:
        if match:
            self._storage.setCurrent(match)
        self._scripts.bookmark(address)

    def set_depth(self, depth: int) -> None:
        self._scripts.setDepth(depth)

    def sound(self, name: str) -> None:
        self._scripts.sound(name)

    def download(self, name: str, content: str | bytes) -> None:
        self._scripts.download(name, to_js(content))

    def copy(self, text: str) -> Awaitable[None]:
        return _promised(self._scripts.copy(text))

    def copy_picture(self, svg: str) -> Awaitable[bool]:
        return _promised(self._scripts.copyPicture(svg))

    def save_picture(self, svg: str) -> Awaitable[None]:
        return _promised(self._scripts.savePicture(svg))

    def install(self) -> None:
        self._scripts.install()

    def update(self) -> None:
        self._scripts.update()


def _bytes(buffer: Any) -> bytes:
    data: bytes = buffer.to_bytes()
    return data


async def _promised(promise: Any) -> Any:
    return await promise
