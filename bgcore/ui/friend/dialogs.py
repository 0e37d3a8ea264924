"""The dialog with all else about the friend, and the two that it leads to."""

from typing import assert_never

from bgcore.friend.letters import LONGEST_NAME, LONGEST_REMARK
from bgcore.language import _
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import button, form, icon, menu, text
from bgcore.ui.app.messages import Back, Message, Open
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Sheet
from bgcore.ui.friend import messages as m
from bgcore.ui.friend.state import ABOUT_RELAYS, Held, at_table
from bgcore.ui.friend.view import connection, friend_name, full_link, link_row


def sheet(model: Model, dialog: m.FriendDialog) -> Sheet | None:
    each = at_table(model)
    if each is None:
        return None
    match dialog:
        case m.Friend():
            return Sheet("friend", _("Your friend"), _friend(model, each))
        case m.Code(link, rows):
            current = each.seat.has_news and link == full_link(model, each)
            return Sheet("code", _("QR code"), _code(rows), plain=True) if current else None
        case m.FewerLinks():
            return None if each.seat.over else _fewer_links(each)
        case m.Leaving():
            return None if each.seat.over else _leaving()
        case _:
            assert_never(dialog)


def _friend(model: Model, each: Held) -> Markup:
    seat, parts = each.seat, []
    if seat.friend or not each.relay:
        parts.append(text("p", connection(each), "blurb"))
    if each.relay and seat.friend:
        parts.append(_conversation(each))
    if seat.has_news:
        parts.append(link_row(model, each, on_table=False))
    parts += [
        text("h3", _("Link from your friend")),
        _line("link", _("Paste it here"), _("Open"), "on", m.Paste({})),
        text("h3", _("Your name")),
        _line(
            "name", _("Your name"), _("Save"), "check", m.Rename({}), seat.own.name, LONGEST_NAME
        ),
    ]
    more = [button(_("QR code"), m.ShowCode(), symbol="die")] if seat.has_news else []
    if not seat.over:
        if seat.trusting is not None:
            more.append(button(_("Fewer links"), Open(m.FewerLinks()), symbol="copy"))
        more.append(button(_("Move to another device"), m.MoveSeat(), symbol="download"))
        more.append(button(_("End the match"), Open(m.Leaving()), symbol="flag"))
    about = text("p", _(ABOUT_RELAYS), "blurb") if each.relay else EMPTY
    return joined(parts) + menu(*more) + about


def _conversation(each: Held) -> Markup:
    said, name = each.seat.conversation, friend_name(each)
    speakers = text("span", f"{name}: ", "unseen"), text("span", f"{_('You')}: ", "unseen")
    items = joined(
        html('<li class="{}">{}{}</li>', "own" if own else "", speakers[own], remark)
        for own, remark in said
    )
    template = '<div class="remarks" role="log" tabindex="0" aria-label="{}"><ol>{}</ol></div>'
    log = html(template, _("Messages"), items)
    box = _line("remark", _("A short message"), _("Send"), "on", m.Say({}), longest=LONGEST_REMARK)
    return (log if said else EMPTY) + box


def _line(
    name: str, label: str, verb: str, symbol: str, sends: Message, value: str = "", longest: int = 0
) -> Markup:
    """A text field with its button."""
    limit = html(' maxlength="{}"', longest) if longest else EMPTY
    template = (
        '<input type="text" name="{}" aria-label="{}" autocomplete="off" placeholder="{}" '
        'value="{}"{}>'
    )
    field = html(template, name, label, label, value, limit)
    submit = html('<button aria-label="{}" title="{}">{}</button>', verb, verb, icon(symbol))
    return form(field, submit, submit=sends, rest=html('class="turn-link" id="friend-{}"', name))


def _code(rows: tuple[str, ...]) -> Markup:
    squares = "".join(
        f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dot in enumerate(row) if dot == "1"
    )
    template = '<svg class="qr" viewBox="0 0 {} {}" role="img" aria-label="{}"><path d="{}"/></svg>'
    return html(template, len(rows), len(rows), _("Link for your friend"), squares)


def _fewer_links(each: Held) -> Sheet:
    words = _(
        "{name} gets the dice only after deciding whether to double, which takes two more links. "
        "You can send the dice with your play instead, in this match. With a changed page, "
        "{name} could then see the roll before deciding."
    ).format(name=friend_name(each))
    choices = (False, _("Hold the dice back")), (True, _("Send the dice ahead"))
    now = bool(each.seat.trusting)
    buttons = joined(
        button(label, m.Trust(trusting), style="primary" if trusting == now else "")
        for trusting, label in choices
    )
    return Sheet("fewer-links", _("Fewer links"), text("p", words, "blurb"), buttons)


def _leaving() -> Sheet:
    words = _("The match stops for both of you where it stands, and can then be reviewed.")
    buttons = button(_("Play on"), Back()) + button(_("End the match"), m.Leave(), style="primary")
    return Sheet("leave", _("End the match"), text("p", words, "blurb"), buttons)
