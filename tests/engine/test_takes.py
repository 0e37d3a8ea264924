"""A take's equity must not pay for plays that were chosen for the undoubled cube."""

import pytest

from bgcore.analysis.cube.score_table import MONEY, Away, at_score
from bgcore.analysis.cube.take_points import taken
from bgcore.engine.calls import Depth
from bgcore.engine.cube_action import cube_at_depth
from bgcore.formats import parse_position

CONTAINMENT = parse_position("standard:20x2,15,10,8,7,6x3,5x2,4x2,3x2:bar,4x4,3x3,2x4,1")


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
