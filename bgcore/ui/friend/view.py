"""What a match with a distant friend adds to the table."""

import re

from bgcore.friend.letters import tidy
from bgcore.friend.links import PREFIX
from bgcore.language import _
from bgcore.rules import Phase
from bgcore.ui.app import routes
from bgcore.ui.app.html import EMPTY, Markup, escaped, html
from bgcore.ui.app.markup import button, icon, row, text
from bgcore.ui.app.match.session import shown_name
from bgcore.ui.app.messages import Open
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Scene
from bgcore.ui.friend.messages import Friend, Rematch, SendLink
from bgcore.ui.friend.state import DOWN, LIVE, SLOW, Friends, Held, at_table, carrier

_ABOUT_TIME = "(?i)created_at|creation date|timestamp|future|too old|event expired"
"""Relays have no common word for an event that is dated wrongly."""
_LONGEST_REASON = 80


def beside(model: Model, _company: object, scene: Scene) -> Scene:
    each = at_table(model)
    if each is None:
        return scene
    seat, game = each.seat, model.mode.focus()
    presence = [EMPTY, EMPTY]
    presence[1 - seat.player] = _presence(each)
    scene = scene._replace(tools=_tool(each) + scene.tools, clocks=(presence[0], presence[1]))
    if each.relay == DOWN and each.link_due:
        scene = scene._replace(panel=text("p", connection(each), "blurb") + scene.panel)
    sender = carrier(model, each)
    if each.link_due and sender.seat is not sender.posted:
        # So that a script which waits for the link never finds the last one.
        scene = scene._replace(phase="thinking")
    elif seat.over:
        scene = scene._replace(phase="over")
    if seat.over and game == seat.match.game:
        scene = _ended(model, each, scene)
    elif game and game.phase is not Phase.OVER:
        return scene if seat.to_act else _waiting(model, each, scene)
    link = link_row(model, each) if each.link_due else EMPTY
    return scene._replace(panel=link + scene.panel)


def friend_name(each: Held) -> str:
    return shown_name(each.seat.match.players[1 - each.seat.player])


def full_link(model: Model, each: Held) -> str:
    link = carrier(model, each).ready_link
    return f"{model.world.address}{PREFIX}{link}" if link else ""


def link_row(model: Model, each: Held, *, on_table: bool = True) -> Markup:
    link, marked = full_link(model, each), html(' data-testid="link"') if on_table else EMPTY
    label = _why_send(each) if on_table and each.seat.friend else _("Link for your friend")
    label = text("small", label)
    field = html('<label>{}<input type="text" readonly value="{}"{}></label>', label, link, marked)
    words = _("Send link") if model.state_of(Friends).can_share else _("Copy link")
    send = button(words, SendLink(), style="primary", symbol="copy")
    return text("div", (field if link else EMPTY) + send, "turn-link")


def connection(each: Held) -> str:
    if each.relay == DOWN:
        return _why_down(each.reason)
    if each.relay == SLOW:
        return _("The relay is busy. Your turn goes out shortly.")
    if each.there:
        return _("{name} is here.").format(name=friend_name(each))
    if each.relay == LIVE:
        return _("{name} is away, and will get your turn later.").format(name=friend_name(each))
    return _("Connecting…") if each.relay else _("After each turn, send your friend the new link.")


def _why_down(reason: str) -> str:
    if re.search(_ABOUT_TIME, reason):
        return _("The relay refuses this device's time. Check its clock, or send links.")
    if reason := tidy(reason, _LONGEST_REASON):
        return _("The relay refuses (“{reason}”). Send links meanwhile.").format(reason=reason)
    return _("No relay answers. Send links meanwhile.")


def _why_send(each: Held) -> str:
    words = _("Now send this to {name}")
    if each.seat.rolling and not each.seat.over:
        words = _("Send this to {name} for your dice")
    return words.format(name=friend_name(each))


def _tool(each: Held) -> Markup:
    label = _("Your friend: new message") if each.unread else _("Your friend")
    return button(
        label,
        Open(Friend()),
        style="round" + (" unread" if each.unread else ""),
        face=icon("speech"),
    )


def _presence(each: Held) -> Markup:
    if not each.relay or each.seat.friend is None:
        return EMPTY
    style, words = "presence" + (" there" if each.there else ""), connection(each)
    sent = " data-delivered" if each.sent else ""
    template = '<span class="{}" role="img" aria-label="{}" title="{}"{}></span>'
    return html(template, style, words, words, sent)


def _waiting(model: Model, each: Held, scene: Scene) -> Scene:
    name, seat = friend_name(each), each.seat
    if not each.link_due:
        words = _("Waiting for {name}.").format(name=name)
        if each.relay == SLOW:
            words = connection(each)
        elif not (each.sent or each.there):
            words = _("Sending…")
        elif seat.rolling and not each.there:
            words = _("Your dice come when {name} is back.").format(name=name)
        return scene._replace(actions=text("p", words, "waiting"))
    if seat.friend is None:
        words = _("Send the link to your friend. The match begins with their answer.")
    elif not seat.replay.drawn:
        words = _("Send the link back to {name}, and the dice are thrown.").format(name=name)
    else:
        words = _why_send(each)
    # Before the first roll there is nothing on the board to cover.
    card = scene.result if seat.replay.drawn else text("div", text("p", words), "card invitation")
    return scene._replace(actions=link_row(model, each), aloud=escaped(words), result=card)


def _ended(model: Model, each: Held, scene: Scene) -> Scene:
    seat, friend = each.seat, each.seat.friend
    review = button(_("Review"), routes.Review(), symbol="chart", enabled=model.device.has_engine)
    again = _("Accept the rematch") if seat.friends_offer else _("Rematch")
    style = "" if each.link_due else "primary"
    scene = scene._replace(actions=row(review, button(again, Rematch(), style=style)))
    if seat.match.winner is not None:
        return scene
    words = _("This match has used up its dice.")
    if seat.own.left or (friend and friend.left):
        name = shown_name(seat.match.players[seat.player]) if seat.own.left else friend_name(each)
        words = _("{name} has ended the match.").format(name=name)
    return scene._replace(
        result=html('<div class="card"><h2>{}</h2></div>', words), aloud=escaped(words)
    )
