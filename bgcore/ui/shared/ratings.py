"""How well someone has played, as reviews and progress both show it."""

from collections.abc import Sequence

from bgcore.analysis.themes import THEMES
from bgcore.language import _, figure
from bgcore.ui.app.html import Markup, html, joined
from bgcore.ui.app.markup import text


def rating(value: float | None) -> str:
    return "–" if value is None else figure(value, ".1f")


def themes(losses: Sequence[tuple[str, float]]) -> Markup:
    """Costliest first, as bars."""
    most = max((loss for _theme, loss in losses), default=1) or 1
    template = (
        '<tr><th>{}</th><td><meter max="{}" value="{}" aria-hidden="true"></meter> {}</td></tr>'
    )
    rows = (
        html(template, _(THEMES.get(theme, theme)), most, loss, figure(loss, ".2f"))
        for theme, loss in losses
    )
    return text("table", joined(rows), "figures")
