import re
from itertools import islice

import pytest

from bgcore.analysis.advice import Option
from bgcore.analysis.cube.score_table import MONEY, verdict_table
from bgcore.analysis.judging.explanation import explain
from bgcore.analysis.reasons.ideas.comparison import Evidence
from bgcore.analysis.reasons.play_reasons import compared, for_play
from bgcore.analysis.reasons.reason import reason
from bgcore.analysis.reasons.wording import SENTENCES, fitted, has_sentence, words
from bgcore.analysis.themes import GENERAL, THEMES
from bgcore.engine.calls import Chances
from bgcore.engine.levels import LEVELS
from bgcore.formats import format_position, parse_position
from bgcore.rules import VARIANTS, Settings
from tests.analysis import recount
from tools.benchmarks.reasons import casual_errors, real_errors

START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"
EVEN = Chances(0.4, 0.1, 0, 0.4, 0.1, 0)
RULE_SETS = [Settings(length=5), *(Settings(variant) for variant in VARIANTS.values())]


def assert_true_reasons(engine, errors):
    for game, judged in errors:
        told = engine.think(game.settings.variant, explain(game, judged, LEVELS["expert"]))
        assert {judged.theme, told.theme} <= THEMES.keys()
        assert all(map(has_sentence, told.reasons + judged.reasons))
        assert fitted(told.reasons) == told.reasons
        assert len(re.findall(r"\.(?: |$)", told.story)) <= 3
        for reasons in [judged.reasons, *[told.reasons] * (told.reasons != judged.reasons)]:
            false = recount.false_reasons(game, told.best, told.made, reasons)
            assert not false, (format_position(game), told.made.label, told.text)
        assert_true_of_money(engine, game, told.reasons)


def assert_true_of_money(engine, game, reasons):
    """The verdict named for money is the engine's."""
    found = dict(reasons)
    named = found.get("for-money", {}).get("verdict")
    if named := found.get("score-decides", {}).get("for_money", named):
        task = verdict_table(game, LEVELS["expert"], [MONEY])
        assert engine.think(game.settings.variant, task)[MONEY].advice.verdict == named


def name(settings):
    return f"{settings.variant.name}-{settings.length}"


@pytest.mark.parametrize("settings", RULE_SETS, ids=name)
def test_reasons_agree_with_a_recount(engine, settings):
    assert_true_reasons(engine, islice(casual_errors(engine, settings, LEVELS["expert"]), 10))


@pytest.mark.full
@pytest.mark.parametrize("settings", RULE_SETS[2:], ids=name)
def test_many_reasons_in_each_variant_agree_with_a_recount(engine, settings):
    assert_true_reasons(engine, islice(casual_errors(engine, settings, LEVELS["expert"], 1), 100))


@pytest.mark.full
def test_a_thousand_real_errors_get_true_reasons_and_blunders_a_specific_one(engine, reference):
    errors = list(islice(real_errors(engine, reference / "matches", LEVELS["expert"]), 1000))
    assert len(errors) == 1000
    assert_true_reasons(engine, errors)
    specific = [judged.theme != GENERAL for _, judged in errors if judged.grade == "blunder"]
    assert sum(specific) >= 0.95 * len(specific) > 100


@pytest.mark.parametrize(
    "wrong",
    [
        reason("makes", point=4),
        reason("shots", best=3, made=9),
        reason("idea-race", pips=9),
        reason("reply-hits", point=2, rolls=(65, 11)),
        reason("reply-anchors", point=5, rolls=(44, 65)),
        reason("hit-back", point=2, made=11),
        reason("idea-advanced-anchor"),
        reason("idea-save-gammon"),
        reason("nice"),
    ],
    ids=lambda reason: reason.code,
)
def test_the_recount_catches_a_false_claim(wrong):
    game = parse_position(f"{START}:31")
    best, made = (Option(f"move {play}", play, 0, EVEN, 0) for play in ("8/5 6/5", "6/2"))
    assert recount.false_reasons(game, best, made, [reason("makes", point=5), wrong]) == [
        wrong.code
    ]


def test_no_sentence_calls_a_player_you():
    assert not [text for text in SENTENCES.values() if "you" in text.lower()]


def test_no_sentence_has_a_word_of_the_engines():
    assert not [text for text in SENTENCES.values() if re.search(r"\b(ply|equit\w+|PR)\b", text)]


def test_a_long_reason_from_an_earlier_release_is_cut_to_three_sentences():
    stored = [reason("idea-safe"), *[reason("worth-hit", point=at) for at in (3, 4, 5)]]
    assert words(stored, "A", "B").endswith("the hit on the 4-point.")


def test_a_play_is_it_only_straight_after_itself():
    reasons = [
        reason("makes", point=5),
        reason("buries", point=1),
        reason("escapes"),
        reason("keeps", point=8),
    ]
    assert words(reasons, "a", "b") == (
        "a makes the 5-point, while b puts a checker deep, on the 1-point. "
        "a leaves no checker at the back. It keeps the 8-point."
    )


def story(position, best, made, loss=0.05, chances=EVEN, hit_share=None):
    """With the equities given, so that no net has a say."""
    game = parse_position(position)
    options = (
        Option(f"move {best}", best, loss, chances, 0),
        Option(f"move {made}", made, 0, EVEN, 0),
    )
    found = for_play(game, compared(game, *options), *options, Evidence(hit_share))
    assert not recount.false_reasons(game, *options, found.reasons)
    return found.theme, words(found.reasons, best, made)


@pytest.mark.parametrize(
    ("position", "best", "made", "theme", "text"),
    [
        (f"{START}:44", "24/20(2) 8/4(2)", "13/9(2) 8/4(2)", "anchor", "Take the advanced anchor"),
        (
            f"{START}:65",
            "24/13",
            "13/7 13/8",
            "back-checkers",
            "no shot, where 13/7 13/8 leaves 17",
        ),
        (f"{START}:31", "8/5 6/5", "24/20", "points", "makes the 5-point"),
        ("standard:13x8,8x3,6x2,5x2:24x2,13x5,6x8:61", "13/7 8/7", "13/6", "prime", "prime of 4"),
        ("standard:6x3,5x3,1:6x15:61", "6/off 1/off", "6/off 6/5", "bear-off", "2 instead of 1"),
        (
            "standard:6x3,5x3,4x2,3x2,2x2,1x3:bar,1x14:51",
            *("6/1 5/4", "6/5 5/off", "bearing-in", "Look a roll ahead"),
        ),
        (
            "standard:24x2,13x3,9x2,8x3,6x5:24,23,13x2,9,8x3,7x2,6x5:65",
            *("13/2*", "9/3 8/3", "tempo", "Hit for tempo"),
        ),
        (
            "standard:20x2,13x2,11,6x5,4x3,1x2:22x2,13x3,8x2,7x2,6x6:21",
            *("6/5 4/2", "11/10 6/4", "boldness", "stronger board, 3 points to 1, play boldly"),
        ),
        (
            "standard:13x2,8x2,6x4,4x3,3x2,2x2:20x2,13x2,6x3,5x2,4,3,2x4:43",
            *("13/6", "6/2 6/3", "pay-now", "Pay now, while the opponent has a blot"),
        ),
        (
            "standard:20x2,9,6x2,5x2,4x2,3x2,2x2,1x2:13x2,8x3,6x4,4x3,3x3:21",
            *("9/6", "6/5 6/4", "timing", "keeps the 6-point"),
        ),
        ("dutch:13x2,9,8x12:23x15:31", "9/5", "13/10 13/12", "tempo", "earns the right to hit"),
    ],
)
def test_the_idea_that_is_told(position, best, made, theme, text):
    found, told = story(position, best, made)
    assert (found, text in told) == (theme, True), told


@pytest.mark.parametrize(
    ("position", "best", "made", "principle"),
    [
        (
            "9x2,8x3,7x2,6x2,3x2,2x2,1x2:bar,20x2,10,9,8,7,6x2,5x2,4x2,3x2:55",
            *("9/4(2) 8/3(2)", "9/4(2) 7/2(2)", "Coming home, give up the points from the rear"),
        ),
        (
            "bar,24x2,21,13x3,8x4,6x4:14,13x5,8x3,6x4,2x2:54",
            *("bar/21 8/3", "bar/20 24/20", "Far behind in the race, play for a late shot"),
        ),
        (
            "23x2,20x2,13x2,7,6x2,5,4x2,3x3:16x2,13x2,8x2,7,6x3,4x2,3x3:33",
            *("23/20(2) 13/10(2)", "13/10(2) 7/1", "Timing: keep the checkers in play"),
        ),
        (
            "20,13x5,8x3,6x3,5x3:24,23,22,13x3,8x3,7,6x5:22",
            *("20/18* 8/4 6/4", "20/18* 13/11 5/3*/1*", "A good point lasts"),
        ),
    ],
)
def test_the_principle_is_not_one_that_both_plays_follow(position, best, made, principle):
    assert story(f"standard:{position}", best, made)[1].startswith(principle)


@pytest.mark.parametrize(
    ("position", "best", "made", "principle"),
    [
        # Five points from the ace point up are a board, and no prime.
        (
            "13x2,8x2,5x3,3x3,2x3,1x2:21,16,6x3,5x2,4x2,3x2,2x2,1x2:22",
            *("8/4*(2)", "13/9*(2)", "Attack: make a home point"),
        ),
        # A crashed board can prime nobody.
        (
            "bar,20,13x2,10x2,6x5,5x2,3x2:24x2,17,4x2,3x4,2x2,1x4:51",
            *("bar/20 6/5", "bar/19", "Give no needless shots"),
        ),
        # No checker escapes from behind six points.
        (
            "24,13x2,7x2,6x2,5x2,4x2,3x2,2x2:24,13x2,8x2,7x2,6x3,5x3,4x2:61",
            *("7/6 7/1*", "13/6", "Timing: a full prime"),
        ),
        # There is no threat for a tempo to stop.
        (
            "20x2,13x4,8x3,6x4,4x2:23,22,13x2,10x2,8x3,6x3,4x2,1:43",
            *("13/9 6/3*", "13/6", "Attack the blot before"),
        ),
        # Neither play leaves a blot at home.
        (
            "9x2,8x2,6x4,5x4,4x3:22x2,6x2,5,4x3,3x3,2x2,1x2:33",
            *("8/2(2)", "9/6(2) 8/5(2)", "Block the opponent's sixes"),
        ),
        # The fewer shots only follow from the point.
        (
            "24x2,13x3,10,9,8,7x2,6x3,5x2:24x2,13x3,8x3,7x2,6x5:65",
            *("10/4 9/4", "13/8 10/4", "Build the board"),
        ),
    ],
)
def test_the_principle_takes_nothing_false_for_granted(position, best, made, principle):
    assert story(f"standard:{position}", best, made)[1].startswith(principle)


def test_figures_that_favour_the_wrong_play_are_not_shown():
    worse = Chances(0.39, 0.1, 0, 0.41, 0.1, 0)
    _theme, told = story("standard:23x15:1x15:21", "23/20", "23/21 23/22", 0.03, worse)
    assert told == "The plays are close."


def test_without_a_fact_only_the_chances_are_given():
    theme, told = story("standard:23x15:1x15:21", "23/20", "23/21 23/22")
    assert theme == GENERAL
    assert told.startswith("23/20 wins 50.0% of games instead of 50.0%")


def test_a_trifle_is_not_blamed_for_a_blunder():
    case = "standard:16x3,7x3,6x4,4x2,3x3:23,20x2,16,8,7,6x3,5x2,4x2,3x2:21", "6/3", "7/4"
    assert story(*case, loss=0.03)[0] == "distribution"
    assert story(*case, loss=0.5)[0] == GENERAL


def test_shots_lead_only_where_the_hitting_rolls_make_the_difference():
    case = f"{START}:52", "24/22 13/8", "13/11 13/8"
    assert story(*case)[0] == "back-checkers"
    case = f"{START}:51", "24/23 13/8", "13/8 6/5"
    assert story(*case, hit_share=1)[0] == "shots"
    assert story(*case, hit_share=0)[0] == "back-checkers"


def test_gammons_are_blamed_only_where_they_count():
    case, safer = ("23/20", "23/21 23/22"), Chances(0.4, 0.1, 0, 0.45, 0.05, 0)
    theme, told = story("standard:23x15:1x15:21", *case, chances=safer)
    assert theme == "gammons"
    assert told.endswith("23/20 loses a gammon in 5% of games instead of 10%.")
    assert story("standard:23x15:1x15:21:jacoby=on", *case, chances=safer)[0] == GENERAL


def test_a_point_given_up_is_owned_up_to_and_no_maxim_is_drawn():
    position = "standard:23x2,22,6x2,5,4x2,3x2,2x3,1x2:5x4,4x4,1x4:11"
    _theme, told = story(position, "6/3 6/5", "5/1", loss=0.022)
    assert told == "6/3 6/5 covers the blot on the 5-point. That is worth giving up the 6-point."
