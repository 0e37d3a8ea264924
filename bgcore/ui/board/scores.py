"""Beside the board: what is played for, and each player's name, pips and score."""

import re

from bgcore.language import _
from bgcore.rules import HAND, OFF, Phase
from bgcore.rules.position import pips
from bgcore.ui.app.html import EMPTY, Markup, escaped, html, joined
from bgcore.ui.app.markup import chip, text
from bgcore.ui.app.match.seats import Computer
from bgcore.ui.app.match.session import Session
from bgcore.ui.shared import narration


def title(session: Session) -> Markup:
    game = session.game
    name = _(narration.RULE_SETS[game.settings.variant.name])
    terms = joined(
        text("span", term, "term")
        for term in [*narration.terms(game), *[_("With help")] * session.match.helped]
    )
    stakes = text("span", narration.stakes(game.settings.length))
    return html('<div class="title"><h1>{}</h1><p>{}{}</p></div>', name, stakes, terms)


def player(session: Session, index: int, show_pips: bool, clock: Markup) -> Markup:
    game, side, seat = session.game, session.sides[index], session.seats[index]
    score = session.match.score
    facts = []
    if show_pips:
        facts.append(narration.pips(pips(side)))
    if side[OFF]:
        facts.append(_("{count} off").format(count=side[OFF]))
    if not session.may_hit(index):
        facts.append(_("no hits yet"))
    if side[HAND]:
        facts.append(_("{count} in hand").format(count=side[HAND]))
    if isinstance(seat, Computer):
        facts.append(_(narration.OPPONENTS[seat.level]))
    total = text("b", score[index])
    if game.settings.stake:
        total += text("small", narration.money(game.settings, score[index] - score[1 - index]))
    line = " · ".join(fact.replace(" ", "\N{NO-BREAK SPACE}") for fact in facts)
    active = game.phase not in (Phase.OVER, Phase.OPENING) and game.decider == index
    state = html('class="player active" aria-current=true') if active else html('class="player"')
    who = html('<div class="who"><b>{}</b><small>{}</small></div>', session.names[index], line)
    template = '<div {}>{}{}{}<div class="score" title="{}">{}</div></div>'
    return html(template, state, chip(index), who, clock, _("Score"), total)


def result(session: Session) -> Markup:
    game = session.game
    if game.result is None:
        return EMPTY
    return text(
        "div", verdict(session) + text("p", narration.arithmetic(game, game.result)), "card"
    )


def verdict(session: Session) -> Markup:
    # A browser would break the line after the score's dash.
    parts = re.split(r"(\b\d{1,4}–\d{1,4}\b)", narration.verdict(session).removesuffix("."))
    words = (text("span", part) if n % 2 else escaped(part) for n, part in enumerate(parts))
    return text("h2", joined(words))
