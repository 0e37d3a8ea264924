import pytest

from bgcore.analysis.position_kinds import KINDS, kind_of
from bgcore.formats import parse_position
from bgcore.rules import VARIANTS, Position

TEXTBOOK = {
    "opening": "24x2,13x5,8x2,6x4,5x2:24,23,13x4,9,8x3,6x5",
    "middle-game": "24,21,13x3,8x2,7x2,6x4,5x2:23,13x3,10,8x3,6x3,5x2,3x2",
    "blitz": "24x2,13x4,8,6x4,3x2,1x2:barx2,13x5,8x3,6x5",
    "priming-battle": "23x2,13,8x2,7x2,6x3,5x3,4x2:24x2,9x2,8x2,7x2,6x3,5x2,4x2",
    "holding-game": "20x2,13x3,8x2,6x4,4x2,3x2:13x3,8x4,6x4,4x2,3x2",
    "mutual-holding-game": "20x2,13x3,8x3,6x3,4x2,3x2:20x2,13x2,8x3,7x2,6x4,4x2",
    "back-game": "24x2,22x2,13x3,8x2,6x4,5x2:13x2,9x2,8x2,7x2,6x3,5x2,4x2",
    "containment": "18,13x2,8x2,7x2,6x2,5x2,4x2,3x2:bar,3x2,2x3,1x3",
    "bearing-in": "8x2,6x4,5x3,4x3,3x3:24x2,8,6x3,5x3,4x2,3x2,2x2",
    "race": "11,9x2,8x3,6x4,5x3,4x2:10x2,8x3,6x5,5x3,3x2",
    "bear-off": "6x3,5x3,3x2,1:6x2,4x4,2x2",
}


def test_there_is_an_example_of_each_kind():
    assert list(TEXTBOOK) == list(KINDS)


@pytest.mark.parametrize(("kind", "sides"), TEXTBOOK.items())
def test_a_textbook_position_has_its_name_from_either_side(kind, sides):
    position = parse_position(f"standard:{sides}").position
    assert (kind_of(position), kind_of(position.flipped())) == (kind, kind)


@pytest.mark.parametrize("variant", VARIANTS.values())
def test_every_rule_set_begins_with_an_opening(variant):
    assert kind_of(Position.start(variant)) == "opening"


@pytest.mark.parametrize(
    ("sides", "wrong"),
    [
        ("bar,22,15,10x2,9x2,8x2,7x2,6x2,3x2:21x2,20x2,13x2,11,7,6x2,5x2,4,2x2", "blitz"),
        ("bar,23,13x3,11x2,8x3,6x5:24,21,13x5,8,7,6x4,3x2", "blitz"),
        ("24x3,5x2,4x2,3x4,2x4:24,5x2,4x3,3x4,2x5", "containment"),
        ("9x2,8x2,7x2,6x2,5x3,4x3,2:bar,3x3,2x5,1x6", "bearing-in"),
    ],
)
def test_lookalikes(sides, wrong):
    assert kind_of(parse_position(f"standard:{sides}").position) != wrong
