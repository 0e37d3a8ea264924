"""Runs the loop: an intent updates the model, the screen is drawn, the effects are carried out."""

import asyncio
import os
import time
import traceback
from collections import deque
from collections.abc import Coroutine
from typing import Any

from pyodide.ffi import JsException, create_proxy, to_js
from pyscript import document, window

from bgcore.engine.calls import EngineError, failure
from bgcore.engine.nets import NETS
from bgcore.language import speak, spoken
from bgcore.ui.effects import Call, Change, Effect, Intent, Later, Store, Think, Translate
from bgcore.ui.exchange import open_source
from bgcore.ui.model import Model
from bgcore.ui.saves import save_in_parts
from bgcore.ui.update import update
from page import files, parts
from page.inputs import Inputs
from page.screen import Screen

_DAY = 86400


def _today() -> int:
    return int(time.time() - 60 * window.Date.new().getTimezoneOffset()) // _DAY


def _now() -> int:
    return round(1000 * time.monotonic())


class App:
    def __init__(self) -> None:
        self.host = window.backgammonHost
        address = window.location.origin + window.location.pathname
        self.model = Model(lambda: os.urandom(16).hex(), _today, _now, address=address)
        self.screen = Screen(self.host)
        self.inputs = Inputs(self.send, self.open_file, self.screen, self.host)
        self.tasks: set[asyncio.Task[None]] = set()
        self.inbox: deque[Intent | Change] = deque()
        self.stored_head = ""
        self.busy = False
        self.to_announce = False
        """The start is done, but for what the inbox holds."""

    def send(self, name: str, value: str = "") -> bool:
        """Handles an intent, and tells whether it was accepted."""
        self.handle(Intent(name, value))
        return bool(self.inbox) or self.model.status.tone != "refused"

    def handle(self, intent: Intent | Change) -> None:
        self.inbox.append(intent)
        self.work()

    def work(self) -> None:
        """Takes the intents in order. All wait while one of them needs a part to be fetched."""
        while self.inbox and not self.busy:
            self.take(self.inbox.popleft())
        if self.to_announce and not self.busy:
            self.to_announce = False
            document.documentElement.setAttribute("data-ready", "")

    def take(self, intent: Intent | Change) -> None:
        try:
            model, effects = update(self.model, intent)
            self.screen.draw(model)
        except Exception as error:
            if part := parts.holding(error):
                self.busy = True
                self.spawn(self.retry(intent, part))
                return
            # A fault of ours. The match stays as it was, and the player is told.
            window.console.error(traceback.format_exc())
            model, effects = update(self.model, Intent("failed", repr(error)))
            self.screen.draw(model)
        self.model = model
        for effect in effects:
            self.carry_out(effect)

    async def retry(self, intent: Intent | Change, part: str) -> None:
        """An update changes nothing but its result, so it can simply be made again."""
        try:
            await parts.fetch(part, self.host)
        except JsException as error:
            intent = Intent("unfetched", error.message)
        self.busy = False
        self.inbox.appendleft(intent)
        self.work()

    def carry_out(self, effect: Effect) -> None:
        match effect:
            case Store(session):
                head, rest = save_in_parts(session)
                # Long texts are slow to cross over.
                self.host.store(session.id, "" if head is self.stored_head else head, rest)
                self.stored_head = head
            case Later(milliseconds, intent):
                asyncio.get_event_loop().call_later(milliseconds / 1000, self.handle, intent)
            case Call(function, arguments, ""):
                getattr(self.host, function)(*arguments)
            case Call(function, arguments, reply):
                # Called at once, since the clipboard wants the tap to be recent.
                self.spawn(self.reply(getattr(self.host, function)(*arguments), reply))
            case Think():
                self.spawn(self.think(effect))
            case Translate(setting) if self.host.languageFor(setting) != spoken():
                self.spawn(self.translate(setting))

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        async def guarded() -> None:
            try:
                await work
            except JsException as error:
                self.send("failed", error.message)

        task = asyncio.ensure_future(guarded())
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def reply(self, promise: Any, intent: str) -> None:
        self.send(intent, await promise)

    async def think(self, effect: Think) -> None:
        try:
            request = next(effect.thinking)
            while effect.wanted(self.model):
                reply = await self.host.judge(NETS[effect.variant.name], to_js(request))
                if isinstance(reply, int):
                    raise failure(reply)
                request = effect.thinking.send(reply.to_bytes())
        except StopIteration as stop:
            self.handle(effect.concluded(stop.value))
        except (JsException, EngineError) as error:
            self.handle(effect.broke(getattr(error, "message", str(error))))

    async def translate(self, setting: str) -> None:
        code = self.host.languageFor(setting)
        catalogue = await self.host.catalogue(code)
        if setting == self.model.preferences.language:
            speak(code, catalogue.to_bytes())
            self.send("translated")

    def open_file(self, file: Any) -> None:
        async def read() -> None:
            data = await files.read(file)
            self.handle(lambda model: open_source(model, data))

        self.spawn(read())

    def start(self) -> None:
        speak(self.host.firstLanguage, self.host.firstCatalogue.to_bytes())
        self.inputs.bind()
        self.send("resize", self.host.aspect())
        for name in ("preferences", "practice"):
            if text := self.host.kept(name):
                self.send(name, text)
        if self.host.lastMatch:
            self.send("resume", self.host.lastMatch)
        self.inputs.follow_address()
        # The page and this proxy live equally long.
        self.host.connect(create_proxy(self.send))
        self.to_announce = True
        self.work()


def launch() -> None:
    App().start()
