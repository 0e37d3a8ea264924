"""Parts of home, of Study, and of the dialogs that they open."""

from bgcore.language import ENGLISH, _, spoken
from bgcore.ui.app.html import EMPTY, Markup, escaped, html
from bgcore.ui.app.markup import button, icon, switch, text
from bgcore.ui.app.messages import InstallApp, Message
from bgcore.ui.app.model import Model


def card(
    title: str, line: str, message: Message, face: Markup, style: str = "", more: Markup = EMPTY
) -> Markup:
    """A large button with a picture, a name, and a line about it."""
    content = face + text("b", title) + text("small", line) + more
    return button("", message, style=f"tile {style}".strip(), face=content)


def refusal(model: Model) -> Markup:
    """For a screen that covers the status line."""
    return text("p", model.status.text, "refused") if model.status.tone == "refused" else EMPTY


def tap_to_select(model: Model) -> Markup:
    hint = _("New to the game? One tap shows where a checker can go.")
    return switch("tap_to_select", _("Tap to pick up"), model.preferences.tap_to_select, hint)


def small_print(model: Model) -> Markup:
    device = model.device
    ready = icon("check") + escaped(_("Ready to play offline")) if device.offline_ready else EMPTY
    install = (
        button(_("Install as an app"), InstallApp(), style="link") if device.installable else EMPTY
    )
    by_model = text("span", _("Model-translated")) if spoken() != ENGLISH else EMPTY
    licences = html('<a href="licences.txt" target="_blank">{}</a>', _("Licences"))
    template = '<p class="small-print"><span data-testid="offline">{}</span>{}{}{}</p>'
    return html(template, ready, install, by_model, licences)
