"""Runs the loop: an intent updates the model, the screen is drawn, the effects are carried out."""

import asyncio
import os
import traceback
from collections.abc import Coroutine

from pyodide.ffi import JsException, create_proxy, to_js
from pyscript import document, window

from bgcore.engine.calls import EngineError, failure
from bgcore.engine.nets import NETS
from bgcore.ui.effects import Call, Effect, Intent, Later, Store, Think
from bgcore.ui.model import Model
from bgcore.ui.saves import write_save
from bgcore.ui.update import update
from page.inputs import Inputs
from page.screen import Screen


class App:
    def __init__(self) -> None:
        self.host = window.backgammonHost
        self.model = Model(secret=lambda: os.urandom(16).hex())
        self.screen = Screen(self.host)
        self.inputs = Inputs(self.send, self.screen, self.host)
        self.tasks: set[asyncio.Task[None]] = set()

    def send(self, name: str, value: str = "") -> bool:
        """Handles an intent, and tells whether it was accepted."""
        try:
            self.model, effects = update(self.model, Intent(name, value))
            self.screen.draw(self.model)
        except Exception as error:
            # A fault of ours. The saved match is untouched, and the player is told.
            window.console.error(traceback.format_exc())
            self.model, effects = update(self.model, Intent("failed", repr(error)))
            self.screen.draw(self.model)
        for effect in effects:
            self.carry_out(effect)
        return self.model.status.tone != "refused"

    def carry_out(self, effect: Effect) -> None:
        match effect:
            case Store(session):
                self.host.store(session.id, write_save(session))
            case Later(milliseconds, intent):
                asyncio.get_event_loop().call_later(milliseconds / 1000, self.send, *intent)
            case Call(function, arguments, ""):
                getattr(self.host, function)(*arguments)
            case Call():
                self.spawn(self.ask(effect))
            case Think():
                self.spawn(self.think(effect))

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.ensure_future(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def think(self, effect: Think) -> None:
        try:
            net, request = NETS[effect.variant.name], next(effect.thinking)
            while True:
                reply = await self.host.judge(net, to_js(request))
                if isinstance(reply, int):
                    raise failure(reply)
                request = effect.thinking.send(reply.to_bytes())
        except StopIteration as stop:
            self.send(*effect.answer(stop.value))
        except (JsException, EngineError) as error:
            self.send(effect.failed, getattr(error, "message", str(error)))

    async def ask(self, call: Call) -> None:
        try:
            answer = await getattr(self.host, call.function)(*call.arguments)
        except JsException as error:
            self.send("failed", error.message)
        else:
            self.send(call.reply, answer)

    def start(self) -> None:
        self.inputs.bind()
        self.send("resize", self.host.aspect())
        if preferences := self.host.preferences():
            self.send("preferences", preferences)
        if self.host.lastMatch:
            self.send("resume", self.host.lastMatch)
        self.inputs.follow_address()
        # The page and this proxy live equally long.
        self.host.connect(create_proxy(self.send))
        document.documentElement.setAttribute("data-ready", "")


def launch() -> None:
    App().start()
