"""Whole explanations, with the engine. Most are errors from real matches."""

from dataclasses import replace

import pytest

from bgcore.analysis.advice import advise
from bgcore.analysis.judging.explanation import as_stored, explain, why_best
from bgcore.analysis.judging.judgement import judge_action, judge_among
from bgcore.engine.calls import Chances
from bgcore.engine.cube_action import judge_cube
from bgcore.engine.levels import LEVELS
from bgcore.formats import parse_action, parse_position
from tests.analysis import recount

START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"
LEVEL = LEVELS["world-class"]


@pytest.fixture
def told(engine):
    def explanation(position, action, better=None):
        game = parse_position(position)
        variant = game.settings.variant
        judged = engine.think(variant, judge_action(game, action and parse_action(action), LEVEL))
        if better:
            two = tuple(each for each in judged.advice.options if each.label in (better, action))
            judged = judge_among(game, replace(judged.advice, options=two), two[1].action)
        found = engine.think(variant, explain(game, judged, LEVEL))
        assert not recount.false_reasons(game, found.best, found.made, found.reasons)
        return found

    return explanation


def codes(reasons):
    return [reason.code for reason in reasons]


def test_the_better_play_comes_first_and_its_point_is_marked(told):
    found = told(f"{START}:31", "24/20")
    assert found.text.startswith("Better: 8/5 6/5. Opening. Build the board")
    assert 5 in found.marks


def test_the_best_choice_needs_no_explanation(told):
    assert told(f"{START}:31", "8/5 6/5").text == ""


def test_a_stored_reason_is_shown_without_the_engine(engine):
    game = parse_position(f"{START}:31")
    judged = engine.think(game.settings.variant, judge_action(game, parse_action("24/20"), LEVEL))
    assert as_stored(game, judged).story == judged.reason != ""


def test_too_good_leads_with_the_gammon_and_not_with_the_score(told):
    found = told("XGID=a-aBB-D-B-A-bA---AcfB-b---:0:0:1:00:0:4:0:7:10", "double")
    assert (found.theme, found.reasons[0].code) == ("too-good", "cube-too-good")
    assert "taker-on-bar" in codes(found.reasons)


def test_the_trailer_doubles_at_once_after_crawford(told):
    found = told("standard:24x2,13x5,8x2,6x4,2x2:24,13x6,8x3,6x5:length=5:score=1-4", None)
    assert (found.theme, codes(found.reasons)) == ("score", ["cube-after-crawford"])


def test_a_hit_checker_is_watched_from_two_points(told):
    position = "standard:20,13x6,8x3,6x4,5:11,8x3,7x3,6x3,3x3,1x2:64:cube=2:owner=mover:length=5"
    found = told(position, "20/14*/10")
    assert (found.theme, found.reasons[1].code) == ("contain", "guards")


def test_a_blitz_is_pointless_where_gammons_win_nothing(told):
    position = "standard:24,22,13x4,8x2,6x3,5x2,4x2:23,22,13x2,11x2,8x2,6x4,4x3:64"
    found = told(f"{position}:length=5:score=0-4:crawford=game", "8/2* 6/2")
    assert codes(found.reasons) == ["idea-no-gammon-won", "makes-anchor", "wins"]


def test_the_leader_brings_the_last_checker_to_safety(told):
    position = "standard:18,13x2,10,8x3,7x3,6x5:24,23,20x2,13x2,8x3,6x4,4x2:32:length=7:score=4-0"
    found = told(position, "18/16 10/7")
    assert codes(found.reasons)[:2] == ["idea-race", "safeties"]


def test_a_play_for_the_gammon_counts_the_gammons(told):
    found = told("standard:6x3,4x3,2x2,1x2:22,14,3x2,2x4,1x7:43:cube=2:owner=opponent", "6/2 4/1")
    assert (found.theme, codes(found.reasons)[-1]) == ("gammons", "wins-gammons")


def test_a_missed_double_counts_the_market_losers(told):
    found = told("standard:23x2,13x4,8x3,6x2,5x2,4x2:24x2,22,13x2,8x2,7x2,6x3,5,3x2", None)
    assert codes(found.reasons)[:3] == ["cube-double", "by-threats", "threat-hits"]
    code, values = found.reasons[-1]
    assert (code, 0.3 < values["share"] < 0.7) == ("market-gammons", True)


def test_the_take_point_and_the_score_are_named_where_money_would_differ(told):
    # 10 of 36 is enough for money, but at 2-away each a pass keeps about 32%.
    found = told("standard:2x2:1:offer=double:length=2", "take")
    checks = dict(found.reasons)
    assert found.theme == "wrong-take"
    assert checks["take-point"] == pytest.approx({"has": 10 / 36, "needs": 0.32}, abs=0.01)
    assert found.story.startswith(
        "The score decides: with the doubler 2-away and the taker 2-away it is “Double, pass”, "
        "but for money “Double, take”."
    )
    assert checks["score-take-point"]["needs"] == pytest.approx(0.32, abs=0.01)
    assert "score" not in told("standard:2x2:1:offer=double", "pass").story


@pytest.mark.parametrize(
    ("score", "action", "code"),
    [("3-4", "take", "cube-free-drop"), ("2-4", "pass", "cube-no-free-drop")],
)
def test_the_free_drop(told, score, action, code):
    position = "standard:24x2,13x5,8x2,6x4,5x2:24x2,13x4,8x3,7,6x5:offer=double:length=5"
    assert told(f"{position}:score={score}", action).reasons[0].code == code


@pytest.mark.parametrize(
    ("position", "made", "idea"),
    [
        # The better play has more shots in all, so it must not be called the safe one.
        (
            "18,7,6x3,5,4x2,3x4,2,1x2:13,6x2,5x3,4x3,3x3,2x3:31:cube=2:owner=mover:length=3",
            *("18/14", "idea-build-board"),
        ),
        (
            "bar,23x2,22x2,11,8x3,6x2,5x2,4x2:23,15,13x3,11,8x3,6x2,5x2,4x2:63:cube=2:owner=mover:length=3:score=2-0",
            "bar/16",
            "idea-lone-checker",
        ),
        # The engine's rolls point to a blot, and the spares are a side issue.
        (
            "24,23,13x4,11,8,6x3,5x2,3x2:23x2,13x5,6x4,5x2,4x2:62",
            "24/18 8/6",
            "idea-back-blot",
        ),
        ("bar,24x2,13x4,11,8x3,6x4:23,20,13x4,8x4,6x3,4x2:43:length=3", "bar/18", "idea-under-gun"),
        (
            "23,5x2,3x6,2,1x5:21,17,15,14,13,11x2,6x2,5x2,3x2,1x2:62:cube=2:owner=opponent:length=5",
            "23/17 3/1",
            "idea-bring-round",
        ),
    ],
)
def test_a_side_fact_does_not_lead(told, position, made, idea):
    assert told(f"standard:{position}", made).reasons[0].code == idea


def test_stepping_up_to_the_edge_of_a_prime_leads(told):
    # A third play is about as good, so the better one is named.
    position = (
        "24,13x2,7x2,6x2,5x2,4x2,3x2,2x2:24,13x2,8x2,7x2,6x3,5x3,4x2:61:cube=2:owner=opponent"
    )
    assert told(f"standard:{position}", "13/6", "24/23 13/7").reasons[0].code == "idea-edge"


def test_a_double_that_rests_on_gammons_is_not_put_down_to_the_race(told):
    position = "standard:10x2,7x2,6x2,3x5,2x2,1x2:21x5,11,8,6x2,5x2,4x2,2x2:length=13:score=8-1"
    assert codes(told(position, None).reasons)[1:3] == ["by-gammons", "taker-back"]


def test_a_small_gain_in_backgammons_is_told_where_the_wins_favour_the_other_play(told):
    position = "standard:24x2,8,6x2,5,4x2,3x2,2x3,1x2:3x4,2x4:32:cube=2:owner=mover"
    found = told(f"{position}:length=21:score=19-15", "24/19")
    assert codes(found.reasons) == ["idea-save-backgammon", "loses-backgammons"]


def test_a_rule_set_with_three_checkers_counts_three(told):
    found = told("hypergammon:2x2:1", None)
    assert ("rolls-left", {"mine": 2, "theirs": 1}) in found.reasons


@pytest.mark.parametrize(
    ("position", "action"),
    [
        ("hypergammon:23,21x2:22,19x2", "double"),
        ("dutch:24x3,23x3,22x2,21x2,20x2,19x2,9:24x2,23x3,22x2,21x2,20x2,19x2,10,9", "double"),
    ],
)
def test_other_rule_sets_are_not_called_holding_games(told, position, action):
    found = told(position, action)
    assert (found.kind, found.theme) == ("", "wrong-double")


def test_a_small_split_is_not_called_dangerous(told):
    found = told("standard:24x2,13x5,8x3,6x5:24,13x6,8x3,6x5:21:length=7:score=2-4", "24/23 13/11")
    assert codes(found.reasons)[:2] == ["idea-slot", "slots"]


def test_a_point_opened_against_a_dead_board_is_a_trap(told):
    position = "standard:21x2,11,9,8x2,7x2,6x2,5x2,4x2,3:23x2,3,2x8,1x4:66:cube=2:owner=opponent"
    assert codes(told(position, "21/15(2) 11/5 9/3").reasons)[:2] == ["idea-trap", "opens"]


def test_a_gain_in_gammons_won_is_not_put_down_to_defence(told):
    position = "standard:18x2,13x2,8x2,7x4,6x5:24,13x3,11x2,8x2,6x4,5x2,3:33:length=7:score=0-3"
    found = told(position, "18/15(2) 7/4(2)")
    assert (found.theme, found.reasons[1].values["point"]) == ("points", 3)


@pytest.mark.parametrize(
    ("position", "start"),
    [
        (f"{START}:31", "Build the board"),
        # The next best plays hit too.
        ("standard:20x2,13x5,8x3,6x4,1:16,13x4,10x2,8x3,6x3,3x2:42", "Hit"),
        (START, "Too early"),
        ("standard:1:1:21", ""),
    ],
)
def test_a_hint_has_one_sentence_of_why(engine, position, start):
    game = parse_position(position)
    why = why_best(game, engine.think(game.settings.variant, advise(game, LEVELS["expert"])))
    assert why.startswith(start)
    assert why.count(".") == bool(start)


@pytest.mark.parametrize(
    ("play", "start"),
    [
        ("21 13/11 6/5", ("Start the point", "Develop")),
        ("21 24/23 13/11", ("Spread the back", "Develop")),
        ("31 8/5 6/5", "Build the board"),
        ("32 24/21 13/11", ("Fight for an advanced", "Develop")),
        ("41 24/23 13/9", ("Spread the back", "Develop")),
        ("42 8/4 6/4", "Build the board"),
        ("43 13/10 13/9", "Develop"),
        ("51 24/23 13/8", "Spread the back"),
        ("52 24/22 13/8", "Fight for an advanced"),
        ("53 8/3 6/3", "Build the board"),
        ("54 24/20 13/8", "Fight for an advanced"),
        ("61 13/7 8/7", "Take a point that blocks"),
        ("62 24/18 13/11", "Fight for an advanced"),
        ("63 24/18 13/10", "Fight for an advanced"),
        ("64 24/18 13/9", ("Fight for an advanced", "Develop")),
        ("64 8/2 6/2", "Build the board"),
        ("65 24/13", ("Ahead by 11 pips after the roll, the main job", "Use the roll to free")),
    ],
)
def test_the_hint_for_an_opening_roll_says_what_the_play_does(engine, play, start):
    dice, label = play.split(" ", 1)
    game = parse_position(f"{START}:{dice}:length=3")
    advice = engine.think(game.settings.variant, advise(game, LEVEL))
    # Several opening plays are about as good, so the one meant is put first.
    options = sorted(advice.options, key=lambda option: option.label != label)
    assert why_best(game, replace(advice, options=tuple(options))).startswith(start)


def test_a_play_that_makes_an_anchor_is_not_said_to_split(told):
    position = "standard:bar,24,13x4,10,8x3,6x5:24x2,13x3,11,8x3,7,6x5:21:length=9:score=3-0"
    assert "split" not in told(position, "bar/23 24/23", "bar/24 13/11").story


def test_a_reason_that_faults_a_loose_hit_does_not_praise_risk(told):
    position = "standard:bar,21,18x2,10,8x2,7x2,6x4,4x2:22,13x3,10x3,6x3,5x2,3x2,2:51"
    story = told(f"{position}:cube=2:owner=opponent:length=5", "bar/24 8/3*").story
    assert "hits loose" in story
    assert not {"boldly", "worth"} & set(story.replace(".", "").split())


def test_the_score_leads_where_the_same_error_would_be_small_for_money(told):
    position = "standard:bar,16,13x2,11x2,9,8x3,6x3,4x2:24x2,20,13x3,10,6x5,5x2,2"
    found = told(f"{position}:length=9:score=4-6", None)
    assert codes(found.reasons)[:2] == ["score-widens", "score-gammons"]
    assert "5-away" in found.story


def test_the_rolls_that_punish_a_play_are_told_with_what_they_do(told):
    position = "standard:24,18,13x4,10,8x3,6x5:24,21,13x4,11,8x3,6x5:54:length=9"
    code, values = told(position, "18/14* 13/8").reasons[-1]
    assert (code, values["point"]) == ("reply-hits", 10)


def test_in_a_match_a_play_that_is_right_for_money_leads_with_the_score(told):
    position = "standard:13x2,9x2,7x3,6x5,5x3:23,22x2,13x2,8,6x2,5x2,4,3x2,2x2:51"
    found = told(f"{position}:length=2:score=0-1:crawford=game", "6/5 6/1")
    assert found.theme == "score"
    assert codes(found.reasons)[::3] == ["idea-gammon-go", "play-for-money"]


def test_the_verdict_named_for_money_is_the_engines(engine, told):
    position = "standard:2x2:1:offer=double"
    money = parse_position(position)
    verdict = engine.think(money.settings.variant, advise(money, LEVEL)).verdict
    named = dict(told(f"{position}:length=2", "take").reasons)["score-decides"]["for_money"]
    assert named == verdict == "double-take"


@pytest.mark.parametrize("fewer_wins", [0, 0.06])
def test_a_verdict_that_differs_by_the_search_is_not_put_down_to_the_score(
    told, monkeypatch, fewer_wins
):
    def take_for_money(game, level):
        action = yield from judge_cube(game, level)
        wins = action.chances.win - fewer_wins
        chances = Chances(wins, 0, 0, 1 - wins, 0, 0)
        return action._replace(chances=chances, no_double=0.7, taken=0.8, double=True, take=True)

    monkeypatch.setattr("bgcore.analysis.reasons.cube_checks.judge_cube", take_for_money)
    position = "standard:20x2,15,10,8,7,6x3,5x2,4x2,3x2:bar,4x4,3x3,2x4,1:offer=double"
    story = told(f"{position}:length=7:score=0-4", "take").story
    assert ("money" in story) == (not fewer_wins)


def test_a_point_behind_the_last_opposing_checker_is_not_said_to_block(told):
    position = "standard:13x3,9x2,8x2,6x3,4,3x2,2x2:20x2,7,6x2,5x2,4x2,3x2,2x2,1x2:53:length=3"
    found = told(position, "6/1 4/1")
    assert found.reasons
    assert "block" not in found.story
