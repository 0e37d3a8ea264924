import json
from collections import Counter
from dataclasses import replace

import pytest

from bgcore.analysis.advice import advise, cube_advice, has_decision
from bgcore.analysis.judging.judgement import judge_action, judge_among
from bgcore.analysis.match_chances import match_winning_chance
from bgcore.engine.calls import Chances
from bgcore.engine.cube_action import CubeAction
from bgcore.engine.levels import LEVELS
from bgcore.engine.match_equity import checker_match_equity, match_equity
from bgcore.engine.stakes import stakes_for
from bgcore.errors import BackgammonError
from bgcore.formats import parse_action, parse_position
from bgcore.formats.files import read_match
from bgcore.rules import Action, Game, Settings, apply

START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"
# In the last roll, 26 of 36 bear off 2-2, 19 bear off 5-2 and 11 bear off 4-4.
LAST_ROLL = "standard:{}:1"


@pytest.fixture
def ask(engine):
    def advice(position, level="world-class"):
        game = parse_position(position)
        return engine.think(game.settings.variant, advise(game, LEVELS[level]))

    return advice


@pytest.fixture
def judged(engine):
    def judgement(position, action, level="world-class"):
        game = parse_position(position)
        task = judge_action(game, action and parse_action(action), LEVELS[level])
        return engine.think(game.settings.variant, task)

    return judgement


def test_doubling_in_the_opening_position_is_a_blunder(judged):
    double = judged(START, "double")
    assert (double.grade, double.theme, double.counts) == ("blunder", "wrong-double", True)
    roll = judged(START, None)
    assert (roll.loss, roll.reason, roll.counts) == (0, "", False)


@pytest.mark.parametrize("dice", ["", ":21"])
def test_a_side_with_a_checker_off_cannot_lose_a_gammon(ask, dice):
    for option in ask(f"standard:24x2,23x2,1x10:6x3,5x3,4x3,3x6{dice}").options:
        assert option.chances.lose_gammon == option.chances.lose_backgammon == 0
        assert option.chances.lose_single > 0.5


def test_cube_equities_in_the_last_roll(ask):
    equity = 2 * 26 / 36 - 1
    advice = ask(LAST_ROLL.format("2x2"))
    assert advice.cube == pytest.approx((equity, 2 * equity, 1), abs=1e-4)
    assert (advice.summary, advice.options[0].action) == ("Double, take", "double")
    answer = ask(LAST_ROLL.format("2x2") + ":offer=double")
    assert (answer.kind, answer.cube) == ("take", advice.cube)
    assert [each.equity for each in answer.options] == pytest.approx([-2 * equity, -1], abs=1e-4)
    assert answer.options[0].chances.win == pytest.approx(10 / 36, abs=1e-4)


@pytest.mark.parametrize(
    ("position", "action", "theme", "loss"),
    [
        (LAST_ROLL.format("2x2"), None, "missed-double", 16 / 36),
        (LAST_ROLL.format("2x2") + ":offer=double", "pass", "wrong-pass", 4 / 36),
        (LAST_ROLL.format("3,1") + ":offer=double", "take", "wrong-take", 28 / 36),
        (LAST_ROLL.format("4x2"), "double", "wrong-double", 14 / 36),
        (LAST_ROLL.format("4x2") + ":beavers=on", "double", "wrong-double", 42 / 36),
        (LAST_ROLL.format("4x2") + ":offer=double:beavers=on", "take", "beaver", 28 / 36),
        (LAST_ROLL.format("5,2") + ":offer=double:beavers=on", "beaver", "beaver", 4 / 36),
        (
            LAST_ROLL.format("4x2") + ":cube=2:owner=opponent:offer=beaver:beavers=on",
            "pass",
            "wrong-pass",
            8 / 36,
        ),
        ("standard:1x4:12x15", "double", "too-good", 1),
    ],
)
def test_cube_errors_lose_what_the_dice_say(judged, position, action, theme, loss):
    found = judged(position, action)
    assert (found.theme, found.loss) == (theme, pytest.approx(loss, abs=2e-3))
    assert found.advice.options[found.made].action == (action or "roll")


def test_too_good_is_recognised(ask):
    assert ask("standard:1x4:12x15").summary == "Too good, pass"
    assert ask("standard:1x4:12x15:jacoby=on").summary == "Double, pass"


def test_of_answers_that_tie_the_take_stands():
    action = CubeAction(Chances(0.75, 0, 0, 0.25, 0, 0), 0.5, 1.0, True, True, False, 0)
    assert cube_advice(parse_position(START), action).summary == "Double, take"


@pytest.mark.parametrize("level", ["casual", "world-class"])
def test_a_poor_play_is_judged_at_the_depth_of_the_best(judged, level):
    found = judged(f"{START}:31", "6/3 6/5", level)
    best, made = found.advice.options[0], found.advice.options[found.made]
    assert (best.label, made.label) == ("8/5 6/5", "6/5 6/3")
    assert best.plies == made.plies == len(LEVELS[level].stages)
    assert (found.loss, found.grade) == (best.equity - made.equity, "blunder")
    assert len(found.advice.options) <= 5


def test_a_choice_that_changes_nothing_is_no_decision(judged):
    assert judged("standard:24,1x14:12x2,6x13:65", "24/18") is None
    assert judged(f"{START}:cube=2:owner=opponent", None) is None
    assert judged(START, "resign 1") is None
    assert not judged("standard:6x5:1:21", "6/3").counts
    assert judged(f"{START}:31", "8/5 6/5").counts


def test_a_named_double_that_loses_the_extra_roll(judged):
    # The 6s are blocked, while four 5s bring the last checker home.
    found = judged("acey-deucey:hand:6x2:choose", "choose 6")
    assert (found.advice.kind, found.theme) == ("choose", "extra-roll")
    assert found.reason.endswith("keeps the extra roll, which 6-6 loses.")


@pytest.mark.parametrize(
    ("position", "decides"),
    [
        (START, True),
        (f"{START}:31", True),
        (f"{START}:offer=double", True),
        ("acey-deucey:handx15:handx15:choose", True),
        ("acey-deucey:handx15:handx15", False),
        (f"{START}:length=3:score=2-0:crawford=game", False),
        ("standard:24,1x14:12x2,6x13:65", False),
        ("standard:bar:6x2,5x2:65", False),
    ],
)
def test_every_option_can_be_played(ask, position, decides):
    game, options = parse_position(position), ask(position, "expert").options
    assert has_decision(game) == decides == (len(options) > 1)
    for option in options:
        if option.action != "roll":
            apply(game, parse_action(option.action))


def test_what_cannot_be_judged_is_refused(kernel, judged):
    for game in (Game.start(Settings()), parse_position("standard::6x5")):
        assert not has_decision(game)
        with pytest.raises(BackgammonError):
            kernel.think(advise(game, LEVELS["expert"]))
    for action in ("8/2", "take"):
        with pytest.raises(BackgammonError):
            judged(f"{START}:31", action)


def test_match_winning_chances():
    game = parse_position(f"{START}:length=7:score=1-4:cube=2:owner=mover")
    won, lost = match_equity(4, 3, False), match_equity(6, 1, False)
    assert [match_winning_chance(game, each) for each in (1, -1)] == pytest.approx([won, lost])
    doubled = apply(game, parse_action("double"))
    assert match_winning_chance(doubled, -1) == pytest.approx(1 - won)
    assert match_winning_chance(replace(game, settings=Settings()), 1) is None
    game = parse_position("acey-deucey:handx15:handx15:length=20:score=3-9")
    chance = match_winning_chance(game, stakes_for(game, 0).gain(1))
    assert chance == pytest.approx(checker_match_equity(16, 11))
    long = parse_position("acey-deucey:handx15:handx15:length=3000:score=90-0")
    assert 0.5 < match_winning_chance(long, -5) < match_winning_chance(long, 5) < 0.9


@pytest.mark.parametrize(
    ("position", "summary"),
    [
        (LAST_ROLL.format("4x2") + ":beavers=on", "No double, beaver"),
        (START, "No double, take"),
        (LAST_ROLL.format("2x2"), "Double, take"),
        ("standard:6x3,5x3,4x3,3x2,2x2,1x2:13x2,8x2,6x4,5x3,4x2,3x2", "Double, pass"),
        ("standard:1x4:12x15", "Too good, pass"),
        ("tm0BBByz7wYAAA:UQmgAAAAEAAA", "Too good, take"),
    ],
)
def test_the_six_verdicts(ask, position, summary):
    advice = ask(position)
    assert advice.summary == summary
    assert (advice.options[0].action == "double") == summary.startswith("Double")


@pytest.mark.full
def test_decisions_are_counted_as_extreme_gammon_counts_them(engine, reference):
    ours, theirs = [], []
    for name, known in json.loads((reference / "xg/xg.json").read_text("utf-8")).items():
        match = read_match((reference / "xg" / name).read_bytes())
        counted = Counter()
        for entry in (entry for log in match.games for entry in log.entries):
            if isinstance(entry.action, Action):
                task = judge_action(entry.before, entry.action, LEVELS["world-class"])
                judged = engine.think(match.settings.variant, task)
                counted[entry.player] += bool(judged and judged.counts)
        ours += [counted[0], counted[1]]
        theirs += [known["xg"][player]["decisions"] for player in match.players]
    assert ours == pytest.approx(theirs, rel=0.08)
    assert sum(ours) == pytest.approx(sum(theirs), rel=0.01)


@pytest.mark.parametrize(
    ("no_double", "taken", "offer", "made", "counts"),
    [
        (0.5, 0.4, "", "roll", True),
        (0.5, 0.25, "", "roll", False),
        (0.5, 0.25, "", "double", True),
        (1.25, 2, "", "roll", False),
        (0.32, 0.3205, "", "double", False),
        (-0.95, -1.05, "", "roll", False),
        (0.9, 1.0005, ":offer=double", "pass", False),
        (0.1, -0.2, ":offer=double", "take", True),
    ],
)
def test_which_cube_actions_are_decisions(no_double, taken, offer, made, counts):
    game, chances = parse_position(START + offer), Chances(0.4, 0.3, 0, 0.3, 0, 0)
    action = CubeAction(chances, no_double, taken, taken > no_double, taken <= 1, False, 0)
    assert judge_among(game, cube_advice(game, action), made).counts == counts


def test_an_ending_from_the_table_is_marked_exact(ask, judged):
    assert all(option.exact for option in ask(LAST_ROLL.format("2x2")).options)
    found = judged("standard:6,4,2,1:5,3,2:21", "6/3")
    assert found.made
    assert all(option.exact for option in found.advice.options)
    assert not any(option.exact for option in ask(f"{START}:31").options)
