from dataclasses import replace
from functools import cache, partial
from itertools import product

import pytest

from bgcore.analysis.cube.roll_map import best_plays, market_losers, roll_map
from bgcore.analysis.cube.score_table import (
    MONEY,
    Away,
    at_score,
    away_of,
    match_points,
    match_scores,
)
from bgcore.analysis.cube.take_points import gammon_value, take_point, taken, window_of
from bgcore.engine.calls import Depth
from bgcore.engine.checker_play import best_play
from bgcore.engine.cube_action import cube_at_depth, judge_cube
from bgcore.engine.levels import LEVELS
from bgcore.formats import format_position, parse_position
from bgcore.rules import Move, Roll, apply
from bgcore.rules.dice import ROLLS, ways

START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"
BLITZ = "standard:24x2,13x3,8,6x3,5x2,4x2,1x2:barx2,13x5,8x3,6x5"
RACE = "standard:10x2,8x3,6x4,5x3,4x3:11x3,9x2,6x4,5x3,4x3"
HOLDING = "standard:13x2,8x3,6x4,4x2,3x2,2x2:20x2,13x2,8x3,6x4,4x2,3x2"
ANCHOR = "standard:13x2,8x3,6x4,4x2,3x2,2x2:20x2,13x2,8x2,6x3,5x2,4x2,3x2"
LEVEL = LEVELS["world-class"]


def scored(away, text=START):
    return at_score(parse_position(text), away)


# The taker's chances in the match, from the Kazaross-XG2 table: if it passes, loses and wins.
@pytest.mark.parametrize(
    ("away", "passes", "loses", "wins"),
    [
        (Away(2, 2), 0.32264, 0, 1),
        (Away(3, 3), 0.40053, 0.24924, 0.75076),
        (Away(4, 2), 0.59947, 0.5, 1),
        # The taker redoubles at once, so its win is worth the match.
        (Away(2, 4), 0.18564, 0, 1),
        (Away(2, 3), 0.24924, 0, 1),
    ],
)
def test_take_points_agree_with_a_calculation_by_hand(away, passes, loses, wins):
    by_hand = (passes - loses) / (wins - loses)
    assert take_point(scored(away)).dead == pytest.approx(by_hand, abs=2e-4)


def test_money_has_the_textbook_figures():
    game = parse_position(START)
    assert take_point(game) == pytest.approx((0.25, 0.2), abs=1e-4)
    assert gammon_value(game, 0) == gammon_value(game, 1) == 0.5
    assert gammon_value(parse_position(f"{START}:jacoby=on"), 0) == 0


def test_a_redouble_is_measured_at_the_higher_cube():
    game = scored(Away(5, 5), f"{START}:cube=2:owner=mover")
    assert take_point(game).dead == pytest.approx((0.35205 - 0.15821) / (1 - 2 * 0.15821), abs=2e-4)


def test_gammon_values_follow_the_score():
    go = scored(Away(2, 1, crawford=True))
    assert (gammon_value(go, 0), gammon_value(go, 1)) == pytest.approx((1, 0))
    level = scored(Away(2, 2))
    assert gammon_value(level, 1) == pytest.approx(0.32264 / (1 - 2 * 0.32264))


@pytest.mark.parametrize("text", [START, BLITZ, RACE, HOLDING, "standard:5,2:1"])
@pytest.mark.parametrize("fields", ["", ":jacoby=on", ":cube=2:owner=mover"])
@pytest.mark.parametrize("away", [MONEY, Away(4, 3), Away(3, 5), Away(5, 2), Away(7, 7)])
def test_the_position_lies_in_the_part_of_the_window_that_its_verdict_names(
    engine, text, fields, away
):
    game = scored(away, text + fields)
    action = engine.think(game.settings.variant, judge_cube(game, LEVELS["expert"]))
    window = window_of(game, action)
    wins = action.chances.win
    assert (wins < window.cash) == action.take
    assert (window.double <= wins < (window.too_good or 2)) == action.double


def test_one_race_has_the_window_that_like_races_bear_out(engine):
    def judged(text):
        game = parse_position(text)
        return game, engine.think(game.settings.variant, judge_cube(game, LEVEL))

    game, action = judged(RACE)
    window = window_of(game, action)
    assert window.too_good is None
    others = [judged(RACE.replace("11x3", f"11x2,{last}"))[1] for last in (7, 8, 10, 12, 13, 14)]
    others += [judged(RACE.replace("11x3", f"{last}x3"))[1] for last in (12, 13, 14)]
    assert {(each.double, each.take) for each in others} == {(0, 1), (1, 1), (1, 0)}
    for each in others:
        wins = each.chances.win
        assert each.double == (wins > window.double) or abs(wins - window.double) < 0.015
        assert each.take == (wins < window.cash) or abs(wins - window.cash) < 0.005


@pytest.mark.parametrize(
    "text",
    [
        BLITZ,
        f"{HOLDING}:length=7:score=2-4",
        "dutch:handx9,22x2,19x2,14x2:handx11,20x2,12x2",
        "acey-deucey:handx9,22x2,19x2,14x2:handx11,20x2,12x2",
    ],
)
@pytest.mark.parametrize(
    ("level", "depth"), [("expert", Depth(1)), (LEVEL.name, LEVEL.stages[-1].depth)]
)
def test_the_roll_map_averages_to_the_equity_one_ply_deeper(engine, text, level, depth):
    game = parse_position(text)
    found = engine.think(game.settings.variant, roll_map(game, LEVELS[level]))
    deeper = engine.think(game.settings.variant, cube_at_depth(game, depth))
    assert found.plies == depth.plies - 1
    assert found.mean == pytest.approx(deeper.no_double, abs=1e-4)


def test_on_the_last_roll_the_winning_rolls_lose_the_market(engine):
    game = parse_position("standard:5,2:1")
    market = engine.think(game.settings.variant, market_losers(game))
    assert market.sequences == 19 * 36
    assert {(6, 2), (2, 2)} <= set(market.rolls)
    assert not {(6, 1), (4, 3), (1, 1)} & set(market.rolls)


@pytest.mark.parametrize("text", [ANCHOR, f"{RACE}:length=7:score=2-4"])
def test_market_losers_agree_with_playing_out_every_sequence(engine, text):
    game = parse_position(text)

    def think(task):
        return engine.think(game.settings.variant, task)

    def after_each_throw(game):
        """All 36, so that the weights of the rolls are checked too."""
        best = think(best_plays(game))
        after = {dice: apply(apply(game, Roll(dice)), Move.of(best[dice].steps)) for dice in best}
        return [after[max(throw), min(throw)] for throw in product(range(1, 7), repeat=2)]

    @cache
    def passes_after(played):
        replies = after_each_throw(played)
        return sum(not think(cube_at_depth(answered, Depth(0))).take for answered in replies)

    passes, market = list(map(passes_after, after_each_throw(game))), think(market_losers(game))
    assert sum(passes) > 36
    assert market.sequences == pytest.approx(sum(passes), abs=12)
    for high, low in ROLLS:
        # The reply that best keeps the take is not always the one played with the cube centred.
        assert market.replies[high, low] == pytest.approx(passes[6 * high + low - 7], abs=1)


def test_no_reply_that_keeps_the_take_is_overlooked(engine):
    game = parse_position(ANCHOR)
    doubled, think = taken(game), partial(engine.think, game.settings.variant)
    market = think(market_losers(game))
    for dice, play in think(best_plays(game)).items():
        played = apply(apply(doubled, Roll(dice)), Move.of(play.steps))
        # In the doubled game's own unit, a pass costs a half.
        lost = [each for each in ROLLS if think(best_play(apply(played, Roll(each)))).equity < -0.5]
        assert market.replies[dice] == sum(map(ways, lost)), dice


@pytest.mark.parametrize("turn", [0, 1])
def test_each_score_is_set_for_the_side_on_turn_and_can_be_written(turn):
    game = replace(parse_position(f"{RACE}:jacoby=on"), turn=turn)
    for away in [MONEY, *match_scores(4), *match_points(4, True), *match_points(4, False)]:
        assert away_of(parse_position(format_position(at_score(game, away)))) == away
