"""The one fold for the engine's figures. Opened once, it stays open on every screen."""

from collections.abc import Callable

from bgcore.language import _
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup, html
from bgcore.ui.app.markup import icon, sends
from bgcore.ui.app.model import Model


def figures_fold(model: Model, figures: Callable[[], Markup]) -> Markup:
    """The button, and under it the figures, which are drawn only while they are unfolded."""
    return figures_button(model) + (figures() if model.preferences.figures else EMPTY)


def figures_button(model: Model) -> Markup:
    """For a screen that places its figures itself, by `model.preferences.figures`."""
    shown = model.preferences.figures
    return html(
        '<button type="button" class="fold" aria-expanded="{}" {}><span>{}</span>{}</button>',
        "true" if shown else "false",
        sends(routes.Prefer({"figures": "off" if shown else "on"})),
        _("Figures"),
        icon("on"),
    )
