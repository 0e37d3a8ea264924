"""The net's doubt of itself, and the search that is spent by it."""

from itertools import islice
from statistics import fmean

import pytest

from bgcore.engine.calls import Depth, Query, judge
from bgcore.engine.checker_play import judge_plays
from bgcore.engine.levels import LEVELS, margin_scale
from bgcore.engine.player import decide
from bgcore.engine.stakes import stakes_for
from bgcore.engine.wasm_kernel import WasmKernel
from bgcore.rules import Settings, plays
from tests.checkpoints import trained
from tools import compiler
from tools.games import own_decisions
from tools.training.records import HOLDINGS, OUTCOMES
from tools.training.weights import weights_file


@pytest.fixture(scope="module")
def games(kernel):
    found = (game for game, _made in own_decisions(kernel, Settings(), "expert"))
    return list(islice((game for game in found if game.position.contact), 900))


def rivals(kernel, game):
    found = plays(game.position, game.dice) if game.dice else []
    return kernel.think(judge_plays(game, found, Depth(0)))[:2] if len(found) > 1 else []


def test_a_search_changes_more_where_the_net_has_more_doubt(kernel, games):
    found = []
    for game in games:
        if bare := rivals(kernel, game):
            best, other = (
                kernel.think(judge_plays(game, [each.play], Depth(1)))[0].equity - each.equity
                for each in bare
            )
            found.append((bare[0].doubt.between_plays, abs(best - other)))
    doubts, changes = zip(*sorted(found), strict=True)
    quarter = len(found) // 4
    assert fmean(changes[-quarter:]) > 1.7 * fmean(changes[:quarter])
    assert doubts[quarter] < 0 < doubts[-quarter]


@pytest.mark.parametrize("which", [0, 1], ids=["plays", "cube"])
def test_more_doubt_buys_more_search(games, which):
    kernel, work = WasmKernel(compiler.wasm()), []
    for shift in (-1, 1):
        nets = trained("standard")
        nets["large"][-1][0, OUTCOMES + HOLDINGS + which] += shift
        kernel.load(weights_file(**nets))
        kernel.evaluations = 0
        for game in [game for game in games if (game.dice is None) == which][:150]:
            kernel.think(decide(game, LEVELS["world-class"]._replace(when_unsure=None)))
        work.append(kernel.evaluations)
    assert work[1] > 2 * work[0]


def test_no_weights_can_stall_a_search_or_switch_it_off():
    assert 0.2 < margin_scale(-64) < margin_scale(0) == 1 < margin_scale(64) < 3


def test_the_first_ply_of_a_search_looks_past_a_short_shortlist(kernel, games):
    narrow, agreed = Depth(1, shortlist=1, margin=4), []
    for game in games:
        if bare := rivals(kernel, game):
            seed = 6 * (game.dice[0] - 1) + game.dice[1] - 1
            stakes = stakes_for(game, game.turn)
            (rolled,) = kernel.think(judge([game.position], stakes, narrow, Query.ROLLED, seed))
            (best,) = kernel.think(judge_plays(game, [bare[0].play], narrow))
            agreed.append(rolled.best == pytest.approx(best.equity, abs=1e-5))
    assert fmean(agreed) > 0.95
