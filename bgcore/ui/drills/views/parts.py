"""What the drills' screens share."""

from bgcore.language import _
from bgcore.ui.app.html import Markup
from bgcore.ui.app.markup import close_button, text
from bgcore.ui.app.match.clock import SECOND
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import NO_TABLE, Scene
from bgcore.ui.shared.menu_parts import refusal


def screen(model: Model, title: str, body: Markup) -> Scene:
    header = text("header", text("h1", title) + close_button())
    content = text("div", header + refusal(model) + body, "study drills")
    return Scene(NO_TABLE, screen=content, title=title)


def seconds(milliseconds: int) -> str:
    return (
        _("{seconds:.1f} s")
        .format(seconds=milliseconds / SECOND)
        .replace(" ", "\N{NO-BREAK SPACE}")
    )
