"""What the drills' screens share."""

from bgcore.language import _
from bgcore.rules import Game, Settings
from bgcore.ui.app.html import Markup
from bgcore.ui.app.markup import close_button, text
from bgcore.ui.app.match.clock import SECOND
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene, Table
from bgcore.ui.shared.menu_parts import refusal

_BEHIND = Table(Session.at(Game.start(Settings())))


def screen(model: Model, title: str, body: Markup) -> Scene:
    header = text("header", text("h1", title) + close_button())
    content = text("div", header + refusal(model) + body, "study drills")
    return Scene(_BEHIND, screen=content, title=title)


def seconds(milliseconds: int) -> str:
    return (
        _("{seconds:.1f} s")
        .format(seconds=milliseconds / SECOND)
        .replace(" ", "\N{NO-BREAK SPACE}")
    )
