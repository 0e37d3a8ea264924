"""Beside the board: what is played for, and each player's name, pips and score."""

import re
from functools import lru_cache

from bgcore.language import _, spoken
from bgcore.rules import HAND, OFF, Game, Phase
from bgcore.rules.position import Side, pips
from bgcore.ui.app.html import EMPTY, Markup, escaped, html, joined
from bgcore.ui.app.markup import chip, text
from bgcore.ui.app.match.seats import Computer
from bgcore.ui.app.match.session import Session, shown_name
from bgcore.ui.shared import narration

_CHIPS = chip(0), chip(1)


def title(session: Session) -> Markup:
    return _title(session.game, session.match.helped, spoken())


# Each tap draws these again, and changes at most one player's line.
@lru_cache(maxsize=2)
def _title(game: Game, helped: bool, _language: str) -> Markup:
    name = _(narration.RULE_SETS[game.settings.variant.name])
    terms = joined(
        text("span", term, "term") for term in [*narration.terms(game), *[_("With help")] * helped]
    )
    stakes = text("span", narration.stakes(game.settings.length))
    return html('<div class="title"><h1>{}</h1><p>{}{}</p></div>', name, stakes, terms)


def player(session: Session, index: int, show_pips: bool, clock: Markup) -> Markup:
    game, score = session.game, session.match.score
    money = ""
    if game.settings.stake:
        money = narration.money(game.settings, score[index] - score[1 - index])
    side, seat = session.sides[index], session.seats[index]
    level = seat.level if isinstance(seat, Computer) else ""
    facts = _facts(side, show_pips, session.may_hit(index), level, spoken())
    active = game.phase not in (Phase.OVER, Phase.OPENING) and game.decider == index
    state = html('class="player active" aria-current=true') if active else html('class="player"')
    template = (
        '<div {}>{}<div class="who"><b>{}</b><small>{}</small></div>{}'
        '<div class="score" title="{}"><b>{}</b>{}</div></div>'
    )
    name, won = shown_name(session.match.players[index]), text("small", money) if money else EMPTY
    return html(template, state, _CHIPS[index], name, facts, clock, _("Score"), score[index], won)


@lru_cache(maxsize=4)
def _facts(side: Side, show_pips: bool, may_hit: bool, level: str, _language: str) -> Markup:
    facts = []
    if show_pips:
        facts.append(narration.pips(pips(side)))
    if side[OFF]:
        facts.append(_("{count} off").format(count=side[OFF]))
    if not may_hit:
        facts.append(_("no hits yet"))
    if side[HAND]:
        facts.append(_("{count} in hand").format(count=side[HAND]))
    if level:
        facts.append(_(narration.OPPONENTS[level]))
    return escaped(" · ".join(fact.replace(" ", "\N{NO-BREAK SPACE}") for fact in facts))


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
