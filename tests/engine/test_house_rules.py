"""The engine and the review where backgammons count as gammons, and in matches without a cube."""

import pytest

from bgcore.analysis.judging.luck import luck_of
from bgcore.analysis.match_chances import chance_after
from bgcore.analysis.review.match_review import examine, moments_of
from bgcore.engine.calls import Depth, Query, judge
from bgcore.engine.checker_play import rank_plays
from bgcore.engine.levels import LEVELS
from bgcore.engine.player import decide
from bgcore.engine.resigning import certain_loss
from bgcore.engine.stakes import stakes_for
from bgcore.formats import format_play, parse_action, parse_position
from bgcore.rules import Accept, Game, Match, Reject, Resign, Settings, apply
from bgcore.rules.dice import ROLLS, ways
from bgcore.rules.settings import TAVLA

WAITING = "24,12,11,9,8x2,7,6x2,5x2,4x2,3x2"
OFF = ":backgammons=off"


def best(kernel, position, level):
    ranked = kernel.think(rank_plays(parse_position(position), LEVELS[level]))
    return format_play(ranked[0].play.steps)


@pytest.mark.parametrize("level", ["expert", "world-class"])
@pytest.mark.parametrize("score", ["", ":length=7"])
@pytest.mark.parametrize(
    ("position", "with_backgammons", "without"),
    [
        # A sure win is risked to be off a roll sooner, while the last checker is still back.
        ("4x2,3x2:24,9,6x3,5x3,4x3,3x2,2x2:22", "4/off(2)", "4/2(2) 3/1*(2)"),
        # The last shot is given up to save the backgammon.
        ("24,12,9,8,6x2,5x2,4x2,3x2,2x3:3,2x3:51", "24/18", None),
        (f"{WAITING}:4,2x2:64", "24/18 9/5", None),
    ],
)
def test_nothing_is_risked_for_a_backgammon_or_paid_to_avoid_one(
    kernel, level, score, position, with_backgammons, without
):
    text = f"standard:{position}:cube=off{score}"
    runs_or_risks, chosen = best(kernel, text, level), best(kernel, text + OFF, level)
    if without:
        assert (runs_or_risks, chosen) == (with_backgammons, without)
    else:
        assert runs_or_risks.startswith("24/")
        assert "24/" not in chosen


@pytest.mark.parametrize("query", [Query.TO_ROLL, Query.TRIAL])
@pytest.mark.parametrize(("rule", "points"), [("", 3), (OFF, 2)])
def test_a_sure_backgammon_is_worth_a_gammon_in_a_search_and_a_rollout(kernel, query, rule, points):
    game = parse_position(f"standard:1:23,6x14:cube=off{rule}")
    (verdict,) = kernel.think(judge([game.position], stakes_for(game, 0), Depth(1), query))
    assert (verdict.best, verdict.chances.points) == pytest.approx((points, points), abs=0.01)


def test_a_gammon_is_all_that_is_resigned_or_asked_for(kernel):
    lost = "standard:20x5,6x10:1x2:cube=off"
    assert [certain_loss(parse_position(lost + rule)) for rule in ("", OFF)] == [None, 2]
    offers = [apply(parse_position(lost + rule), Resign(2)) for rule in ("", OFF)]
    assert [kernel.think(decide(each, LEVELS["expert"])) for each in offers] == [Reject(), Accept()]


def test_without_the_cube_a_lead_is_worth_what_the_games_still_to_win_make_it():
    def trailing(length, **options):
        return chance_after(Game.start(Settings(length=length, **options)), 1, 1, 0)

    # A gammon, or two games in a row; after the Crawford game a double would make it even.
    assert trailing(2, cube=False) == pytest.approx(0.1375 + 0.3625 / 2, abs=0.001)
    # The leader has won the start too, and then the trailer has.
    assert trailing(2, **TAVLA) == pytest.approx(0.126 + 0.348 * 0.526, abs=0.001)
    assert trailing(41, cube=False) == pytest.approx(trailing(40, cube=False), abs=0.002)
    assert 0.49 < trailing(32767, cube=False) < 0.5


def test_the_first_rolls_luck_averages_to_what_it_was_worth_to_win_the_start(kernel):
    def mean_luck(game):
        return sum(ways(dice) * kernel.think(luck_of(game, dice)).luck for dice in ROLLS) / 36

    settings = Settings(**TAVLA)
    assert mean_luck(Game.start(settings).started_by(1)) == pytest.approx(0.07, abs=0.02)
    assert mean_luck(Game.start(settings, (0, 1)).started_by(1)) == pytest.approx(0, abs=1e-4)


def test_a_review_passes_over_the_throw_and_judges_no_cube_before_the_first_roll(kernel):
    match = Match(Settings(length=5, reroll_opening=True))
    for action in ("roll 2 5", "roll 6 6", "24/18(2) 13/7(2)"):
        match = match.apply(parse_action(action))
    moments = moments_of(match.games[0])
    roll, play = (kernel.think(examine(match, 0, index, LEVELS["expert"])) for index in moments)
    assert (moments, roll.judgement, play.judgement.loss) == ([1, 2], None, 0)
    assert roll.luck > 0.1
    assert roll.chance < 0.5
