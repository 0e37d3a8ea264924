"""A take's equity must not pay for plays that were chosen for the undoubled cube."""

import pytest

from bgcore.analysis.cube.score_table import MONEY, Away, at_score
from bgcore.analysis.cube.take_points import taken
from bgcore.engine.calls import Depth
from bgcore.engine.cube_action import cube_at_depth, judge_cube
from bgcore.engine.levels import LEVELS
from bgcore.formats import parse_position
from tests.fixed_evaluator import FixedEvaluator

CONTAINMENT = parse_position("standard:20x2,15,10,8,7,6x3,5x2,4x2,3x2:bar,4x4,3x3,2x4,1")


@pytest.fixture(scope="module")
def kernel():
    return FixedEvaluator()


@pytest.mark.parametrize(("plies", "within"), [(1, 0.005), (2, 0.02)])
def test_a_take_is_worth_twice_the_game_after_it(kernel, plies, within):
    doubled, after = (
        kernel.think(cube_at_depth(game, Depth(plies)))
        for game in (CONTAINMENT, taken(CONTAINMENT))
    )
    assert doubled.taken == pytest.approx(2 * after.no_double, abs=within)


def test_the_search_gives_away_no_wins_for_what_only_looks_like_a_cash(kernel):
    wins = [
        kernel.think(cube_at_depth(at_score(CONTAINMENT, away), Depth(2))).chances.win
        for away in (MONEY, Away(2, 2), Away(3, 2), Away(4, 4), Away(7, 3))
    ]
    assert max(wins) - min(wins) < 0.02


@pytest.mark.parametrize(
    ("checkers", "rolled_out"),
    [
        ("10x3,9x2,8x2,7x2,6x2,5x2:24x2,13x5,8x3,6x5", 1.133),
        ("10x3,9,8x2,7x2,6x2,5x2:24x2,13x5,8x3,6x5", 0.980),
        ("21x2,10x5,5x3,3x5:19x5,17x3,12x5,1x2", 1.249),
    ],
)
def test_a_take_in_an_odd_position_is_near_its_rollout(kernel, checkers, rolled_out):
    action = kernel.think(judge_cube(parse_position(f"standard:{checkers}"), LEVELS["world-class"]))
    assert action.taken == pytest.approx(rolled_out, abs=0.07)
    assert action.double or action.too_good
    assert action.take == (rolled_out < 1)
