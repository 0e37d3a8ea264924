"""The tally's figures, for the position's screen and for the card at a game's end."""

from collections.abc import Iterable, Mapping
from math import isfinite

from bgcore.analysis.playouts import Score, average
from bgcore.engine.stakes import unit
from bgcore.language import _, figure, ngettext, signed
from bgcore.rules import Game
from bgcore.storage.kinds.playouts import Playout
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import chip, text
from bgcore.ui.app.match.session import COLOURS
from bgcore.ui.app.model import Model
from bgcore.ui.playout.state import Equities, position_of
from bgcore.ui.shared import fair_play, ladder

WAITING = "…"
Terms = tuple[bool, str, bool]
"""Games are added up only if they agree in the side, the level, and whether they had help."""


def terms_of(game: Playout) -> Terms:
    return game.on_turn, game.level, game.helped


def side_of(start: Game, on_turn: bool) -> int:
    return start.turn if on_turn else 1 - start.turn


def counted(count: int) -> str:
    return ngettext("{count:,} game", "{count:,} games", count).format(count=count)


def equity(model: Model, start: Game, side: int) -> str:
    found = model.state_of(Equities).get(position_of(start))
    if found is None or fair_play.is_open(model, start):
        return WAITING
    return signed(found if side == start.turn else -found)


def heading(start: Game, terms: Terms) -> Markup:
    on_turn, level, helped = terms
    side = side_of(start, on_turn)
    words = _("{side} against {level}").format(side=_(COLOURS[side]), level=ladder.name(level))
    return chip(side) + text("b", f"{words} · {_('With help')}" if helped else words)


def tally(model: Model, start: Game, terms: Terms, games: Iterable[Playout]) -> Markup:
    """Of those among the games that have ended on these terms."""
    ended = [each for each in games if each.ended and terms_of(each) == terms]
    wins, losses = (sum(sign * each.points > 0 for each in ended) for sign in (1, -1))
    record = _("{games}: {wins} won, {losses} lost").format(
        games=counted(len(ended)), wins=wins, losses=losses
    )
    result: Markup | str = WAITING
    without_luck = result
    if scores := [Score(*each.score) for each in ended if each.score]:
        scale = unit(start.settings.variant)
        result = signed(average([each.result for each in scores], scale).mean)
        mean, interval = average([each.without_luck for each in scores], scale)
        doubt = text("small", f"± {figure(interval, '.3f')}") if isfinite(interval) else EMPTY
        without_luck = html("{} {}", signed(mean), doubt)
    values = {
        _("Average"): result,
        _("Without luck"): without_luck,
        _("Equity"): equity(model, start, side_of(start, terms[0])),
    }
    head = text("p", heading(start, terms)) + text("small", record)
    return text("div", head + listed(values), "results")


def listed(values: Mapping[str, object]) -> Markup:
    pairs = (text("div", text("dt", name) + text("dd", value)) for name, value in values.items())
    return text("dl", joined(pairs))
