"""Small pieces of markup that the desk's views share."""

from bgcore.language import _
from bgcore.ui.app.html import Markup, html, joined
from bgcore.ui.app.markup import table, text


def pressed(button: Markup, is_on: bool) -> Markup:
    return with_attribute(button, "aria-pressed", "true" if is_on else "false")


def with_attribute(element: Markup, name: str, value: str) -> Markup:
    return Markup(element.replace(">", html(' {}="{}">', name, value), 1))


def quiet(words: str) -> Markup:
    return text("p", words, "quiet")


def thinking() -> Markup:
    return quiet(_("Thinking…"))


def heat(style: str, caption: str, head: Markup, rows: list[Markup]) -> Markup:
    """A table of coloured cells."""
    return table(head, joined(text("tr", row) for row in rows), f"heat {style}", caption)
