"""Draws ahead what web/js/welcome.js shows while Python loads."""

import json
from dataclasses import replace

from bgcore.language import ENGLISH, LANGUAGES, speak
from bgcore.ui.app.model import Device, World
from bgcore.ui.shell import splash
from bgcore.ui.shell.feature import NARROW
from bgcore.ui.shell.page import BLANK, view
from bgcore.ui.shell.patch import patch
from bgcore.ui.shell.update import first_model
from tools.site.catalogues import compiled

_MODEL = first_model(World(str, int, int, int, ""))
# Python fits the board exactly. These keep it from jumping when it does.
_ASPECTS = {False: (1.0, 1.15, 1.3, 1.5), True: (0.6, 0.7, 0.85)}


def drawn() -> bytes:
    """A JavaScript module."""
    boards = [_board(aspect, upright) for upright in _ASPECTS for aspect in _ASPECTS[upright]]
    languages = {code: _home(code) for code in LANGUAGES}
    data = {"narrow": NARROW, "boards": boards, "languages": languages}
    return f"export default {json.dumps(data, ensure_ascii=False)};\n".encode()


def _board(aspect: float, upright: bool) -> dict[str, object]:
    page = view(replace(_MODEL, device=Device(aspect=aspect, upright=upright)))
    page = page._replace(
        html={},
        svg={name: page.svg[name] for name in ("felt-layer", "number-layer")},
        attributes={key: value for key, value in page.attributes.items() if key[1] == "viewBox"},
    )
    return {"aspect": aspect, "upright": upright, **patch(BLANK, page)}


def _home(code: str) -> dict[str, object]:
    speak(code, compiled(code))
    page, texts = view(_MODEL), splash.texts()
    speak(ENGLISH)
    page = page._replace(
        html={part: page.html[part] for part in ("screen", "places")}, svg={}, sprites={}
    )
    return {"texts": texts, "home": patch(BLANK, page)}
