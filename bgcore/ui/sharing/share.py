"""The dialog that hands out a position as an ID, a link or a picture, and a match as a file."""

from bgcore.errors import BackgammonError
from bgcore.formats import write_position
from bgcore.formats.positions.any_format import PositionKind
from bgcore.language import _
from bgcore.ui.app.addresses import format_form, position_form
from bgcore.ui.app.html import Markup, html, joined
from bgcore.ui.app.markup import button, icon_button, menu, row, text
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Model
from bgcore.ui.app.routes import DownloadMatch, KeepPosition, PrintMatch
from bgcore.ui.app.scene import Sheet
from bgcore.ui.shared.downloads import formats
from bgcore.ui.sharing.messages import Copy, LinkMatch, Picture


def shared(model: Model) -> Session | None:
    """The position in focus, as it is seen."""
    game, match = model.mode.focus(), model.mode.subject()
    if game is None:
        return None
    return Session.at(game, match.bottom, match.match.players) if match else Session.at(game)


def sheet(model: Model) -> Sheet | None:
    session = shared(model)
    if session is None:
        return None
    game = session.game
    kinds: dict[PositionKind, str] = {
        "xgid": "XGID",
        "gnuid": _("GNU ID"),
        "text": _("Position text"),
    }
    parts = [text("h3", _("This position"))]
    for kind, label in kinds.items():
        try:
            written = write_position(game, kind)
        except BackgammonError as error:
            parts.append(text("p", error, "blurb"))
        else:
            parts.append(copyable(label, written.text, " ".join(written.left_out)))
    link = f"{model.world.address}#{format_form(position_form(game, session.bottom))}"
    parts += [
        copyable(_("Link"), link),
        row(button(_("Copy picture"), Picture(True)), button(_("Save picture"), Picture(False))),
        menu(button(_("Keep in a collection"), KeepPosition(), symbol="star")),
    ]
    if model.mode.subject():
        kinds_of_file = formats().items()
        files = (
            button(name, DownloadMatch(kind), symbol="download") for kind, name in kinds_of_file
        )
        printing = button(_("Print"), PrintMatch(), symbol="print")
        linking = button(_("Link to the match"), LinkMatch(), symbol="copy")
        parts += [text("h3", _("This match")), menu(linking, *files, printing)]
    return Sheet("share", _("Share"), joined(parts))


def copyable(label: str, value: str, note: str = "") -> Markup:
    copy = icon_button(_("Copy {thing}").format(thing=label), "copy", Copy(value))
    caption = text("small", f"{label}. {note}" if note else label)
    return html('<div class="copyable"><div>{}<code>{}</code></div>{}</div>', caption, value, copy)
