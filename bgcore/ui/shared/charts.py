"""A figure over time, as a row of columns. The start does not import this."""

from bgcore.ui.app.html import EMPTY, Markup, html
from bgcore.ui.app.markup import text

HEADROOM = 1.25
"""A chart's top, over its highest figure."""


def column(value: str, height: float, name: str, spread: float | None = None) -> Markup:
    """The content of one child of a `.trend`. `height` and `spread` are shares of the top."""
    whisker = EMPTY
    if spread is not None:
        high, low = 1 - min(height + spread, 1), 1 - max(height - spread, 0)
        whisker = html('<line x1="50%" x2="50%" y1="{:.1%}" y2="{:.1%}"/>', high, low)
    template = (
        '<svg aria-hidden="true"><rect x="15%" y="{:.1%}" width="70%" height="{:.1%}"/>{}</svg>'
    )
    return text("b", value) + html(template, 1 - height, height, whisker) + text("small", name)
