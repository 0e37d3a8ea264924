"""The pattern on a board, which a tap changes."""

from functools import lru_cache

from bgcore.analysis.search.pattern import Pattern, format_pattern, parse_pattern
from bgcore.errors import BackgammonError, IllegalActionError
from bgcore.formats import parse_position
from bgcore.language import N_, _
from bgcore.rules import BAR, HAND, Position
from bgcore.rules.position import CHECKERS
from bgcore.rules.variant import STANDARD
from bgcore.ui.app.html import EMPTY, Markup, html, joined
from bgcore.ui.app.markup import sends
from bgcore.ui.board import art
from bgcore.ui.board.areas import BAR_AREA, TRAYS, place_in
from bgcore.ui.board.geometry import Geometry
from bgcore.ui.board.picture import picture
from bgcore.ui.search.state import TapPattern

SIDES = ("mover", "opponent")
TOOLS = {"add": N_("Add"), "none": N_("None here"), "remove": N_("Remove")}
_MARK_HEIGHTS = (3, 4)
"""Each side's cross lies where this checker would, clear of the other side's first ones."""


def tapped(text: str, area: str, side: str, tool: str) -> str:
    """The pattern after a tap. Raises a BackgammonError."""
    player, sides = int(side == SIDES[1]), [dict(each) for each in parse_pattern(text)]
    own, other = sides[player], sides[1 - player]
    place, opposite = place_in(area, bool(player)), place_in(area, not player)
    if tool == "remove":
        counts, at = (own, place) if place in own else (other, opposite)
        if (count := counts.pop(at, 0)) > 1:
            counts[at] = count - 1
    elif tool == "none":
        if own.pop(place, None) != 0:
            own[place] = 0
    elif sum(own.values()) >= CHECKERS:
        raise IllegalActionError("all-placed", _("All checkers are placed. Remove one first."))
    else:
        own[place] = own.get(place, 0) + 1
        if area != BAR_AREA and other.get(opposite):
            del other[opposite]
    return format_pattern(Pattern(*sides))


@lru_cache(maxsize=4)
def pattern_board(text: str) -> Markup:
    """The same pattern is in a text box, for the keyboard and for a screen reader."""
    try:
        pattern = parse_pattern(text)
    except BackgammonError:
        pattern = Pattern()
    geometry = Geometry()
    mover, opponent = (tuple(side.get(place, 0) for place in range(HAND + 1)) for side in pattern)
    crosses = (
        _cross(geometry, player, place)
        for player, side in enumerate(pattern)
        for place, count in side.items()
        if not count and place <= BAR
    )
    areas = "".join(
        art.rectangle(*box, f'data-area="{name}" {sends(TapPattern(name))}')
        for name, box in art.area_boxes(geometry).items()
        if name not in TRAYS
    )
    return _unspoken(Position(STANDARD, mover, opponent), joined(crosses) + Markup(areas))


@lru_cache(maxsize=1)
def position_board(text: str) -> Markup:
    try:
        return _unspoken(parse_position(text).position, EMPTY)
    except BackgammonError:
        return EMPTY


def _unspoken(position: Position, more: Markup) -> Markup:
    drawn = picture(position).replace("<svg ", '<svg aria-hidden="true" ', 1)
    return Markup(f"{drawn.removesuffix('</svg>')}{more}</svg>")


def _cross(geometry: Geometry, player: int, place: int) -> Markup:
    """A small checker that is struck out."""
    x, y = geometry.slot(not player, place, _MARK_HEIGHTS[player])
    template = (
        '<g transform="translate({} {}) scale(.8)"><use href="#disc{}"/>'
        '<path class="cross" d="M-42-42L42 42M42-42L-42 42"/></g>'
    )
    return html(template, x, y, player)
