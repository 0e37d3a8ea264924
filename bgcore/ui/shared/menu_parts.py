"""What both the start screen and the menu show."""

from bgcore.language import ENGLISH, _, spoken
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup, escaped, html
from bgcore.ui.app.markup import button, icon, switch, text
from bgcore.ui.app.messages import InstallApp, Open
from bgcore.ui.app.model import Model


def places(variant: str) -> list[Markup]:
    """The way to each feature. `variant` is the rule set on the board."""
    return [
        button(_("Learn"), routes.Follow({"learn": "on"}), symbol="bulb"),
        button(_("Rules"), Open(routes.Rules(variant)), symbol="book"),
        button(_("Matches"), routes.Follow({"library": "on"}), symbol="shelf"),
        button(_("Open"), Open(routes.OpenSource()), symbol="open"),
        button(_("Editor"), routes.Edit(), symbol="pen"),
        button(_("Settings"), Open(routes.Settings()), symbol="sliders"),
    ]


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
