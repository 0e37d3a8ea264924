"""Brings the DOM in line with a page. Each DOM call crosses a boundary, so only changes are sent."""

from typing import Any

from pyscript import document

from bgcore.ui.model import Model
from bgcore.ui.views.art import definitions
from bgcore.ui.views.page import BLANK, Page, view


class Screen:
    def __init__(self, host: Any) -> None:
        self.host = host
        self.page = BLANK
        self.nodes: dict[str, Any] = {}
        self.node("definitions").innerHTML = definitions()

    def node(self, name: str) -> Any:
        if name not in self.nodes:
            self.nodes[name] = document.getElementById(name)
        return self.nodes[name]

    def draw(self, model: Model) -> None:
        old, new = self.page, view(model, self.page)
        self.page = new
        for (name, attribute), value in new.attributes.items():
            if value == old.attributes.get((name, attribute)):
                continue
            if value is None:
                self.node(name).removeAttribute(attribute)
            else:
                self.node(name).setAttribute(attribute, value)
        for name, markup in new.html.items():
            if markup != old.html.get(name):
                self.host.morph(self.node(name), markup)
        for name, markup in new.svg.items():
            if markup != old.svg.get(name):
                self.node(name).innerHTML = markup
        if new.status != old.status:
            self.node("status").textContent = new.status
        self._move_checkers(old, new)
        sheet = ("root", "data-sheet")
        if new.attributes[sheet] and new.attributes[sheet] != old.attributes.get(sheet):
            self.node("sheet").focus()

    def _move_checkers(self, old: Page, new: Page) -> None:
        same_board = old.svg.get("felt-layer") == new.svg["felt-layer"]
        glide = new.glide if same_board else 0
        for checker, sprite in new.sprites.items():
            if not same_board or sprite != old.sprites.get(checker):
                self.host.place(checker, sprite.shape, *sprite.at, glide)

    def put_back(self, checker: int) -> None:
        """Ends a drag, wherever the checker now belongs."""
        sprite = self.page.sprites[checker]
        self.host.place(checker, sprite.shape, *sprite.at, self.page.glide // 2)
