"""Brings the DOM in line with a page. Each call crosses a boundary, so all changes go in one."""

import json
from collections.abc import Mapping
from typing import Any, TypeVar

from bgcore.ui.model import Model
from bgcore.ui.views.art import definitions
from bgcore.ui.views.page import BLANK, view

K = TypeVar("K")
V = TypeVar("V")


def _changed(old: Mapping[K, V], new: Mapping[K, V]) -> list[tuple[K, V]]:
    return [(key, value) for key, value in new.items() if value != old.get(key)]


class Screen:
    def __init__(self, host: Any) -> None:
        self.patch = host.patch
        self.page = BLANK
        self.patch(json.dumps({"svg": [("definitions", definitions())]}))

    def draw(self, model: Model) -> None:
        old, new = self.page, view(model, self.page)
        self.page = new
        same_board = old.svg.get("felt-layer") == new.svg["felt-layer"]
        changes = {
            "attributes": _changed(old.attributes, new.attributes),
            "html": _changed(old.html, new.html),
            "svg": _changed(old.svg, new.svg),
            "status": new.status,
            "sprites": _changed(old.sprites if same_board else {}, new.sprites),
            "glide": new.glide if same_board else 0,
        }
        self.patch(json.dumps(changes))

    def put_back(self, checker: int) -> None:
        """Ends a drag, wherever the checker now belongs."""
        sprites = [(checker, self.page.sprites[checker])]
        self.patch(json.dumps({"sprites": sprites, "glide": self.page.glide // 2}))
