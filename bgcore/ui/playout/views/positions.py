"""The positions that have been played out, and the ways to a new one."""

from contextlib import suppress
from functools import lru_cache
from itertools import islice

from bgcore.errors import BackgammonError
from bgcore.formats import parse_position
from bgcore.language import _
from bgcore.rules import Position
from bgcore.storage.kinds.playouts import PLAYOUT, Playout
from bgcore.ui.app import routes
from bgcore.ui.app.addresses import position_form
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import button, close_button, row, text
from bgcore.ui.app.messages import Open
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import NO_TABLE, Scene
from bgcore.ui.board.picture import picture
from bgcore.ui.playout import games
from bgcore.ui.playout.messages import ShowMore
from bgcore.ui.playout.state import Positions
from bgcore.ui.playout.views import figures
from bgcore.ui.shared import narration
from bgcore.ui.shared.menu_parts import refusal


def scene(model: Model, mode: Positions) -> Scene:
    title, by_position = _("Play it out"), dict[str, list[Playout]]()
    for game in sorted(model.stored(PLAYOUT).values(), key=lambda each: -each.began):
        by_position.setdefault(game.position, []).append(game)
    words = _(
        "Play one position again and again, and see how you do with the luck taken out. Set one "
        "up or open one, and press “Play it out” there."
    )
    ways = row(
        button(_("Editor"), routes.Edit(), symbol="pen"),
        button(_("Open"), Open(routes.OpenSource()), symbol="open"),
        button(_("Collections"), routes.Follow({"collections": "on"}), symbol="star"),
    )
    cards = joined(map(_card, islice(by_position.values(), mode.shown)))
    more = button(_("Show more"), ShowMore()) if len(by_position) > mode.shown else EMPTY
    header = text("header", text("h1", title) + close_button())
    body = refusal(model) + text("p", words, "blurb") + ways + text("div", cards, "cards") + more
    return Scene(NO_TABLE, screen=text("div", header + body, "study playouts"), title=title)


def _card(played: list[Playout]) -> Markup:
    """In the colours of its latest game. Nothing for a position that cannot be read."""
    with suppress(BackgammonError):
        latest = games.readable(played[0])
        start = parse_position(played[0].position, latest.log.start.turn if latest else 0)
        bottom, settings = figures.side_of(start, played[0].on_turn), start.settings
        facts = [_(narration.RULE_SETS[settings.variant.name]), narration.stakes(settings.length)]
        if settings.length:
            facts.append(f"{start.score[bottom]}–\N{WORD JOINER}{start.score[1 - bottom]}")
        facts += [narration.roll(start.dice)] if start.dice else []
        count = figures.counted(len(played))
        is_open = any(not each.ended for each in played)
        face = html(
            '<span aria-hidden="true">{}</span><b>{}</b><small>{}</small>',
            _picture(start.position, start.turn, bottom),
            f"{count} · {_('Unfinished')}" if is_open else count,
            " · ".join(facts),
        )
        return button("", routes.Follow(position_form(start, bottom, "playout")), face=face)
    return EMPTY


@lru_cache(maxsize=64)
def _picture(position: Position, turn: int, bottom: int) -> Markup:
    return picture(position, (), turn, bottom)
