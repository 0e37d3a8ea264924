"""Turns the browser's events into messages. Listeners sit on elements that are never replaced."""

import json
from collections.abc import Callable
from math import dist
from typing import Any

from pyodide.ffi import JsException
from pyodide.ffi.wrappers import add_event_listener
from pyscript import document, window

from bgcore.ui.app import routes
from bgcore.ui.app.inputs import Command, Drop, Key, Lift, Tap, key_pressed
from bgcore.ui.app.messages import CloseDialogs, Failed, decode
from bgcore.ui.board.areas import DICE
from bgcore.ui.shell.messages import Type
from bgcore.ui.shell.runner import Runner
from page.host import BrowserFile
from page.screen import Screen

_SLACK = 9
"""The pixels that a finger may slip in a tap."""
_SCROLLING = ("ArrowDown", "ArrowUp", "PageDown", "PageUp", "Home", "End", " ")


class Press:
    def __init__(self, pointer: int, area: str, origin: tuple[float, float]) -> None:
        self.pointer, self.area, self.origin = pointer, area, origin
        self.dragging = False
        self.checker: int | None = None


class Inputs:
    def __init__(self, runner: Runner, screen: Screen, scripts: Any) -> None:
        self.runner, self.send = runner, runner.send
        self.screen, self.scripts = screen, scripts
        self.press: Press | None = None

    def bind(self) -> None:
        board = document.getElementById("board")
        listeners: list[tuple[Any, str, Callable[[Any], object]]] = [
            (board, "pointerdown", self._down),
            (board, "pointermove", self._move),
            (board, "pointerup", self._up),
            (board, "pointercancel", self._up),
            # A tapped button must not keep the focus, or Enter would press it again.
            (document.getElementById("actions"), "mousedown", lambda event: event.preventDefault()),
            (document.getElementById("scrim"), "click", lambda _event: self.send(CloseDialogs())),
            (document, "click", self._click),
            (document, "input", self._input),
            (document, "submit", self._submit),
            (document, "change", self._picked),
            # Or a drop is refused just after the element under the pointer has changed.
            (document, "dragenter", lambda event: event.preventDefault()),
            (document, "dragover", lambda event: event.preventDefault()),
            (document, "drop", lambda event: self._received(event, event.dataTransfer)),
            (document, "paste", lambda event: self._received(event, event.clipboardData)),
            (document, "keydown", self._key),
            (window, "hashchange", lambda _event: self.follow(window.location.hash)),
        ]
        for target, kind, listener in listeners:
            add_event_listener(target, kind, listener)

    def follow(self, addresses: str) -> None:
        self.scripts.takeAddress()
        self.runner.open_addresses(addresses)

    def send_encoded(self, message: str, fields: str) -> None:
        self.send(decode(message, form=json.loads(fields)))

    def _down(self, event: Any) -> None:
        area = event.target.getAttribute("data-area")
        if area and event.isPrimary and event.button == 0:
            self.press = Press(event.pointerId, area, (event.clientX, event.clientY))
            event.currentTarget.setPointerCapture(event.pointerId)

    def _move(self, event: Any) -> None:
        press = self.press
        if press is None or press.pointer != event.pointerId or press.area == DICE:
            return
        at = event.clientX, event.clientY
        if not press.dragging and dist(at, press.origin) > _SLACK:
            press.dragging = True
            self.send(Lift(press.area))
            press.checker = self.runner.page.lifted
        if press.checker is not None:
            self.scripts.carry(press.checker, *at)

    def _up(self, event: Any) -> None:
        press = self.press
        if press is None or press.pointer != event.pointerId:
            return
        self.press = None
        released = event.type == "pointerup"
        if press.checker is not None:
            self.send(Drop(self.scripts.areaAt(event.clientX, event.clientY) if released else ""))
            self.screen.put_back(self.runner.page, press.checker)
        elif released and (
            not press.dragging or self.scripts.areaAt(event.clientX, event.clientY) == press.area
        ):
            # With nothing to pick up, a finger that slips within one area still means a tap.
            self.send(Tap(press.area))

    def _click(self, event: Any) -> None:
        if button := event.target.closest("[data-press]"):
            message = decode(button.dataset.press)
            if message == Type():
                self._type()
            else:
                self.send(message)

    def _input(self, event: Any) -> None:
        if form := event.target.closest("[data-change]"):
            self.send_encoded(form.dataset.change, self.scripts.fields(form.elements))

    def _picked(self, event: Any) -> None:
        if event.target.type == "file" and event.target.files.length:
            self._open(event.target.files)
            # Or the same file could not be picked twice.
            event.target.value = ""

    def _received(self, event: Any, transfer: Any) -> None:
        if transfer.files.length:
            event.preventDefault()
            self.runner.host.spawn(self._open_dropped(self.scripts.droppedFiles(transfer)))
        elif not event.target.closest("input, textarea"):
            event.preventDefault()
            self.send(routes.OpenText(transfer.getData("text")))

    async def _open_dropped(self, files: Any) -> None:
        try:
            self._open(await files)
        except JsException as error:
            self.send(Failed(self.runner.host.cause(error)))

    def _open(self, files: Any) -> None:
        self.send(routes.OpenFiles(tuple(BrowserFile(self.scripts, file) for file in files)))

    def _submit(self, event: Any) -> None:
        event.preventDefault()
        form, box = event.target, document.getElementById("command")
        if form.contains(box):
            if self.send(Command(box.value)):
                box.value = ""
            else:
                box.select()
        elif form.hasAttribute("data-submit"):
            self.send_encoded(form.dataset.submit, self.scripts.fields(form.elements))

    def _key(self, event: Any) -> None:
        # A browser's autofill sends key events without a key.
        name = getattr(event, "key", "")
        if name in _SCROLLING and event.target.id == "sheet":
            # A dialog opens with the focus on its frame, but it is the body that scrolls.
            event.target.querySelector(".body").focus()
        if not name or event.ctrlKey or event.metaKey or event.altKey or event.repeat:
            return
        covered = self.runner.page.attributes["table", "inert"] is not None
        if name == "Escape":
            # From the command box it only leads back to the board.
            if covered or event.target.id != "command":
                self.send(Key(name))
            if not covered:
                document.getElementById("table").focus()
        elif event.target.closest("input, select, textarea"):
            return
        elif name == "/":
            event.preventDefault()
            self._type()
        elif name in ("Enter", " ") and event.target.closest("button, a, summary"):
            return
        elif (key := key_pressed(name, event.code)) and not covered:
            event.preventDefault()
            self.send(key)

    def _type(self) -> None:
        self.send(Type())
        document.getElementById("command").focus()
