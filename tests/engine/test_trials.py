import pytest

from bgcore.engine.calls import Depth, EngineError, judge
from bgcore.engine.stakes import stakes_for
from bgcore.engine.trials import FirstTurn, TrialSettings, play_trials
from bgcore.formats import parse_position
from tests.fixed_evaluator import FixedEvaluator

START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"
# Under Jacoby the underdog gains by a double, which makes its gammons count.
SLUGFEST = "standard:barx2,13,7,6,5,4,3x2,2x{},1x2:barx2,16,10,8,7x2,6,5x2,4,3x2,2x2:jacoby=on"
WORTH_A_BEAVER, WORTH_ONLY_A_TAKE = SLUGFEST.format(3), SLUGFEST.format(2)


@pytest.fixture(scope="module")
def kernel():
    return FixedEvaluator()


def equities(kernel, text, first_turn=FirstTurn.BEST, count=4, **settings):
    task = play_trials(parse_position(text), first_turn, TrialSettings(**settings), range(count))
    return [trial.equity for trial in kernel.think(task)]


def test_a_double_is_beavered_where_the_rules_allow_it(kernel):
    taken = equities(kernel, WORTH_A_BEAVER, FirstTurn.TAKEN)
    assert equities(kernel, WORTH_A_BEAVER) == taken
    beavered = equities(kernel, f"{WORTH_A_BEAVER}:beavers=on")
    assert beavered == pytest.approx([2 * each for each in taken], abs=1e-4)
    limited = f"{WORTH_A_BEAVER}:beavers=on:cube_limit=2"
    assert equities(kernel, limited) == equities(kernel, limited, FirstTurn.TAKEN)


def test_the_threat_of_a_beaver_holds_a_double_back(kernel):
    for text, action in (
        (WORTH_ONLY_A_TAKE, FirstTurn.TAKEN),
        (f"{WORTH_ONLY_A_TAKE}:beavers=on", FirstTurn.NO_DOUBLE),
    ):
        assert equities(kernel, text) == equities(kernel, text, action)


def test_a_trial_that_is_cut_off_at_once_is_a_search_of_one_ply(kernel):
    game = parse_position(START)
    (searched,) = kernel.think(judge([game.position], stakes_for(game, 0), Depth(1)))
    assert equities(kernel, START, count=2, cut_off=1) == [searched.best] * 2


def test_a_searched_play_is_better_by_the_search_than_that_of_the_bare_net(kernel):
    text = "standard:23,20,13x4,8x3,6x4,5x2:24x2,14,13x3,9,8x3,6x5:cube=off"
    bare, one, two = (
        equities(kernel, text, count=24, cut_off=2, play_plies=plies) for plies in range(3)
    )
    # Cut off here, a trial ends with the 1-ply value of its one play.
    assert all(mine >= max(others) - 1e-6 for mine, *others in zip(one, bare, two, strict=True))
    assert bare != one != two


def test_the_depth_of_the_cube_decides_close_doubles(kernel):
    race = "standard:9x3,6x5,4x4:10x3,6x5,4x4"
    assert len({tuple(equities(kernel, race, count=40, cube_plies=n)) for n in range(3)}) == 3


def test_each_seed_has_its_own_dice(kernel):
    first, again, other = (equities(kernel, START, cut_off=4, seed=seed) for seed in (7, 7, 8))
    assert first == again
    assert not {*first} & {*other}


def test_a_deep_trial_pauses_often_and_where_it_does_changes_nothing():
    class Counting(FixedEvaluator):
        def exchange(self, function, request):
            reply = super().exchange(function, request)
            calls.append(int.from_bytes(reply[:4], "little"))
            return reply

    calls = []
    kernel, deep = Counting(), {"count": 1, "play_plies": 2, "cube_plies": 2}
    fresh = equities(kernel, START, **deep)
    pauses, calls[:] = len(calls), []
    assert equities(kernel, START, **deep) == fresh
    # The second time most positions are in the cache.
    assert len(calls) < pauses - 1


@pytest.mark.parametrize("settings", [{"play_plies": 3}, {"cube_plies": 3}, {"cut_off": 200}])
def test_the_kernel_refuses_what_would_take_too_long(kernel, settings):
    with pytest.raises(EngineError):
        equities(kernel, START, **settings)
