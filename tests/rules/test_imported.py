import pytest

from bgcore.errors import IllegalActionError
from bgcore.formats import format_position, parse_position
from bgcore.formats.actions import parse_recorded
from bgcore.rules import Phase
from bgcore.rules.game import Cube, Ending
from bgcore.rules.match import GameLog

START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"


def played(position, *actions):
    log = GameLog(parse_position(position))
    for action in actions:
        log = log.apply(parse_recorded(action))
    return log


@pytest.mark.parametrize(
    ("play", "result"),
    [
        ("6/8", "standard:20,12x2:14x2,8"),
        ("6/5", "standard:bar,12x2:14x2,5"),
        ("5/4 6/5", "standard:bar,12x2:14x2,4"),
        ("6/off", "standard:20,12x2:14x2"),
        ("9/3 6/13", "standard:20,12x2:14x2,6"),
    ],
)
def test_an_illegal_play_moves_what_a_board_can_show(play, result):
    log = played("standard:14x2,6:20,12x2:65", f"illegal move {play}")
    assert format_position(log.game) == result
    assert (log.game.turn, log.plays) == (1, 1)


def test_an_illegal_play_can_end_the_game():
    assert played("standard:9:6:21", "illegal move 9/off").game.result.winner == 0


def test_a_raccoon_doubles_again_and_leaves_the_cube_with_the_side_doubled():
    offers = (f"{START}:beavers=on", "double", "beaver", "raccoon")
    assert played(*offers, "take").game.cube == Cube(8, 1)
    assert played(*offers, "pass").game.score_after == (4, 0)


def test_forbidden_cube_actions_stand():
    position = f"{START}:length=3:score=2-0:crawford=game"
    assert played(position, "illegal double", "illegal beaver", "take").game.cube == Cube(4, 1)


def test_a_stated_result_resigns_out_of_turn_or_overrules_the_score():
    gammon = played(f"{START}:cube=2", "result 0 4").game.result
    assert (gammon.ending, gammon.level, gammon.stated) == (Ending.RESIGNED, 2, None)
    odd = played("standard:1:6:21", "1/off", "result 0 5").game.result
    assert (odd.ending, odd.by_the_rules, odd.points) == (Ending.BORNE_OFF, 1, 5)


def test_a_phantom_counts_as_the_losers_play_and_changes_nothing():
    log = played("standard:1:6:21", "1/off", "phantom 2 1 move 1/off")
    phantom = log.entries[-1]
    assert (log.plays, phantom.player, phantom.after) == (2, 1, phantom.before)


def test_a_set_up_drops_the_dice_and_keeps_the_score():
    game = played(f"{START}:31:length=5:score=1-2", "setup 1 standard:6:5:cube=2:owner=mover").game
    assert (game.phase, game.turn, game.dice) == (Phase.ROLL, 1, None)
    assert (game.cube, game.score) == (Cube(2, 1), (1, 2))


@pytest.mark.parametrize(
    ("position", "action"),
    [
        (START, "raccoon"),
        (START, "illegal move 8/5"),
        (START, "illegal beaver"),
        (START, "setup 0 dutch:6:6"),
        (f"{START}:31", "illegal double"),
        ("standard::6", "setup 0 standard:6:6"),
        (f"{START}:cube={2**62}:offer=double", "take"),
    ],
)
def test_even_an_import_cannot_do_everything(position, action):
    with pytest.raises(IllegalActionError):
        played(position, action)
