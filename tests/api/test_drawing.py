import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

import bgcore
from bgcore.api.drawing import COLOURS_OF_THEME
from bgcore.cli.main import main
from bgcore.errors import BackgammonError
from bgcore.rules import VARIANTS, Game, Match, Settings
from tests.formats.matches import START

SVG = "{http://www.w3.org/2000/svg}"


def arrows(drawing):
    shapes = ElementTree.fromstring(drawing).iter(f"{SVG}path")
    return sum("rotate" in shape.get("transform", "") for shape in shapes)


@pytest.mark.parametrize(
    "position",
    [
        *(Game.start(Settings(variant)) for variant in VARIANTS.values()),
        "standard:bar,6x7,2:1x2,20x3:66:cube=4:owner=mover",
        f"{START}:offer=double",
        "standard::6x5",
    ],
    ids=repr,
)
def test_a_board_stands_alone_with_every_checker(position):
    drawing, game = bgcore.svg(position), bgcore.position(position)
    assert drawing == drawing._repr_svg_() == game._repr_svg_()
    assert not re.search(r"class=|var\(|<style|#[0-9a-f]{4}\b", drawing)
    assert set(re.findall(r'(?:href="|url\()#(\w+)', drawing)) <= set(
        re.findall(r'id="(\w+)', drawing)
    )
    board = ElementTree.fromstring(drawing)
    # Each name has a checker beside it.
    assert len(board.findall(f"{SVG}use")) == 2 * game.settings.variant.checkers + 2
    # A class that the drawing does not know would leave its shape black.
    shapes = (each for part in board if part.tag != f"{SVG}defs" for each in part.iter())
    filled = {f"{SVG}{name}" for name in ("rect", "circle", "path")}
    assert all({"fill", "stroke"} & {*each.attrib} for each in shapes if each.tag in filled)


def test_the_colours_are_the_pages():
    theme = (Path(__file__).parents[2] / "web/css/themes.css").read_text("utf-8")
    light = {name: re.search(rf"--{name}: .*?(#\w+)", theme)[1] for name in COLOURS_OF_THEME}
    assert light == COLOURS_OF_THEME


def test_names_stay_text():
    match = Match(Settings(), ("<b>&\x1b", "]]>"))
    assert "<b>& : 0" in "".join(ElementTree.fromstring(bgcore.svg(match)).itertext())


def test_arrows_show_only_a_legal_play():
    assert arrows(bgcore.svg(f"{START}:44", "13/5(2)")) == 4
    assert arrows(bgcore.svg(f"{START}:31")) == arrows(bgcore.svg(START, "No double")) == 0
    for position, play in ((f"{START}:31", "13/7"), (START, "8/5 6/5")):
        with pytest.raises(BackgammonError):
            bgcore.svg(position, play)


@pytest.mark.usefixtures("kernel")
def test_the_command_draws_the_same(capsys):
    assert main(["convert", f"{START}:31", "--to", "svg", "--arrows", "best"]) == 0
    assert capsys.readouterr().out == bgcore.svg(f"{START}:31", "8/5 6/5") + "\n"
    assert main(["convert", START, "--to", "xgid", "--arrows", "best"]) == 1


def test_a_text_diagram_tells_what_is_off_the_points_and_reads_back():
    game = bgcore.position(
        "dutch:handx9,bar,22:19x4,6x7:55:cube=2:owner=opponent:length=5:score=1-3"
    )
    diagram = str(game)
    assert "X: pips 272, 1 on the bar, 9 in hand, 4 off, score 1 of 5" in diagram
    assert "|                  | 7                |\n" in diagram
    assert "Cube 2, O's" in diagram
    assert bgcore.position(diagram) == game


def test_the_points_are_numbered_for_the_side_that_decides():
    def numbers(position):
        texts = ElementTree.fromstring(bgcore.svg(position)).iter(f"{SVG}text")
        return [(each.text, each.get("y")) for each in texts if each.get("font-size") == "29"]

    assert len(numbers(START)) == 24
    assert numbers(f"{START}:offer=double") == numbers(START)
