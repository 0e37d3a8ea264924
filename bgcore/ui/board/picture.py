"""A position as a still picture, and a play as arrows."""

from collections.abc import Iterable
from math import atan2, degrees, dist

from bgcore.rules import Position
from bgcore.rules.hops import Hop
from bgcore.ui.app.html import Markup
from bgcore.ui.board import art
from bgcore.ui.board.checkers import Sides, lay_out, restacked, spot, still
from bgcore.ui.board.geometry import Geometry

_HEAD = 44


def picture(
    position: Position,
    hops: Iterable[Hop] = (),
    turn: int = 0,
    bottom: int = 0,
    home_left: bool = False,
) -> Markup:
    """`turn` is the player who is the position's mover, and whose numbers the points bear."""
    geometry, seen = Geometry(home_left=home_left), position.flipped() if turn else position
    sides = seen.mover, seen.opponent
    stacks = restacked((), 0, sides[0]), restacked((), 1, sides[1])
    return Markup(
        f'<svg class="board" viewBox="{geometry.view_box}">{art.empty_board(geometry)}'
        f"{art.numbers(geometry, turn == bottom)}"
        f"{still(lay_out(geometry, stacks, sides, bottom))}"
        f"{arrows(geometry, sides, bottom, turn, hops)}</svg>"
    )


def arrows(
    geometry: Geometry, sides: Sides, bottom: int, player: int, hops: Iterable[Hop]
) -> Markup:
    heights, drawn = list(sides[player]), []
    for source, target in hops:
        heights[source] = max(heights[source] - 1, 0)
        start = spot(geometry, sides, bottom, player, source, heights[source])
        end = spot(geometry, sides, bottom, player, target, heights[target])
        heights[target] += 1
        length = round(dist(start, end))
        angle = round(degrees(atan2(end[1] - start[1], end[0] - start[0])), 1)
        drawn.append(
            f'<path class="arrow" transform="translate({start[0]} {start[1]}) rotate({angle})" '
            f'd="M0-9H{length - _HEAD}V-26L{length} 0L{length - _HEAD} 26V9H0a9 9 0 010-18z"/>'
        )
    return Markup("".join(drawn))
