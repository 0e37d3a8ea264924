from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from bgcore.analysis.rollouts.rollout import Estimate, beavered, outcome, roll_on, start_rollout
from bgcore.engine.trials import TrialSettings
from bgcore.errors import BackgammonError
from bgcore.formats import parse_position
from bgcore.rules import plays
from tests.analysis.recount import ROLLS, board_after

START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"
OFF, CENTRED, MINE, THEIRS = "off", "centred", "mine", "theirs"
FAR_APART = parse_position("standard:1:1").position
ACROSS = {OFF: OFF, CENTRED: CENTRED, MINE: THEIRS, THEIRS: MINE}


@cache
def results(side, dice):
    """In a bear-off the other side is never in the way."""
    return [play.position.mover for play in plays(FAR_APART._replace(mover=side), dice)]


@cache
def no_double(mover, opponent, cube):
    """The exact money equity of a bear-off without gammons, by trying everything."""
    equities = (
        (2 - (high == low))
        * max(-exact(opponent, side, ACROSS[cube]) for side in results(mover, (high, low)))
        for high, low in ROLLS
    )
    return sum(equities) / 36


@cache
def exact(mover, opponent, cube):
    if opponent[0] == 15:
        return -1
    waiting = no_double(mover, opponent, cube)
    if cube in (OFF, THEIRS):
        return waiting
    return max(waiting, min(2 * no_double(mover, opponent, THEIRS), 1))


def cube_truths(text, cube):
    _variant, mover, opponent, *_ = parse_position(text).position
    return no_double(mover, opponent, cube), 2 * no_double(mover, opponent, THEIRS)


def rolled(engine, position, actions=(), trials=200, **settings):
    rollout = start_rollout(parse_position(position), actions, TrialSettings(**settings))
    return engine.think(rollout.game.settings.variant, roll_on(rollout, trials))


@pytest.mark.parametrize(
    "sides", ["6,4,2:5,3,2", "5,2,1x2:4,3,1x2", "6x2:6,5", "3x2,2x2,1:4,2x2,1x2", "6,5,4:6,3x2"]
)
@pytest.mark.parametrize(("fields", "cube"), [("", CENTRED), (":cube=2:owner=mover", MINE)])
def test_cube_rollouts_of_bear_offs_agree_with_exact_values(engine, sides, fields, cube):
    truths = cube_truths(f"standard:{sides}", cube)
    estimates = rolled(engine, f"standard:{sides}{fields}").estimates
    for estimate, truth in zip(estimates, truths, strict=True):
        # Of so many 95% intervals some would miss. Twice the width is four standard errors.
        assert abs(estimate.equity - truth) <= 2 * estimate.interval < 0.25


@pytest.mark.parametrize("sides", ["6,4,2:5,3,2", "6,5,4:6,3x2", "5,4,2,1x2:6,3,2x2,1"])
@pytest.mark.parametrize("plies", [1, 2])
def test_rollouts_with_searched_plays_agree_with_exact_values(engine, sides, plies):
    searched = {"play_plies": plies, "cube_plies": plies}
    estimates = rolled(engine, f"standard:{sides}", (), 1000, **searched).estimates
    for estimate, truth in zip(estimates, cube_truths(f"standard:{sides}", CENTRED), strict=True):
        assert abs(estimate.equity - truth) <= estimate.interval < 0.006


def cube_outcome(text, *sums):
    """After 100 trials with these sums of equities and of squares, for No double and the take."""
    rollout = start_rollout(parse_position(text), [])
    lines = (
        line._replace(trials=100, equities=equities, squares=squares)
        for line, (equities, squares) in zip(rollout.lines, sums, strict=True)
    )
    return outcome(replace(rollout, lines=tuple(lines)))


@pytest.mark.parametrize(
    ("taken", "expected"), [(-0.5, (-1, 0.2)), (-1.05, (-2, 0.2)), (-1.5, (-2, 0))]
)
def test_a_beaver_has_no_interval_once_it_is_sure_to_be_passed(taken, expected):
    beaver = beavered(Estimate("double", "", 100, taken, 0.1))
    assert (beaver.equity, beaver.interval) == expected


def test_a_rollout_is_open_while_take_and_beaver_cannot_be_told_apart():
    assert cube_outcome(START, (90, 100), (0, 100)) == "clear"
    assert cube_outcome(f"{START}:beavers=on", (90, 100), (0, 100)) == "open"


@pytest.mark.parametrize(
    ("no_double", "taken", "outcomes"), [(1, 1.2, ["close", "clear"]), (0.8, 1, ["clear", "close"])]
)
def test_only_the_choice_at_hand_can_be_too_close_to_matter(no_double, taken, outcomes):
    sums = [(100 * equity, 100 * equity**2) for equity in (no_double, taken)]
    assert [cube_outcome(START + offer, *sums) for offer in ("", ":offer=double")] == outcomes


# All share their dice, so misses come in bunches.
@pytest.mark.parametrize(("trials", "misses"), [(8, 0), (400, 4)])
def test_intervals_hold_the_exact_value_and_are_no_wider_than_that_needs(engine, trials, misses):
    errors = []
    for ours, theirs in product(["6,4,2", "5,2,1x2", "6x2", "6,5,4", "4,3,1x2"], repeat=2):
        estimates = rolled(engine, f"standard:{ours}:{theirs}", (), trials).estimates
        truths = cube_truths(f"standard:{ours}:{theirs}", CENTRED)
        pairs = zip(estimates, truths, strict=True)
        errors += [abs(estimate.equity - truth) / estimate.interval for estimate, truth in pairs]
    assert sum(error > 1 for error in errors) <= misses
    assert max(errors) > 0.5


def test_two_trials_claim_nothing(engine):
    estimates = rolled(engine, "standard:6,4,2:5,3,2", (), 2).estimates
    assert min(estimate.interval for estimate in estimates) > 2


def test_plays_of_a_bear_off_agree_with_exact_values(engine):
    text, actions = "standard:6,4,2,1:5,3,2:21:cube=off", ["2/off 1/off", "6/3"]
    estimates = rolled(engine, text, actions).estimates
    assert [each.label for each in estimates] == actions
    for estimate, action in zip(estimates, actions, strict=True):
        after = board_after(parse_position(text), action)
        truth = -exact(after.opponent, after.mover, OFF)
        assert abs(estimate.equity - truth) <= estimate.interval < 0.01
        assert estimate.chances.win == pytest.approx((truth + 1) / 2, abs=0.005)


def test_small_steps_add_up_and_the_interval_shrinks(engine):
    position = "standard:9x3,6x5,4x4:10x3,6x4,3x5"
    early = rolled(engine, position, trials=5)
    stepped = engine.kernel("standard").think(roll_on(early, 35)).estimates
    for first, later, whole in zip(
        early.estimates, stepped, rolled(engine, position, trials=40).estimates, strict=True
    ):
        assert (later.trials, later.equity) == (40, pytest.approx(whole.equity))
        assert later.interval < first.interval


def test_a_play_that_ends_the_game_is_exact(engine):
    (estimate,) = rolled(engine, "standard:2,1:6x15:21", ["2/off 1/off"], 3).estimates
    assert (estimate.equity, estimate.interval, estimate.chances.gammon) == (2, 0, 1)


def test_an_acey_deucey_is_played_on_by_the_same_side(engine):
    # The 1-2 and any large double bear off all six, and the opponent pays for its one checker.
    (play,) = rolled(engine, "acey-deucey:3x4,2,1:1:21", ["2/off 1/off"], 2).estimates
    won, slow = rolled(engine, "acey-deucey:6x4:1:choose", ["choose 6", "choose 1"], 8).estimates
    assert play.equity == won.equity == 1
    assert (slow.label, slow.equity < 0) == ("1-1", True)


def test_the_side_that_beavers_is_the_doubler(engine):
    position = "standard:4x2:1:cube=2:owner=opponent:offer=beaver:beavers=on"
    equities = [each.equity for each in rolled(engine, position, trials=4).estimates]
    assert equities == pytest.approx([14 / 36, 28 / 36], abs=1e-3)


@pytest.mark.parametrize("actions", [[], ["8/2"], ["double"], ["what"]])
def test_only_legal_plays_are_rolled_out(actions):
    with pytest.raises(BackgammonError):
        start_rollout(parse_position(f"{START}:31"), actions)
