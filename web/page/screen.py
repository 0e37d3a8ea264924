"""Brings the DOM in line with a page. Each call crosses a boundary, so all changes go in one."""

import json
from typing import Any

from bgcore.ui.model import Model
from bgcore.ui.views.page import BLANK, view
from bgcore.ui.views.patch import patch


class Screen:
    def __init__(self, host: Any) -> None:
        self.apply = host.patch
        self.page = BLANK

    def draw(self, model: Model) -> None:
        old, self.page = self.page, view(model, self.page)
        self.apply(json.dumps(patch(old, self.page)))

    def put_back(self, checker: int) -> None:
        """Ends a drag, wherever the checker now belongs."""
        sprites = [(checker, self.page.sprites[checker])]
        self.apply(json.dumps({"sprites": sprites, "glide": self.page.glide // 2}))
