"""The board itself, and the shapes of checkers and dice. Colours come from web/css/themes.css."""

from functools import lru_cache

from bgcore.rules import BAR
from bgcore.ui.app.html import Markup
from bgcore.ui.board.areas import BAR_AREA, TRAYS
from bgcore.ui.board.geometry import BAR_WIDTH, CHECKER, END, SIDE, SLAB, TRAY, Geometry

Box = tuple[float, float, float, float]

DIE = 88
_CORNERS = ((-1, 1), (1, -1))
_FOUR = (*_CORNERS, (-1, -1), (1, 1))
_PIPS = {
    1: ((0, 0),),
    2: _CORNERS,
    3: (*_CORNERS, (0, 0)),
    4: _FOUR,
    5: (*_FOUR, (0, 0)),
    6: (*_FOUR, (-1, 0), (1, 0)),
}


def _stops(*stops: tuple[int, str]) -> str:
    return "".join(f'<stop offset="{at}%" stop-color="{colour}"/>' for at, colour in stops)


def _linear(name: str, towards: str, *stops: tuple[int, str]) -> str:
    return f'<linearGradient id="{name}" {towards}>{_stops(*stops)}</linearGradient>'


def _pieces(player: int) -> str:
    shine, body, shade = (f"var(--player{player}-{part})" for part in ("shine", "body", "shade"))
    radius, down = CHECKER / 2, 'x2="0.5" y2="1"'
    slab = f'fill="url(#rim{player})" stroke="var(--player{player}-edge)" stroke-width="2" rx="7"'
    thick = SLAB - 2
    return (
        _linear(f"rim{player}", down, (0, shine), (45, body), (100, shade))
        + _linear(f"dish{player}", down, (0, shade), (35, body), (100, shine))
        + _linear(f"face{player}", down, (0, shine), (100, body))
        + f'<g id="disc{player}"><circle cx="2" cy="5" r="{radius + 5}" fill="url(#shadow)"/>'
        f'<circle r="{radius - 1}" fill="url(#rim{player})" class="rim" '
        f'stroke="var(--player{player}-edge)"/>'
        f'<circle r="{radius - 11}" fill="url(#dish{player})"/>'
        f'<circle r="{radius - 19}" fill="{body}" opacity=".8"/></g>'
        f'<rect id="slab{player}" x="{-radius}" y="{-thick / 2}" width="{CHECKER}" '
        f'height="{thick}" {slab}/>'
        f'<rect id="upright{player}" y="{-radius}" x="{-thick / 2}" height="{CHECKER}" '
        f'width="{thick}" {slab}/>'
    )


def definitions() -> Markup:
    """Shared by every drawing on the page."""
    grain = "".join(
        f'<path d="M0 {y}q150 {bend} 300 0t300 0" stroke-width="{width}"/>'
        for y, bend, width in ((5, 5, 2), (14, -4, 1), (20, 7, 3), (33, -6, 1), (41, 3, 2))
    )
    return Markup(
        f'<radialGradient id="shadow">{_stops((80, "#0009"), (100, "#0000"))}</radialGradient>'
        f'<radialGradient id="felt" r=".8">'
        f"{_stops((0, 'var(--felt-lit)'), (100, 'var(--felt)'))}</radialGradient>"
        + _linear("wood", 'x2="1" y2="1"', (0, "var(--wood-lit)"), (100, "var(--wood)"))
        + _linear("ridge", "", (0, "#0003"), (25, "#fff1"), (75, "#fff1"), (100, "#0003"))
        + '<pattern id="grain" width="600" height="47" patternUnits="userSpaceOnUse">'
        f'<g fill="none" stroke="#000" opacity=".1">{grain}</g></pattern>' + _pieces(0) + _pieces(1)
    )


def rectangle(along: float, across: float, length: float, breadth: float, rest: str) -> str:
    return f'<rect x="{along}" y="{across}" width="{length}" height="{breadth}" {rest}/>'


def triangle(geometry: Geometry, point: int, rest: str) -> str:
    """A point, in (along, across)."""
    centre, half, bottom = geometry.column(point), geometry.pitch / 2 - 3, point <= 12
    base, tip = geometry.inward(0, bottom), geometry.inward(geometry.reach, bottom)
    return f'<path d="M{centre - half} {base}L{centre} {tip}L{centre + half} {base}z" {rest}/>'


@lru_cache(maxsize=4)
def empty_board(geometry: Geometry) -> Markup:
    length, breadth, half = geometry.length, geometry.breadth, 6 * geometry.pitch
    inside, bar = breadth - 2 * SIDE, geometry.bar
    fields = [(along, SIDE, half, inside) for along in (END, END + half + BAR_WIDTH)]
    trays = [
        (geometry.tray - TRAY / 2, across, TRAY, geometry.tray_depth)
        for across in (SIDE, geometry.middle + END / 2)
    ]
    parts = [
        rectangle(0, 0, length, breadth, 'rx="22" fill="url(#wood)"'),
        rectangle(0, 0, length, breadth, 'rx="22" fill="url(#grain)"'),
        rectangle(2, 2, length - 4, breadth - 4, 'rx="20" class="bevel"'),
        rectangle(bar - BAR_WIDTH / 2, SIDE, BAR_WIDTH, inside, 'fill="url(#ridge)"'),
        rectangle(bar - 1, 0, 2, breadth, 'class="seam"'),
        *(rectangle(*field, 'fill="url(#felt)"') for field in fields),
        *(rectangle(*tray, 'rx="8" class="tray"') for tray in trays),
        *(triangle(geometry, point, f'class="point{point % 2}"') for point in range(1, BAR)),
        *(
            rectangle(x + inset, y + inset, a - 2 * inset, b - 2 * inset, f'class="{style}"')
            for x, y, a, b in fields + trays
            for inset, style in ((1, "lip"), (6, "lip-shadow"))
        ),
    ]
    return Markup(f'<g transform="{geometry.transform}">{"".join(parts)}</g>')


@lru_cache(maxsize=4)
def areas(geometry: Geometry) -> Markup:
    boxes = area_boxes(geometry).items()
    parts = "".join(rectangle(*box, f'data-area="{name}"') for name, box in boxes)
    return Markup(f'<g transform="{geometry.transform}">{parts}</g>')


def area_boxes(geometry: Geometry) -> dict[str, Box]:
    """What a finger can hit: the whole of each point, the bar and the trays."""
    pitch, middle = geometry.pitch, geometry.middle
    boxes: dict[str, Box] = {
        str(point): (geometry.column(point) - pitch / 2, middle * (point <= 12), pitch, middle)
        for point in range(1, BAR)
    }
    boxes[BAR_AREA] = (geometry.bar - BAR_WIDTH / 2, 0, BAR_WIDTH, geometry.breadth)
    for name, across in zip(TRAYS, (middle, 0), strict=True):
        boxes[name] = (geometry.tray - TRAY / 2 - END, across, TRAY + 2 * END, middle)
    return boxes


@lru_cache(maxsize=4)
def numbers(geometry: Geometry, from_bottom: bool) -> Markup:
    return Markup(
        "".join(
            label(
                geometry.screen(geometry.column(point), geometry.inward(-SIDE / 2, point <= 12)),
                point if from_bottom else BAR - point,
                "number",
            )
            for point in range(1, BAR)
        )
    )


def label(at: tuple[float, float], number: int, style: str) -> str:
    return f'<text x="{at[0]}" y="{at[1]}" class="{style}">{number}</text>'


def die(face: int | None, player: int) -> str:
    """Centred on the origin. A die that is not yet thrown is blank."""
    half = DIE / 2
    pips = "".join(
        f'<circle cx="{22 * x}" cy="{22 * y}" r="8.5" class="pip{player}"/>'
        for x, y in _PIPS.get(face or 0, ())
    )
    return (
        rectangle(2 - half, 6 - half, DIE, DIE, 'rx="19" fill="#0006"')
        + rectangle(
            -half, -half, DIE, DIE, f'rx="18" fill="url(#face{player})" class="die{player}"'
        )
        + pips
    )


def die_icon(face: int, player: int) -> Markup:
    return Markup(
        '<svg class="die-icon" viewBox="-48 -48 98 100" '
        f'aria-hidden="true">{die(face, player)}</svg>'
    )
