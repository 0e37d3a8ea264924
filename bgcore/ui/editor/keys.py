"""Places checkers by keyboard: the arrows go from point to point, and add or remove there."""

from bgcore.language import _
from bgcore.rules import BAR
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import replace
from bgcore.ui.board.areas import BAR_AREA, place_in
from bgcore.ui.editor import editing
from bgcore.ui.editor.state import ERASER, Editing

_STEPS = {"ArrowLeft": 1, "ArrowRight": -1}
_TOOLS = {"w": "0", "b": "1"}
_FIRST = 6


def area_of(marked: int) -> str:
    return BAR_AREA if marked == BAR else str(marked)


def press(model: Model, editor: Editing, key: str) -> Model:
    marked = editor.marked or _FIRST
    if key in _STEPS and editor.marked:
        # The way round keeps the sense that it has in the near row.
        step = -_STEPS[key] if model.preferences.home == "left" else _STEPS[key]
        marked = (marked + step - 1) % BAR + 1
    elif key in _TOOLS:
        editor = replace(editor, form=editor.form | {"tool": _TOOLS[key]})
    elif key in ("ArrowUp", "ArrowDown"):
        tool = editor.form["tool"] if key == "ArrowUp" else ERASER
        editor = editing.tapped(editor, area_of(marked), tool)
    elif key not in _STEPS:
        return model
    editor = replace(editor, marked=marked)
    return model.with_mode(editor).say(_in_words(editor, marked))


def _in_words(editor: Editing, marked: int) -> str:
    white, black = (editor.sides[p][place_in(area_of(marked), bool(p))] for p in (0, 1))
    sentence = _("Point {point}: {white} white, {black} black.")
    if marked == BAR:
        sentence = _("Bar: {white} white, {black} black.")
    return sentence.format(point=marked, white=white, black=black)
