"""Turns the browser's events into intents. Listeners sit on elements that are never replaced."""

from collections.abc import Callable
from dataclasses import dataclass
from math import dist
from typing import Any, Protocol

from pyodide.ffi.wrappers import add_event_listener
from pyscript import document, window

from page.screen import Screen

_SLACK = 9
"""The pixels that a finger may slip in a tap."""
_KEYS = {
    "Enter": ("proceed",),
    " ": ("proceed",),
    "Backspace": ("undo",),
    "u": ("undo",),
    "h": ("hint",),
    "r": ("read",),
    "p": ("pause",),
    "m": ("sheet", "menu"),
    "?": ("sheet", "keys"),
    "ArrowLeft": ("step", "back"),
    "ArrowRight": ("step", "on"),
    "Home": ("step", "first"),
    "End": ("step", "last"),
}


class Send(Protocol):
    def __call__(self, name: str, value: str = "") -> bool: ...


@dataclass
class Press:
    pointer: int
    area: str
    origin: tuple[float, float]
    dragging: bool = False
    checker: int | None = None


class Inputs:
    def __init__(
        self, send: Send, open_file: Callable[[Any], None], screen: Screen, host: Any
    ) -> None:
        self.send = send
        self.open_file = open_file
        self.screen = screen
        self.host = host
        self.press: Press | None = None

    def bind(self) -> None:
        board = document.getElementById("board")
        listeners: list[tuple[Any, str, Callable[[Any], None]]] = [
            (board, "pointerdown", self._down),
            (board, "pointermove", self._move),
            (board, "pointerup", self._up),
            (board, "pointercancel", self._up),
            # A tapped button must not keep the focus, or Enter would press it again.
            (document.getElementById("actions"), "mousedown", lambda event: event.preventDefault()),
            (document, "click", self._click),
            (document, "input", self._input),
            (document, "submit", self._submit),
            (document, "change", self._picked),
            (document, "dragover", lambda event: event.preventDefault()),
            (document, "drop", lambda event: self._received(event, event.dataTransfer)),
            (document, "paste", lambda event: self._received(event, event.clipboardData)),
            (document, "keydown", self._key),
            (window, "hashchange", lambda _event: self.follow_address()),
        ]
        for target, kind, listener in listeners:
            add_event_listener(target, kind, listener)

    def follow_address(self) -> None:
        if address := window.location.hash:
            # Cleared, so that a reload resumes the match and does not start another.
            window.history.replaceState(None, "", window.location.pathname + window.location.search)
            self.send("address", address)

    def _down(self, event: Any) -> None:
        area = event.target.getAttribute("data-area")
        if area and event.isPrimary and event.button == 0:
            self.press = Press(event.pointerId, area, (event.clientX, event.clientY))
            event.currentTarget.setPointerCapture(event.pointerId)

    def _move(self, event: Any) -> None:
        press = self.press
        if press is None or press.pointer != event.pointerId or press.area == "dice":
            return
        at = event.clientX, event.clientY
        if not press.dragging and dist(at, press.origin) > _SLACK:
            press.dragging = True
            self.send("lift", press.area)
            press.checker = self.screen.page.lifted
        if press.checker is not None:
            self.host.carry(press.checker, *at)

    def _up(self, event: Any) -> None:
        press = self.press
        if press is None or press.pointer != event.pointerId:
            return
        self.press = None
        released = event.type == "pointerup"
        if press.checker is not None:
            self.send("drop", self.host.areaAt(event.clientX, event.clientY) if released else "")
            self.screen.put_back(press.checker)
        elif released and (
            not press.dragging or self.host.areaAt(event.clientX, event.clientY) == press.area
        ):
            # With nothing to pick up, a finger that slips within one area still means a tap.
            self.send("tap", press.area)

    def _click(self, event: Any) -> None:
        if button := event.target.closest("[data-intent]"):
            if button.dataset.intent == "type":
                self._focus_command()
            else:
                self.send(button.dataset.intent, button.dataset.value)

    def _input(self, event: Any) -> None:
        if form := event.target.closest("[data-change]"):
            self.send(form.dataset.change, self.host.fields(form))

    def _picked(self, event: Any) -> None:
        if event.target.type == "file" and event.target.files.length:
            self.open_file(event.target.files.item(0))
            # Or the same file could not be picked twice.
            event.target.value = ""

    def _received(self, event: Any, transfer: Any) -> None:
        if transfer.files.length:
            event.preventDefault()
            self.open_file(transfer.files.item(0))
        elif not event.target.closest("input, textarea"):
            event.preventDefault()
            self.send("pasted", transfer.getData("text"))

    def _submit(self, event: Any) -> None:
        event.preventDefault()
        form, box = event.target, document.getElementById("command")
        if form.dataset.submit != "command":
            self.send(form.dataset.submit, self.host.fields(form))
        elif self.send("command", box.value):
            box.value = ""
        else:
            box.select()

    def _key(self, event: Any) -> None:
        # A browser's autofill sends key events without a key.
        key = getattr(event, "key", "")
        if not key or event.ctrlKey or event.metaKey or event.altKey or event.repeat:
            return
        covered = self.screen.page.attributes["root", "data-sheet"]
        if key == "Escape":
            if not covered:
                document.getElementById("table").focus()
            self.send("sheet")
        elif event.target.closest("input, select, textarea"):
            return
        elif key == "/":
            event.preventDefault()
            self._focus_command()
        elif (
            key in _KEYS
            and not covered
            and not (key in ("Enter", " ") and event.target.closest("button, a"))
        ):
            event.preventDefault()
            self.send(*_KEYS[key])

    def _focus_command(self) -> None:
        self.send("sheet")
        document.getElementById("command").focus()
