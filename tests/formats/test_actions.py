import pytest

from bgcore.errors import FormatError
from bgcore.formats import format_action, parse_action, parse_position
from bgcore.formats.actions import format_entry, parse_recorded
from bgcore.rules import Imported
from bgcore.rules.referee import act

IMPORTED = [
    "raccoon",
    "illegal move 6/8 bar/20",
    "illegal move",
    "illegal double",
    "illegal beaver",
    "phantom 2 6 move 2/off 3/off",
    "setup 1 standard:6x2:bar,5:cube=4:owner=opponent",
    "result 1 4016",
]


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("Roll 3-1", "roll 3 1"),
        ("roll 13", "roll 1 3"),
        ("8/5 6/5", "move 8/5 6/5"),
        ("move 25/22* 6/0", "move bar/22 6/off"),
        (" MOVE ", "move"),
        ("choose 5-5", "choose 5"),
        ("drop", "pass"),
        ("redouble", "double"),
        *((word, word) for word in ("take", "beaver", "resign", "resign 2", "accept", "reject")),
    ],
)
def test_a_players_actions(typed, canonical):
    assert format_action(parse_action(typed)) == canonical
    assert not isinstance(parse_recorded(typed), Imported)


@pytest.mark.parametrize("text", IMPORTED)
def test_only_a_record_may_hold_an_imported_action(text):
    action = parse_recorded(text)
    assert isinstance(action, Imported)
    assert format_action(action) == text
    with pytest.raises(FormatError):
        parse_action(text)


@pytest.mark.parametrize(
    "text",
    ["", "dance", "roll 3", "choose 5 6", "take two", "illegal take", "result 2 1", "setup 0 x"],
)
def test_what_is_no_action_is_refused(text):
    with pytest.raises(FormatError):
        parse_recorded(text)


def test_an_entry_shows_its_hits_and_an_illegal_play_stays_illegal():
    game = parse_position("standard:13,1x14:15,6x14:32")
    assert format_entry(act(game, parse_action("13/10/8"))) == "move 13/10* 10/8"
    assert format_entry(act(game, parse_recorded("illegal 13/10"))) == "illegal move 13/10"
