import pytest
from hypothesis import given, strategies

from bgcore.errors import FormatError
from bgcore.formats import format_play, parse_position
from bgcore.formats.notation import parse_play
from bgcore.rules import VARIANTS, Move, apply
from bgcore.rules.referee import act
from tests.formats.matches import START, fewer_examples, matches


@pytest.mark.parametrize(
    ("text", "hops"),
    [
        ("", []),
        ("Bar/22* 6/OFF", [(25, 22), (6, 0)]),
        ("25/22, 6/0", [(25, 22), (6, 0)]),
        ("hand/20", [(26, 20)]),
        ("6/2*(2)", [(6, 2), (6, 2)]),
        ("21/16*/14", [(21, 16), (16, 14)]),
        ("13 / 7 (2) 8-5", [(13, 7), (13, 7), (8, 5)]),
    ],
)
def test_plays_as_people_write_them(text, hops):
    assert list(parse_play(text)) == hops


@pytest.mark.parametrize("text", ["13", "13/", "27/20", "13/7(5)", "13/x", "8/7(4) 6/5(4) 5/4"])
def test_what_is_no_play_is_refused(text):
    with pytest.raises(FormatError):
        parse_play(text)


@pytest.mark.parametrize(
    ("position", "typed", "short"),
    [
        (f"{START}:65", "24/18 18/13", "24/13"),
        (f"{START}:66", "13/7 24/18 13/7 24/18", "24/18(2) 13/7(2)"),
        ("standard:13,1x14:15,6x14:32", "13/10 10/8", "13/10*/8"),
        ("standard:6x2:23,6x2:44", "6/2 6/2 2/off 2/off", "6/2*/off 6/off"),
    ],
)
def test_the_short_form(position, typed, short):
    assert format_play(act(parse_position(position), Move(parse_play(typed))).steps) == short


@pytest.mark.parametrize("variant", VARIANTS)
@fewer_examples
@given(data=strategies.data())
def test_the_short_form_of_any_play_leads_to_the_same_game(variant, data):
    for entry in data.draw(matches(variant)).games[0].entries:
        if entry.is_play:
            assert apply(entry.before, Move(parse_play(format_play(entry.steps)))) == entry.after
