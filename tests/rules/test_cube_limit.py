"""The cube's limit in a money game."""

import pytest

from bgcore.errors import IllegalActionError
from bgcore.formats import (
    format_position,
    parse_position,
    read_record,
    write_position,
    write_record,
)
from bgcore.rules import Beaver, Double, Game, Match, Roll, Settings, apply

RACE = "standard:5,2:1"
XGID = "XGID=--A--A------------------a-:{}:1:1:00:0:0:0:{}:{}"


def test_no_double_or_beaver_goes_past_it():
    doubled = apply(parse_position(f"{RACE}:cube=2:owner=mover:beavers=on:cube_limit=4"), Double())
    at_the_limit = parse_position(f"{RACE}:cube=4:owner=mover:cube_limit=4")
    for game, action in ((doubled, Beaver()), (at_the_limit, Double())):
        with pytest.raises(IllegalActionError, match="may not go past 4"):
            apply(game, action)


def test_no_automatic_double_goes_past_it():
    game = Game.start(Settings(automatic_doubles=3, cube_limit=2))
    assert apply(apply(game, Roll((1, 1))), Roll((2, 2))).cube.value == 2


def test_position_text_and_the_record_hold_it():
    game = parse_position(f"{RACE}:cube_limit=8")
    assert format_position(game) == f"{RACE}:cube_limit=8"
    assert read_record(write_record(Match(game.settings))).settings.cube_limit == 8
    assert "cube_limit" not in write_record(Match(Settings()))
    assert parse_position(write_position(game, "xgid").text) == game
    assert write_position(game, "gnuid").left_out == ("GNU ID does not hold the cube's limit.",)


@pytest.mark.parametrize(
    ("cube", "length", "stated", "limit"),
    [(1, 0, 1, 2), (1, 0, 9, 512), (1, 0, 10, 0), (1, 0, 0, 0), (3, 0, 2, 0), (1, 7, 3, 0)],
)
def test_an_xgids_last_field(cube, length, stated, limit):
    assert parse_position(XGID.format(cube, length, stated)).settings.cube_limit == limit
