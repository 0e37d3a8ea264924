from functools import partial

import pytest

from bgcore.api.runner import Runner
from bgcore.engine.calls import EngineError
from bgcore.engine.checker_play import rank_plays
from bgcore.engine.cube_action import judge_cube
from bgcore.engine.levels import LEVELS
from bgcore.engine.match_equity import match_equity
from bgcore.engine.player import decide
from bgcore.engine.resigning import certain_loss
from bgcore.formats import format_action, format_play, parse_action, parse_position
from bgcore.rules import VARIANTS, apply

START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"
strong = pytest.mark.parametrize("level", ["expert", "world-class", "deepest"])


def best(kernel, position, level):
    return format_play(
        kernel.think(rank_plays(parse_position(position), LEVELS[level]))[0].play.steps
    )


def cube(kernel, position, level="expert"):
    return kernel.think(judge_cube(parse_position(position), LEVELS[level]))


def answer(kernel, position, *actions):
    game = parse_position(position)
    for action in actions:
        game = apply(game, parse_action(action))
    return format_action(kernel.think(decide(game, LEVELS["expert"])))


@strong
@pytest.mark.parametrize(("dice", "play"), [(31, "8/5 6/5"), (42, "8/4 6/4"), (61, "13/7 8/7")])
def test_opening_rolls_make_their_points(kernel, level, dice, play):
    assert best(kernel, f"{START}:{dice}", level) == play


@strong
@pytest.mark.parametrize(
    ("position", "double", "take"),
    [
        (START, False, True),
        (f"{START}:jacoby=on:beavers=on", False, True),
        (f"{START}:length=5:score=3-4", True, None),
        ("standard:5,2:1", True, True),
        ("standard:2,1:1", True, False),
        ("standard:6,6:1", False, True),
        ("standard:2,1:1:length=5:score=2-4:crawford=game", False, None),
        ("standard:2,1:1:length=5:score=4-2", False, None),
        ("standard:2,1:1:cube=2:owner=opponent", False, None),
        ("standard:2,1:1:cube=off", False, None),
    ],
)
def test_cube_decisions(kernel, level, position, double, take):
    action = cube(kernel, position, level)
    assert action.double == double
    assert take is None or action.take == take


def test_the_last_roll_is_exact(kernel):
    action = cube(kernel, "standard:5,2:1")
    assert (action.chances.win, action.taken) == pytest.approx((19 / 36, 4 / 36), abs=1e-5)


def test_a_likely_gammon_is_too_good_unless_jacoby_applies(kernel):
    crushed = "standard:6x3,5x3,4x3,3x2,2x2,1x2:barx4,13x4,8x3,6x4"
    assert cube(kernel, crushed).too_good
    assert cube(kernel, f"{crushed}:jacoby=on").double


def test_a_side_with_a_checker_off_cannot_lose_a_gammon(kernel):
    chances = cube(kernel, "standard:barx2,1x12:6x3,5x3,4x3,3x2,2x2,13x2").chances
    assert chances.lose_gammon == chances.lose_backgammon == 0
    assert sum(chances) == pytest.approx(1)


def test_a_bad_double_is_beavered_and_the_beaver_answered(kernel):
    assert answer(kernel, "standard:6,6:1:beavers=on", "double") == "beaver"
    assert answer(kernel, "standard:6,6:1:beavers=on", "double", "beaver") == "pass"
    assert answer(kernel, "standard:5,2:1:beavers=on", "double", "beaver") == "take"
    assert answer(kernel, "standard:6,6:1", "double") == "take"


@pytest.mark.parametrize(
    ("position", "level", "expected"),
    [
        (START, 1, "accept"),
        ("standard:13x15:1x2", 1, "reject"),
        ("standard:13x15:1x2:65", 1, "reject"),
        ("standard:13x15:1x2", 2, "accept"),
        ("standard:13x15:1x2:jacoby=on", 1, "accept"),
        ("standard:13x15:1x2:length=3:score=0-2", 1, "accept"),
    ],
)
def test_it_accepts_a_resignation_that_is_enough(kernel, position, level, expected):
    assert answer(kernel, position, f"resign {level}") == expected


@pytest.mark.parametrize(
    ("position", "level"),
    [
        ("standard:7,1x14:1x2", None),
        ("standard:1x4:1x2", None),
        ("standard:1x5:1x2", 1),
        ("standard:13x15:1x2", 2),
        ("standard:19,13x14:1x2", None),
        ("standard:24,6x13:2", None),
    ],
)
def test_it_resigns_only_what_is_certain(position, level):
    assert certain_loss(parse_position(position)) == level


def test_in_a_decided_game_it_takes_checkers_off(kernel):
    assert best(kernel, "standard:6,2,1:13x14:21", "expert") == "2/off 1/off"


def test_a_finished_game_is_an_error(kernel):
    with pytest.raises(EngineError, match="game is over"):
        answer(kernel, "standard::6x5")


@pytest.mark.parametrize("crawford_over", [False, True])
def test_a_point_won_never_lowers_the_match_equity(crawford_over):
    for away in range(1, 70):
        for other in range(1, 70):
            here = match_equity(away, other, crawford_over)
            assert here + match_equity(other, away, crawford_over) == pytest.approx(1)
            assert match_equity(away - 1, other, crawford_over) >= here, (away, other)


def test_any_match_score_can_be_played(kernel):
    assert best(kernel, f"{START}:31:length=30000:score=0-29990", "expert") == "8/5 6/5"


@pytest.mark.parametrize(
    ("checkers", "wins"), [("13x15:13x15", 0.55), ("24x15:24x15", 0.51)], ids=["midpoint", "back"]
)
def test_two_equal_towers_are_about_even(kernel, checkers, wins):
    action = cube(kernel, f"standard:{checkers}", "world-class")
    assert action.chances.win == pytest.approx(wins, abs=0.08)
    assert action.take


def test_a_tie_break_keeps_the_order_of_the_equities(kernel):
    for dice in (21, 41, 43, 51, 54, 64):
        for level in ("expert", "world-class"):
            ranked = kernel.think(rank_plays(parse_position(f"{START}:{dice}"), LEVELS[level]))
            deepest = [choice.equity for choice in ranked if choice.plies == ranked[0].plies]
            assert deepest[0] == pytest.approx(max(deepest), abs=1e-3)


@pytest.mark.usefixtures("kernel")
def test_hypergammon_has_its_own_net_and_gammons():
    think = partial(Runner().think, VARIANTS["hypergammon"])
    # The exact solution gives the side on roll 52.8% wins and 31.7% gammons.
    chances = think(judge_cube(parse_position("hypergammon:24,23,22:24,23,22"), LEVELS["expert"]))[
        0
    ]
    assert (chances.win, sum(chances[1:3])) == pytest.approx((0.528, 0.317), abs=0.01)
    game = parse_position("hypergammon:6,5:12,10,8:65")
    for level in LEVELS.values():
        assert apply(game, think(decide(game, level))).result.points == 2
