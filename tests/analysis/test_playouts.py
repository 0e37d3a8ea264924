"""A play-out's result and luck have the unit of the first position's equity."""

from math import inf

import pytest

from bgcore.analysis.playouts import average, equity, score
from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.engine.player import decide
from bgcore.formats import parse_action, parse_position
from bgcore.rules import Roll
from bgcore.rules.dice import ROLLS, ways
from bgcore.rules.match import GameLog
from tests.fixed_evaluator import FixedEvaluator

LAST_ROLL = "standard:5,2:1"
"""19 of the 36 rolls win."""


@pytest.fixture(scope="module")
def run():
    return FixedEvaluator().think


def played(position, *actions, turn=0):
    log = GameLog(parse_position(position, turn))
    for action in actions:
        log = log.apply(parse_action(action))
    return log


def test_luck_is_all_that_a_game_without_errors_has_beside_its_equity(run):
    log = played(LAST_ROLL, "double", "take", "roll 6 5", "5/off 2/off")
    assert run(equity(log.start, 0)) == pytest.approx(4 / 36, abs=1e-4)
    assert run(score(log, 0)) == pytest.approx((2, 2 - 4 / 36), abs=1e-4)
    assert run(score(log, 1)) == pytest.approx((-2, 4 / 36 - 2), abs=1e-4)


def test_an_error_costs_its_equity_however_the_dice_fall(run):
    missed = played(LAST_ROLL, "roll 6 5", "5/off 2/off")
    assert run(score(missed, 0)).without_luck == pytest.approx(2 / 36, abs=1e-4)
    assert run(score(played(LAST_ROLL, "double", "pass"), 1)) == pytest.approx((-1, 0))


@pytest.mark.parametrize("turn", [0, 1])
@pytest.mark.parametrize(
    "terms",
    [
        "cube=4:owner=mover",
        "length=7:score=4-1",
        "length=7:score=1-4:cube=2:owner=mover",
        "length=5:score=2-4",
        "length=5:score=4-2:crawford=game",
        "length=99:score=97-0",
    ],
)
def test_that_holds_at_any_score_and_cube(run, terms, turn):
    for dice in ((6, 5), (2, 1)):
        log = played(f"{LAST_ROLL}:{terms}", turn=turn)
        while not log.game.result:
            log = log.apply(run(decide(log.game, LEVELS[DEFAULT])) or Roll(dice))
        for player in (0, 1):
            expected = run(equity(log.start, player))
            assert run(score(log, player)).without_luck == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    "position",
    [
        "standard:bar,13x2,6x4:20x2,11,6x5:cube=2:owner=opponent:length=7:score=3-2",
        "hypergammon:24,13,8:22,9,4:jacoby=on",
        "dutch:handx12,22x3:handx11,bar,20x3",
        "acey-deucey:hand,10,1x3:6x3,5x3:stake_doubles=on:stakes=2",
        "acey-deucey:hand,10,1x3:6x3,5x3:length=11:score=2-5",
    ],
)
def test_the_luck_of_all_rolls_adds_up_to_nothing(run, position):
    start = played(position)
    lucks = {dice: run(score(start.apply(Roll(dice)), 0)).luck for dice in ROLLS}
    assert max(lucks.values()) > 0.02
    assert sum(ways(dice) * luck for dice, luck in lucks.items()) / 36 == pytest.approx(0, abs=2e-3)


def test_a_stopped_game_counts_at_the_equity_that_it_has_reached(run):
    for actions in (["double", "take"], ["double", "take", "resign 1"]):
        assert run(score(played(LAST_ROLL, *actions), 1)) == pytest.approx((-4 / 36, 0), abs=1e-4)


def test_the_interval_is_students_and_never_vanishes():
    assert average([0.5], 1) == (0.5, inf)
    assert average([0.5, 0.5], 1).interval > 1
    # The deviation is 1.005, and t is 1.984.
    assert average([1.0, -1.0] * 50, 1) == pytest.approx((0, 0.1995), abs=1e-3)
