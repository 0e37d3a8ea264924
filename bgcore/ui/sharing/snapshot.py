"""A position as a picture to pass on: with the score, and with nothing that tells the answer."""

from bgcore.rules.position import pips
from bgcore.ui.app.html import Markup, html
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.scene import Scene, Table
from bgcore.ui.board import art, pieces
from bgcore.ui.board.checkers import lay_out, restacked, still
from bgcore.ui.board.geometry import Geometry
from bgcore.ui.shared import narration

_BAND = 76
_NAME = 24


def snapshot(session: Session, home_left: bool) -> Markup:
    geometry, sides, game = Geometry(home_left=home_left), session.sides, session.game
    stacks = restacked((), 0, sides[0]), restacked((), 1, sides[1])
    width, depth, bottom = geometry.length, geometry.breadth, session.bottom
    terms = " · ".join([narration.stakes(game.settings.length), *narration.terms(game)])
    words = narration.verdict(session) or narration.prompt(session)
    template = (
        '<svg xmlns="http://www.w3.org/2000/svg" class="board" viewBox="0 {} {} {}"><defs>{}</defs>'
    )
    return (
        html(template, -_BAND, width, depth + 2 * _BAND, art.definitions())
        + Markup(art.rectangle(0, -_BAND, width, depth + 2 * _BAND, 'fill="#24211e"'))
        + art.empty_board(geometry)
        + art.numbers(geometry, game.decider == bottom)
        + still(lay_out(geometry, stacks, sides, bottom))
        + pieces.cube(session, geometry)
        + pieces.dice(Scene(Table(session)), geometry)
        + _player(session, 1 - bottom, -_BAND / 2)
        + _player(session, bottom, depth + _BAND / 2)
        + _caption(width - 24, -_BAND / 2, terms, "caption last")
        + _caption(width - 24, depth + _BAND / 2, words, "caption last")
        + html("</svg>")
    )


def _player(session: Session, player: int, y: float) -> Markup:
    name, count = session.names[player][:_NAME], narration.pips(pips(session.sides[player]))
    words = f"{name}: {session.match.score[player]} · {count}"
    chip = html('<use href="#disc{}" transform="translate(48 {}) scale(0.5)"/>', player, y)
    return chip + _caption(90, y, words, "caption")


def _caption(x: float, y: float, words: str, style: str) -> Markup:
    return html('<text x="{}" y="{}" class="{}">{}</text>', x, y, style, words)
