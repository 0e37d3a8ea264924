"""The page's board as an SVG that stands alone."""

import re
from xml.etree import ElementTree

from bgcore.api import reading
from bgcore.api.hints import RankedPlay, action_text, no_dice
from bgcore.errors import printable
from bgcore.formats import parse_action
from bgcore.rules import Action, Game, Match, Move
from bgcore.rules.hops import Hop
from bgcore.rules.referee import act
from bgcore.ui.app.match.session import COLOURS, Session
from bgcore.ui.board import picture
from bgcore.ui.board.geometry import Geometry
from bgcore.ui.sharing.snapshot import snapshot

# The page's style sheets would leak into a notebook, and most viewers of SVG know no variables.
# So each shape carries its look. A test checks the colours against web/css/themes.css.
COLOURS_OF_THEME = {
    "wood": "#5f3a20",
    "wood-lit": "#85552f",
    "felt": "#1f5a4a",
    "felt-lit": "#2f7662",
    "point-pale": "#dcc694",
    "point-deep": "#b4502f",
    "player0-shine": "#fffefa",
    "player0-body": "#f4ecd9",
    "player0-shade": "#c4b490",
    "player0-edge": "#7c6c4c",
    "player1-shine": "#6d6462",
    "player1-body": "#2e2827",
    "player1-shade": "#0f0c0c",
    "player1-edge": "#948782",
    "mark": "#ffd666",
    "number": "#f3e2c3",
}
_LOOKS = {
    "board": "font-family: sans-serif; font-weight: 700; text-anchor: middle",
    "bevel": "fill: none; stroke: #fff2; stroke-width: 4",
    "seam": "fill: #0007",
    "tray": "fill: #0007",
    "lip": "fill: none; stroke: #0008; stroke-width: 3",
    "lip-shadow": "fill: none; stroke: #0002; stroke-width: 10",
    "rim": "stroke-width: 2",
    "point0": "fill: var(--point-deep)",
    "point1": "fill: var(--point-pale)",
    "number": "fill: var(--number); font-size: 29",
    "count": "font-size: 44",
    "pip0": "fill: #2a211a",
    "pip1": "fill: #f8f1e2",
    "die0": "stroke: var(--player0-edge); stroke-width: 3",
    "die1": "stroke: var(--player1-edge); stroke-width: 3",
    "dead": "opacity: 0.7",
    "strike": "stroke: #ff5a3c; stroke-width: 10; stroke-linecap: round",
    "cube": "fill: #7c2413; font-family: serif",
    "idle": "fill: #7b6f5c",
    "offered": "transform: scale(1.5)",
    "cube-face": "fill: #f7f0df; stroke: #b9a883; stroke-width: 3",
    "caption": "fill: #f1e9dc; font-size: 32; text-anchor: start",
    "last": "text-anchor: end",
    "arrow": "fill: var(--mark); stroke: #3a2a05; stroke-width: 3; opacity: 0.95",
}
_NAMESPACE = "http://www.w3.org/2000/svg"
_WIDTH = 560
_OPACITIES = {"fill": "fill-opacity", "stroke": "stroke-opacity", "stop-color": "stop-opacity"}


class Svg(str):
    """SVG text, which a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


def svg(position: Game | Match | str, arrows: RankedPlay | Action | str | None = None) -> Svg:
    """The board, with the side that decides at the bottom. Of a match, its last position.

    `arrows` is a play to draw. A cube action draws none. Raises a BackgammonError.
    """
    game = position.game if isinstance(position, Match) else reading.position(position)
    first, second = map(printable, position.players if isinstance(position, Match) else COLOURS)
    session = Session.at(game, game.decider, (first, second))
    marks = picture.arrows(Geometry(), session.sides, game.decider, game.turn, _hops(game, arrows))
    drawing = str(snapshot(session, home_left=False)).removesuffix("</svg>")
    return Svg(_standing_alone(f"{drawing}{marks}</svg>"))


def _hops(game: Game, play: RankedPlay | Action | str | None) -> tuple[Hop, ...]:
    text = "" if play is None else action_text(play)
    if not text or (game.dice is None and "/" not in text):
        return ()
    if game.dice is None:
        raise no_dice()
    played = act(game, parse_action(text)).action
    return played.hops if isinstance(played, Move) else ()


def _standing_alone(drawing: str) -> str:
    board = ElementTree.fromstring(drawing.replace(f' xmlns="{_NAMESPACE}"', "", 1))
    for shape in board.iter():
        _give_look(shape)
    *_corner, width, height = map(float, board.attrib["viewBox"].split())
    size = {"width": str(_WIDTH), "height": str(round(_WIDTH * height / width))}
    board.attrib |= {"xmlns": _NAMESPACE, **size}
    return ElementTree.tostring(board, "unicode")


def _give_look(shape: ElementTree.Element) -> None:
    for style in shape.attrib.pop("class", "").split():
        shape.attrib |= re.findall(r"([\w-]+): ([^;]+)", _LOOKS.get(style, ""))
    if shape.attrib.pop("data-area", None):
        shape.set("fill", "none")
    if shape.tag == "text":
        # Fewer viewers know dominant-baseline.
        shape.set("dy", "0.35em")
    for name, value in list(shape.attrib.items()):
        if variable := re.fullmatch(r"var\(--(.*)\)", value):
            shape.set(name, COLOURS_OF_THEME[variable[1]])
        elif name in _OPACITIES and re.fullmatch("#[0-9a-f]{4}", value):
            shape.attrib |= {name: value[:4], _OPACITIES[name]: f"{int(value[4], 16) / 15:.2f}"}
