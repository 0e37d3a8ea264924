"""The kernel's endings against plain searches of the rules, to the last roll."""

import json
import random
from collections import Counter
from functools import cache
from itertools import product

import pytest

from bgcore.engine.calls import Depth, Query, judge, mean_rolls
from bgcore.engine.checker_play import rank_plays
from bgcore.engine.cube_action import judge_cube
from bgcore.engine.endings import is_solved
from bgcore.engine.levels import LEVELS
from bgcore.engine.match_equity import match_equity
from bgcore.engine.stakes import stakes_for
from bgcore.engine.wasm_kernel import WEIGHTS
from bgcore.formats import format_position, parse_position
from bgcore.rules import OFF, VARIANTS, Position, plays

ROLLS = {(high, low): (1 + (high > low)) / 36 for high in range(1, 7) for low in range(1, high + 1)}


def cube(kernel, text, level="expert"):
    return kernel.think(judge_cube(parse_position(text), LEVELS[level]))


@cache
def results(position, dice):
    return [play.position.flipped() for play in plays(position, dice)]


@cache
def match_chance(position, away, value, owner, may_double=True):
    """The mover's. The owner is 1 for the mover, -1 for the other side and 0 for neither."""
    if position.finished:
        return match_equity(away[0], away[1] - value, False)
    if may_double and owner >= 0:
        taken = match_chance(position, away, 2 * value, -1, False)
        passed = match_equity(away[0] - value, away[1], False)
        return max(match_chance(position, away, value, owner, False), min(taken, passed))
    return sum(
        share * (1 - min(match_chance(r, away[::-1], value, -owner) for r in results(position, d)))
        for d, share in ROLLS.items()
    )


@cache
def gammoned(position, loser_rolls):
    if not loser_rolls and position.opponent[OFF]:
        return 0.0
    if position.finished:
        return 1.0
    best = min if loser_rolls else max
    return sum(
        share * best(gammoned(result, not loser_rolls) for result in results(position, dice))
        for dice, share in ROLLS.items()
    )


@pytest.mark.parametrize(
    ("holding", "fields"),
    [
        ("cubeless", ":cube=off"),
        ("centred", ""),
        ("owned", ":cube=2:owner=mover"),
        ("unavailable", ":cube=2:owner=opponent"),
    ],
)
def test_the_reference_bear_offs(kernel, reference, holding, fields):
    for case in json.loads((reference / "bearoffs.json").read_text()):
        action = cube(kernel, case["position"] + fields)
        assert action.exact
        assert action.no_double == pytest.approx(case[holding], abs=3e-4)
        if holding in ("centred", "owned"):
            gain = min(2 * case["unavailable"], 1) - case[holding]
            assert action.double == (gain > 0) or abs(gain) < 3e-4
            assert action.take == (case["unavailable"] < 0.5) or case["unavailable"] == 0.5


@pytest.mark.parametrize("level", ["expert", "world-class", "deepest"])
def test_a_bear_off_is_exact_at_every_level(kernel, level):
    action = cube(kernel, "standard:6,3x2,2,1:6,4,1", level)
    assert (action.no_double, action.exact) == (pytest.approx(-0.707, abs=1e-4), True)


@pytest.mark.parametrize(
    ("checkers", "away", "owner"),
    [
        ("6,3,2:5,4", (2, 5), 0),
        ("6,3,2:5,4", (11, 9), 1),
        ("5,4:6,2", (5, 7), -1),
        ("2x3,1x4:2x2,1x5", (13, 10), 0),
        pytest.param("6,3,2,1:5,4,2", (19, 21), 0, marks=pytest.mark.full),
        pytest.param("6,3,2,1:5,4,2", (15, 11), 0, marks=pytest.mark.full),
    ],
)
def test_a_bear_off_is_exact_in_a_match(kernel, checkers, away, owner):
    text = f"standard:{checkers}:length=21:score={21 - away[0]}-{21 - away[1]}"
    text += {0: "", 1: ":owner=mover", -1: ":owner=opponent"}[owner] + ":cube=2" * abs(owner)
    value = 1 + abs(owner)
    position, action = parse_position(text).position, cube(kernel, text)
    finished = parse_position("standard:1:").position
    won, lost = (
        match_equity(away[0] - value, away[1], False),
        match_chance(finished, away, value, 0),
    )
    chances = (
        match_chance(position, away, *held, False) for held in ((value, owner), (2 * value, -1))
    )
    expected = [(2 * chance - won - lost) / (won - lost) for chance in chances]
    # A fifth turn of the cube is only estimated.
    within = 2e-3 if min(away) > 16 else 2e-4
    assert [action.no_double, action.taken] == pytest.approx(expected, abs=within)


def test_the_rolls_of_an_ending_add_up_to_it(kernel):
    game = parse_position("standard:6,3x2,2,1:6,4,1")
    rolls = kernel.think(judge([game.position] * 36, stakes_for(game, 0), Depth(0), Query.ROLLED))
    assert sum(roll.best for roll in rolls) / 36 == pytest.approx(-0.707, abs=1e-4)


def test_an_ending_does_not_depend_on_those_solved_before(kernel):
    first = cube(kernel, text := "standard:5,4,3x2:6,2x2,1:length=7:score=1-3")
    # Together these have more homes than the table holds.
    for checkers in ("6x6:1", "4x3,1x11:3x4,1x9", "5,2x12:3x7,1x6", "3x10:2x14", "6x5,5:2x2"):
        assert cube(kernel, f"standard:{checkers}:length=7:score=3-1").chances.win >= 0
    assert cube(kernel, text) == first


@pytest.mark.parametrize(
    ("text", "solved"),
    [
        ("standard:6x6:6x6", True),
        ("standard:6x7:6", False),
        ("standard:2x4,1x10:2x5,1x9", True),
        ("standard:1x15:1x2", False),
        ("standard:7:1", False),
        ("hypergammon:3,2:6,1", True),
        ("hypergammon:3,2:6,2,1", False),
        ("dutch:3,2:6,1", True),
        ("acey-deucey:3,2:6,1", False),
    ],
)
def test_which_endings_are_solved(kernel, text, solved):
    assert is_solved(parse_position(text).position) == solved
    if parse_position(text).settings.cube:
        assert cube(kernel, text).exact == solved


@pytest.mark.parametrize(
    ("checkers", "within"),
    [
        ("7,1x14:1x2", 1e-6),
        ("6x15:1x2", 1e-6),
        ("9,8,6x9,3x4:1x2", 1e-6),
        ("8x2,7,6x6,4x6:1", 1e-6),
        ("8x2,7x2,6x11:1", 1e-6),
        ("14,1x14:2,1x2", 1e-6),
        ("12,8,2x13:1x4", 1e-3),
    ],
)
def test_gammons_in_a_race(kernel, checkers, within):
    position = parse_position(f"standard:{checkers}").position
    chances = cube(kernel, f"standard:{checkers}").chances
    assert chances.lose_gammon == pytest.approx(gammoned(position, True), abs=within)


def test_gammons_do_not_depend_on_those_worked_out_before(kernel):
    chance, first = random.Random(1), cube(kernel, "standard:12,9,6x13:3x5").chances
    for _ in range(60):
        loser = Counter(chance.choices(range(1, 7), k=12) + chance.choices(range(9, 13), k=3))
        cube(kernel, format_position(Position.of(VARIANTS["standard"], loser, {2: 6})))
    kernel.load((WEIGHTS / "standard.bin").read_bytes())  # This empties the cached estimates.
    assert cube(kernel, "standard:12,9,6x13:3x5").chances == first


@pytest.mark.parametrize("level", ["beginner", "expert", "world-class"])
@pytest.mark.parametrize(
    "text",
    [
        "standard:4,2x3,1x5:3x2,2x2,1x6:52",
        "standard:3,1x8:6,5x2,3x2,2x4:61",
        "standard:4,2x3,1x10:8,7,6x3,5x3:21",
        "standard:3x4,2x5,1x5:6x4,5x4,4x3:21",
    ],
)
def test_it_leaves_no_checker_on_for_nothing(kernel, text, level):
    ranked = kernel.think(rank_plays(parse_position(text), LEVELS[level]))
    off = [choice.play.position.mover[OFF] for choice in ranked]
    assert off[0] == max(off) > min(off)
    assert ranked[0].equity == max(choice.equity for choice in ranked)


def test_a_checker_stays_on_only_where_that_gains(kernel):
    chance = random.Random(2)
    for _, dice in product(range(12), ROLLS):
        sides = (Counter(chance.choices((1, 1, 2, 2, 3, 4), k=chance.randint(3, 14))) for _ in "ab")
        text = format_position(Position.of(VARIANTS["standard"], *sides)) + ":{}{}".format(*dice)
        best, *others = kernel.think(rank_plays(parse_position(text), LEVELS["world-class"]))
        for other in others:
            if other.play.position.mover[OFF] > best.play.position.mover[OFF]:
                assert other.chances.win < best.chances.win or other.equity < best.equity, text


def test_the_mean_rolls_of_a_side_that_is_home(kernel):
    position = parse_position("standard:1x4:7,6").position
    assert kernel.think(mean_rolls(position)) == (pytest.approx(11 / 6), None)


def test_the_last_roll_to_save_a_gammon_is_exact(kernel):
    chance = random.Random(3)
    for outside in [0, 1, 1, 2, 3] * 8:
        home = chance.choices(chance.sample(range(1, 7), chance.randint(1, 3)), k=15 - outside)
        loser = Counter(home + chance.choices(range(7, 10 if outside > 1 else 19), k=outside))
        position = Position.of(VARIANTS["standard"], loser, {1: 2})
        stuck = (
            s for d, s in ROLLS.items() if not any(r.opponent[OFF] for r in results(position, d))
        )
        chances = cube(kernel, format_position(position)).chances
        assert chances.lose_gammon == pytest.approx(sum(stuck), abs=1e-6)
