"""Small pieces of HTML. Every text that passes through here is escaped."""

from collections.abc import Iterable, Mapping

from bgcore.language import _
from bgcore.ui.app.html import EMPTY, Markup, escaped, html, joined
from bgcore.ui.app.messages import Back, Message, encode

_ICONS = {
    "menu": "M4 7h16M4 12h16M4 17h16",
    "close": "M6 6l12 12M18 6L6 18",
    "undo": "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
    "check": "M5 13l4.5 4.5L19 7",
    "again": "M19 12a7 7 0 11-2.3-5.2M18 3v4.5h-4.5",
    "swap": "M4 8h15l-4-4M20 16H5l4 4",
    "download": "M12 4v11M7 11l5 5 5-5M5 20h14",
    "open": "M12 16V5M7 9l5-5 5 5M5 20h14",
    "plus": "M12 5v14M5 12h14",
    "list": "M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5",
    "shelf": "M4 5h16v4H4zM6 9v10h12V9M10 13h4",
    "book": "M12 6c-2-1.5-5-2-8-1.5V18c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5V4.5c-3-.5-6 0-8 1.5v13",
    "sliders": "M4 7h16M4 17h16M9 4v6M15 14v6",
    "back": "M14 6l-6 6 6 6",
    "on": "M10 6l6 6-6 6",
    "back-game": "M17 6l-6 6 6 6M7 6v12",
    "on-game": "M7 6l6 6-6 6M17 6v12",
    "bulb": "M9.5 20h5M9 16.5c0-2-3-3.5-3-7a6 6 0 0112 0c0 3.5-3 5-3 7z",
    "chart": "M4 4v16h16M8 15l4-5 3 2 5-6",
    "copy": "M9 9h11v11H9zM5 15H4V4h11v1",
    "die": "M4 4h16v16H4zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
    "pen": "M4 20l1-5L16 4l4 4L9 19z",
    "bin": "M4 7h16M10 4h4M6 7l1 13h10l1-13",
    "more": "M5 12h.5M12 12h.5M19 12h.5",
    "flag": "M6 21V4h12l-3 4.5 3 4.5H6",
    "speech": "M4 5h16v11h-9l-4 4v-4H4zM8 9h8M8 12h5",
    "pause": "M9 6v12M15 6v12",
    "run": "M8 5l11 7-11 7z",
    "star": "M12 3.5l2.6 5.6 6 .7-4.4 4.1 1.2 6-5.4-3-5.4 3 1.2-6L3.4 9.8l6-.7z",
    "print": "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
    "grid": "M4 4h16v16H4zM4 12h16M12 4v16",
    "scales": "M12 4v16M8 20h8M5 7h14M5 7l-3 7h6zM19 7l-3 7h6z",
    "fork": "M12 20v-7M12 13L6 6M12 13l6-7M6 10V6h4M18 10V6h-4",
    "rank": "M4 6h16M4 12h11M4 18h6",
    "home": "M4 11l8-7 8 7M6 9.5V20h4v-6h4v6h4V9.5",
    "flame": "M12 3c1 4 6 6 6 12a6 6 0 01-12 0c0-2 1-4 2.5-5 0 2 1 3 2 3 0-4-.5-7 1.5-10z",
    "cup": "M7 4h10v6a5 5 0 01-10 0zM7 6H4c0 3 1 5 3 5M17 6h3c0 3-1 5-3 5M12 15v5M8 20h8",
    "people": "M9 11a3 3 0 100-6 3 3 0 000 6M3 19c0-7 12-7 12 0M16 5c3 1 3 5 0 6M18 14q3 1 3 5",
    "send": "M21 3L3 10l7 4 4 7zM10 14l5-5",
    "search": "M10.5 17a6.5 6.5 0 100-13 6.5 6.5 0 000 13M15.5 15.5L20 20",
    "keys": "M3 7h18v11H3zM7 11h.5M12 11h.5M16.5 11h.5M8 15h8",
}


def icon(name: str) -> Markup:
    drawing = f'<path d="{_ICONS[name]}"/>'
    return Markup(f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{drawing}</svg>')


def text(tag: str, content: object, style: str = "") -> Markup:
    styled = f' class="{escaped(style)}"' if style else ""
    return Markup(f"<{tag}{styled}>{escaped(content)}</{tag}>")


def sends(message: Message, on: str = "press") -> Markup:
    """The attribute by which an element sends a message."""
    return Markup(f'data-{on}="{escaped(encode(message))}"')


def form(
    *parts: Markup,
    change: Message | None = None,
    submit: Message | None = None,
    rest: Markup = EMPTY,
) -> Markup:
    """Each message has a field `form`, which is sent filled in. Python checks it, not the browser,
    which cannot complain of a field that is folded away."""
    events = {"change": change, "submit": submit}
    sent = joined((sends(message, on) for on, message in events.items() if message), " ")
    return html("<form novalidate {} {}>{}</form>", sent, rest, joined(parts))


def button(
    label: str,
    message: Message,
    *,
    style: str = "",
    symbol: str = "",
    face: Markup | None = None,
    name: str = "",
    enabled: bool = True,
) -> Markup:
    """Sends a message. `face` is markup shown in place of the label, which then is only spoken.

    A face with words of its own needs no label.
    """
    name = name or ("" if face is None else label)
    named = html(' aria-label="{}" title="{}"', name, name) if name else EMPTY
    content = (icon(symbol) if symbol else EMPTY) + (text("span", label) if face is None else face)
    rest = f"{sends(message)}{named}{'' if enabled else ' disabled'}"
    return Markup(f'<button type="button" class="{escaped(style)}" {rest}>{content}</button>')


def icon_button(label: str, symbol: str, message: Message, *, enabled: bool = True) -> Markup:
    return button(label, message, style="round", symbol=symbol, face=EMPTY, enabled=enabled)


def close_button() -> Markup:
    return icon_button(_("Close"), "close", Back())


def switch(
    name: str, label: str, on: bool, hint: str = "", values: tuple[str, str] = ("off", "on")
) -> Markup:
    template = '<input type="checkbox" role="switch" name="{}" value="{}" data-off="{}"{}>'
    control = html(template, name, values[1], values[0], " checked" if on else "")
    return field(label, control, hint)


def select(
    name: str, label: str, choices: Mapping[str, str], chosen: str, hint: str = ""
) -> Markup:
    template = '<option value="{}"{}>{}</option>'
    options = joined(
        html(template, value, " selected" if value == chosen else "", shown)
        for value, shown in choices.items()
    )
    return field(label, html('<select name="{}">{}</select>', name, options), hint)


def number_box(name: str, value: str, *, whole: bool = False, rest: Markup = EMPTY) -> Markup:
    """Not type="number", which reads by the browser's language, and may take 0,50 for 50."""
    template = '<input type="text" inputmode="{}" autocomplete="off" name="{}" value="{}" {}>'
    return html(template, "numeric" if whole else "decimal", name, value, rest)


def field(label: str, control: Markup, hint: str = "") -> Markup:
    small = text("small", hint) if hint else EMPTY
    return html('<label class="field"><span>{}{}</span>{}</label>', label, small, control)


def segments(name: str, label: str, choices: Mapping[str, str], chosen: str) -> Markup:
    """Radio buttons in one row."""
    template = '<label><input type="radio" name="{}" value="{}"{}><span>{}</span></label>'
    radios = joined(
        html(template, name, value, " checked" if value == chosen else "", shown)
        for value, shown in choices.items()
    )
    return html('<div class="segments" role="radiogroup" aria-label="{}">{}</div>', label, radios)


def row(*parts: Markup) -> Markup:
    return text("div", joined(parts), "row")


def menu(*buttons: Markup) -> Markup:
    return text("div", joined(buttons), "menu")


def table(heads: Markup, body: Markup, style: str = "", caption: str = "") -> Markup:
    parts = (text("thead", text("tr", heads)) if heads else EMPTY) + text("tbody", body)
    return text("table", text("caption", caption) + parts if caption else parts, style)


def figures(
    rows: Mapping[str, Iterable[object]], heads: Iterable[str] = (), caption: str = ""
) -> Markup:
    head = joined(text("th", name) for name in heads)
    body = joined(
        html("<tr>{}{}</tr>", text("th", name), joined(text("td", value) for value in values))
        for name, values in rows.items()
    )
    return table(text("td", "") + head if head else EMPTY, body, "figures", caption)


def chip(player: int) -> Markup:
    return html(
        '<svg class="chip" viewBox="-52 -52 108 110" aria-hidden="true"><use href="#disc{}"/>'
        "</svg>",
        player,
    )


def file_button(label: str, kind: str = "multiple") -> Markup:
    picker = html('<input type="file" {} class="unseen">', kind)
    return html('<label class="button">{}{}{}</label>', icon("open"), text("span", label), picker)
