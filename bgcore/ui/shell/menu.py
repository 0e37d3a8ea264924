"""The menu, and the shell's other dialogs."""

from typing import assert_never

from bgcore.formats.matches.warnings import match_warnings
from bgcore.language import _, pgettext
from bgcore.ui.app import routes
from bgcore.ui.app.html import Markup, joined
from bgcore.ui.app.markup import button, text
from bgcore.ui.app.messages import Open
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Sheet
from bgcore.ui.play.state import Playing
from bgcore.ui.shared.menu_parts import small_print
from bgcore.ui.shell import keys
from bgcore.ui.shell.features import feature
from bgcore.ui.shell.messages import Keys, Menu, Read, ShellDialog, Type


def sheet(model: Model, dialog: ShellDialog) -> Sheet | None:
    match dialog:
        case Menu():
            return Sheet("menu", _("Menu"), _menu(model))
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
    """The way home, and what concerns the match or the position in front."""
    mode = model.mode
    session, game = mode.subject(), mode.focus()
    entries = feature(mode.feature).menu(model, mode)
    more: list[Markup] = []
    if session:
        # At the table, the end of each game offers it.
        (more if isinstance(mode, Playing) else entries).append(
            button(_("Review"), routes.Review(), symbol="chart")
        )
        entries += [
            button(_("Share"), Open(routes.Share()), symbol="copy"),
            button(_("Dice"), Open(routes.Dice()), symbol="die"),
        ]
        more += [
            button(_("Play from here"), Open(routes.PlayFrom()), symbol="on"),
            button(_("Editor"), routes.Edit(), symbol="pen"),
        ]
        if match_warnings(session.match):
            more.append(button(_("Warnings"), Open(routes.Warnings()), symbol="flag"))
    if game:
        more += [
            button(_("Type a command"), Type(), symbol="pen"),
            button(_("Read the position"), Read(), symbol="speech"),
        ]
    more.append(button(_("Keys"), Open(Keys()), symbol="keys"))
    rules = routes.Rules(game.settings.variant.name if game else "")
    entries += [
        button(_("Rules"), Open(rules), symbol="book"),
        button(_("Settings"), Open(routes.Settings()), symbol="sliders"),
    ]
    home = button(pgettext("screen", "Home"), routes.Follow({"home": "on"}), symbol="home")
    shown, folded = (text("div", joined(part), "menu tiles") for part in (entries, more))
    fold = text("details", text("summary", _("More")) + folded + small_print(model))
    return text("div", home, "menu way-home") + shown + fold
