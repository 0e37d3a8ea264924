import json
from dataclasses import replace
from pathlib import Path

import pytest

from bgcore.analysis.advice import advise
from bgcore.analysis.judging.candidates import deepened, rolled_advice, rolled_judgement
from bgcore.analysis.judging.judgement import judge_action
from bgcore.analysis.rollouts.rollout import (
    is_settled,
    outcome,
    roll_contenders,
    roll_on,
    start_rollout,
    with_choices,
)
from bgcore.analysis.rollouts.stored import read_rollout, rollout_document, rollout_key
from bgcore.cli.main import main
from bgcore.engine.levels import LEVELS
from bgcore.errors import BackgammonError
from bgcore.formats import parse_action, parse_position

RACE = "standard:9x3,6x5,4x4:10x3,6x4,3x5"
ENDING = "standard:6,5,4,2,1:5,4,3,2x2:21:cube=off"
SAMPLE = Path(__file__).parents[1] / "samples" / "rollout-1.json"
LEVEL = LEVELS["world-class"]


@pytest.fixture
def think(engine):
    return lambda task: engine.think(parse_position(RACE).settings.variant, task)


def settled(think, rollout, most=2000):
    while not is_settled(rollout, most):
        rollout = think(roll_contenders(rollout, most))
    return rollout


@pytest.mark.parametrize(("text", "actions"), [(RACE, []), (f"{RACE}:31", ["9/5", "9/6 9/8"])])
def test_a_kept_rollout_goes_on_as_if_it_had_never_stopped(think, text, actions):
    start = start_rollout(parse_position(text), actions)
    stored = json.dumps(rollout_document(think(roll_on(start, 7))))
    extended = think(roll_on(read_rollout(json.loads(stored)), 13))
    for kept, whole in zip(extended.estimates, think(roll_on(start, 20)).estimates, strict=True):
        assert (kept.label, kept.trials) == (whole.label, 20)
        assert (kept.equity, kept.interval) == pytest.approx(
            (whole.equity, whole.interval), abs=1e-6
        )


def test_the_first_format_still_opens():
    rollout = read_rollout(json.loads(SAMPLE.read_text()))
    assert [(each.label, each.trials) for each in rollout.estimates] == [("9/5", 8), ("9/8 9/6", 8)]
    assert rollout_document(rollout) == json.loads(SAMPLE.read_text())


@pytest.mark.parametrize(
    "damage",
    [
        {"rollout": 2},
        {"position": RACE + ":66"},
        {"lines": []},
        {"lines": [["move 9/5", -1, 0, 0, [0] * 6]]},
        {"lines": [["move 9/5", 1, float("nan"), 0, [0] * 6]]},
        {"lines": [["move 9/5", 1, 0, 0, [0] * 6]] * 2},
    ],
)
def test_a_damaged_rollout_is_refused(damage):
    with pytest.raises(BackgammonError):
        read_rollout(json.loads(SAMPLE.read_text()) | damage)


def test_a_double_and_its_answer_share_a_rollout_whoever_is_on_turn(think):
    game, offered = parse_position(RACE), replace(parse_position(f"{RACE}:offer=double"), turn=1)
    assert rollout_key(game) == rollout_key(offered)
    rollout = think(roll_on(start_rollout(game, []), 4))
    shared = think(roll_on(read_rollout(rollout_document(rollout), offered), 4))
    expected = [each.equity for each in think(roll_on(rollout, 4)).estimates]
    assert [each.equity for each in shared.estimates] == pytest.approx(expected, abs=1e-6)
    with pytest.raises(BackgammonError):
        read_rollout(rollout_document(rollout), parse_position(f"{RACE}:length=3"))


def test_a_clear_choice_stops_early(think):
    rollout = settled(think, start_rollout(parse_position(ENDING), ["2/off 1/off", "6/3"]))
    assert (outcome(rollout), rollout.trials) == ("clear", 72)


def test_a_beaten_play_drops_out_and_a_tie_ends_as_too_close(think):
    game = parse_position("standard:6x2,5x2,4,2,1:6x2,5x2,3:21:cube=off")
    rollout = settled(think, start_rollout(game, ["6/3", "6/4 5/4", "2/off 1/off"]))
    assert outcome(rollout) == "clear"
    tie = settled(think, start_rollout(parse_position("standard:6x3:1:21"), ["6/3", "6/4 6/5"]))
    assert outcome(tie) == "close"
    late = with_choices(think(roll_on(start_rollout(game, ["2/off 1/off"]), 200)), ["6/3"])
    assert [line.trials for line in settled(think, late).lines] == [200, 72]


def test_a_rollout_that_stays_open_ends_at_its_limit(think):
    rollout = settled(think, start_rollout(parse_position(RACE), []), most=20)
    assert (outcome(rollout), rollout.trials) == ("open", 20)


def test_a_rollout_replaces_the_verdict_once_it_covers_the_play_made(think):
    game = parse_position(ENDING)
    advice = think(advise(game, LEVEL))
    best, made = advice.options[0].action, "move 6/5 5/3"
    partial = think(roll_on(start_rollout(game, [best, "5/2"]), 8))
    assert rolled_judgement(game, advice, made, partial) is None
    rollout = think(roll_on(with_choices(partial, [made]), 8))
    judged = rolled_judgement(game, advice, made, rollout)
    first, _second, third = rollout.estimates
    assert judged.loss == pytest.approx(first.equity - third.equity)
    assert (judged.trials, judged.advice.options[judged.made].label) == (16, "6/3")
    assert len(rolled_advice(game, advice, rollout).options) == len(advice.options)


def test_a_rolled_out_double_judges_its_answer(think):
    game = parse_position("standard:5,2:1:offer=double")
    rollout = think(roll_on(start_rollout(game, []), 4))
    judged = rolled_judgement(game, think(advise(game, LEVEL)), "pass", rollout)
    assert judged.advice.verdict == "double-take"
    assert judged.loss == pytest.approx(1 - 4 / 36, abs=1e-3)


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5:31", "move 6/5 6/3"),
        ("standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5", "double"),
    ],
)
def test_a_choice_that_is_asked_about_costs_what_a_review_says(think, text, action):
    game = parse_position(text)
    advice = think(deepened(game, think(advise(game, LEVEL)), [action], LEVEL))
    judged = think(judge_action(game, parse_action(action), LEVEL))
    made = judged.advice.options[judged.made]
    assert made in advice.options[:2]
    assert advice.options[0].equity - made.equity == pytest.approx(judged.loss)


def answer(capsys, *words):
    assert main(["rollout", *words, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("flags", [["--trials", "30"], ["--until-clear"]])
def test_the_command_answers_alike_on_any_number_of_cores(kernel, capsys, flags):
    one, three = (answer(capsys, f"{RACE}:31", *flags, "--jobs", jobs) for jobs in "13")
    assert one == three


def test_the_command_keeps_and_extends_a_rollout(kernel, capsys, tmp_path):
    file = str(tmp_path / "kept.json")
    answer(capsys, RACE, "--trials", "5", "--keep", file)
    extended = answer(capsys, RACE, "--trials", "6", "--keep", file)
    assert extended == answer(capsys, RACE, "--trials", "11")
    assert main(["rollout", ENDING, "--keep", file]) == 1
    assert "another position" in capsys.readouterr().err
