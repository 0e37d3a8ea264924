"""The menu, and the shell's other dialogs."""

from typing import assert_never

from bgcore.formats.matches.warnings import match_warnings
from bgcore.language import _
from bgcore.ui.app import routes
from bgcore.ui.app.html import Markup, joined
from bgcore.ui.app.markup import button, text
from bgcore.ui.app.messages import Open
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Sheet
from bgcore.ui.shared.menu_parts import places, small_print
from bgcore.ui.shell import keys
from bgcore.ui.shell.features import feature
from bgcore.ui.shell.messages import Keys, Menu, Read, ShellDialog, Type


def sheet(model: Model, dialog: ShellDialog) -> Sheet | None:
    match dialog:
        case Menu():
            return Sheet("menu", _("Menu"), _menu(model) + small_print(model))
        case Keys():
            return Sheet("keys", _("Keys"), keys.sheet(), plain=True)
        case routes.Warnings():
            session = model.mode.subject()
            warnings = match_warnings(session.match) if session else []
            body = joined(text("p", warning, "blurb") for warning in warnings)
            return Sheet("warnings", _("Warnings"), body, plain=True) if warnings else None
        case _:
            assert_never(dialog)


def _menu(model: Model) -> Markup:
    mode = model.mode
    session, game = mode.subject(), mode.focus()
    anywhere = [
        button(_("New match"), routes.Follow({"new": "on"}), symbol="plus"),
        *places(game.settings.variant.name if game else ""),
        button(_("Keys"), Open(Keys()), symbol="keys"),
    ]
    here = feature(mode.feature).menu(model, mode)
    if session:
        here += [
            button(_("Review"), routes.Review(), symbol="chart"),
            button(_("Share"), Open(routes.Share()), symbol="copy"),
            button(_("Dice"), Open(routes.Dice()), symbol="die"),
            button(_("Play from here"), Open(routes.PlayFrom()), symbol="on"),
        ]
        if match_warnings(session.match):
            here.append(button(_("Warnings"), Open(routes.Warnings()), symbol="flag"))
    if game:
        here += [
            button(_("Type a command"), Type(), symbol="pen"),
            button(_("Read the position"), Read(), symbol="speech"),
        ]
    return joined(text("div", joined(part), "menu tiles") for part in (anywhere, here))
