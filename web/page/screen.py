"""Brings the DOM in line with a page. Each call crosses a boundary, so all changes go in one."""

import json
from typing import Any

from bgcore.ui.app.model import Model
from bgcore.ui.shell.page import BLANK, Page, view
from bgcore.ui.shell.patch import patch


def drawn_afresh(model: Model, page: Page) -> str:
    """The whole page as one patch. The browser tests compare the DOM with it."""
    return json.dumps(patch(BLANK, view(model, page)))


class Screen:
    def __init__(self, scripts: Any) -> None:
        self._apply = scripts.patch

    def draw(self, old: Page, new: Page) -> None:
        self._apply(json.dumps(patch(old, new)))

    def put_back(self, page: Page, checker: int) -> None:
        """Ends a drag, wherever the checker now belongs."""
        sprites = [(checker, page.sprites[checker])] if checker in page.sprites else []
        self._apply(json.dumps({"sprites": sprites, "glide": page.glide // 2}))
