import json
from dataclasses import replace
from pathlib import Path

import pytest

from bgcore.analysis.advice import advise
from bgcore.analysis.judging.candidates import deepened, rolled_advice, rolled_judgement
from bgcore.analysis.judging.judgement import judge_action
from bgcore.analysis.rollouts.quote import quote
from bgcore.analysis.rollouts.rollout import (
    is_settled,
    leading,
    outcome,
    roll_contenders,
    roll_on,
    start_rollout,
    with_choices,
)
from bgcore.analysis.rollouts.stored import (
    merged,
    read_rollout,
    read_rollouts,
    rollout_document,
    rollout_key,
)
from bgcore.cli.main import main
from bgcore.engine.levels import LEVELS
from bgcore.engine.trials import TrialSettings
from bgcore.engine.wasm_kernel import WEIGHTS
from bgcore.errors import BackgammonError
from bgcore.formats import parse_action, parse_position

RACE = "standard:9x3,6x5,4x4:10x3,6x4,3x5"
ENDING = "standard:6,5,4,2,1:5,4,3,2x2:21:cube=off"
SAMPLE = Path(__file__).parents[1] / "samples" / "rollout-1.json"
SECOND_SAMPLE = SAMPLE.with_name("rollout-2.json")
SEARCHED = "--play-plies 2 --cube-plies 2 --cut-off 6 --seed 7"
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
    assert (rollout.settings, rollout.engine) == (TrialSettings(0, 1, 0, 0), "")
    assert rollout_document(rollout)["runs"][0]["lines"] == json.loads(SAMPLE.read_text())["lines"]


def test_the_second_format_opens():
    stored = json.loads(SECOND_SAMPLE.read_text())
    rollouts = read_rollouts(stored)
    assert [(each.engine, each.settings, each.trials) for each in rollouts] == [
        ("", (0, 1, 0, 0), 8),
        ("92ef2752-4", (2, 2, 6, 7), 12),
    ]
    assert merged(*map(rollout_document, rollouts)) == stored


def test_only_like_trials_are_added_up(think):
    def document(trials, engine="a", actions=("9/5",), **settings):
        game = parse_position(f"{RACE}:31")
        start = start_rollout(game, actions, TrialSettings(**{"cut_off": 2} | settings), engine)
        return rollout_document(think(roll_on(start, trials)))

    assert merged(document(2), document(3)) == document(3)
    (both,) = read_rollouts(merged(document(2), document(3, actions=["9/6 9/8"])))
    assert sorted(line.trials for line in both.lines) == [2, 3]
    for other in ({"engine": "b"}, *({name: 1} for name in ("play_plies", "cut_off", "seed"))):
        unlike = read_rollouts(merged(document(2), document(3, **other)))
        assert sorted(each.trials for each in unlike) == [2, 3]


def test_the_most_trusted_rollout_is_finished_played_out_deep_and_recent():
    def rollout(trials, engine=None, **settings):
        start = start_rollout(parse_position(RACE), [], TrialSettings(**settings), engine)
        return replace(start, lines=tuple(line._replace(trials=trials) for line in start.lines))

    rising = [
        rollout(9, play_plies=2),
        rollout(2000, play_plies=2, cut_off=4),
        rollout(2000, "earlier"),
        rollout(1296),
        rollout(1500, seed=1),
        rollout(1296, "earlier", play_plies=1),
    ]
    for count in range(1, len(rising) + 1):
        assert leading(rising[:count]) is rising[count - 1]


@pytest.mark.parametrize(
    "damage",
    [
        {"rollout": 3},
        {"rollout": 2},
        {"rollout": 2, "runs": []},
        {"rollout": 2, "runs": [json.loads(SECOND_SAMPLE.read_text())["runs"][0] | {"seed": -1}]},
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


@pytest.mark.parametrize("flags", ["--trials 90 --until-clear", f"--trials 5 {SEARCHED}"])
def test_the_command_answers_alike_on_any_number_of_cores(capsys, monkeypatch, flags):
    monkeypatch.setattr("bgcore.api.runner._WORTH_SHARING", 0)
    one, two = (answer(capsys, f"{RACE}:31", *flags.split(), "--jobs", jobs) for jobs in "12")
    assert one == two


def test_the_command_keeps_and_extends_a_rollout(kernel, capsys, tmp_path):
    file = str(tmp_path / "kept.json")
    answer(capsys, RACE, "--trials", "5", "--keep", file)
    extended = answer(capsys, RACE, "--trials", "6", "--keep", file)
    assert extended == answer(capsys, RACE, "--trials", "11")
    assert main(["rollout", ENDING, "--keep", file]) == 1
    assert "another position" in capsys.readouterr().err


def test_the_command_extends_an_earlier_release_s_rollout_by_playing_it_again(capsys, tmp_path):
    file, position = tmp_path / "kept.json", f"{RACE}:31"
    file.write_text(SAMPLE.read_text())
    extended = answer(capsys, position, "--trials", "4", "--keep", str(file))
    assert extended == answer(capsys, position, "9/6 6/5", "9/6 9/8", "--trials", "12")
    for flags in (["--seed", "1"], ["--seed", "1", "--weights", str(WEIGHTS / "dutch.bin")]):
        assert main(["rollout", position, "--trials", "1", "--keep", str(file), *flags]) == 0
    assert "Another engine played the kept trials" in capsys.readouterr().err
    earlier, *later = read_rollouts(json.loads(file.read_text()))
    assert earlier == read_rollout(json.loads(SAMPLE.read_text()))
    assert sorted((each.settings.seed, each.trials) for each in later) == [(0, 12), (1, 1), (1, 2)]


@pytest.mark.parametrize(
    ("position", "last_line"), [(f"{RACE}:length=5", "XGID="), (f"{RACE}:31:cube=off", RACE)]
)
def test_a_quoted_rollout_names_its_settings_and_its_position(capsys, position, last_line):
    assert main(["rollout", position, "--trials", "2", *SEARCHED.split()]) == 0
    text = capsys.readouterr().out
    assert "2-ply plays, 2-ply cube, cut off after 6 turns, seed 7\n" in text
    assert text.splitlines()[-1].startswith(last_line)
    assert parse_position(text) == parse_position(position)


def test_a_quoted_cube_rollout_has_the_beaver_and_the_verdict(think):
    game = parse_position("standard:6x2:1:beavers=on")
    lines = quote(think(roll_on(start_rollout(game, []), 4))).splitlines()
    # Four rolls in 36 win, and the doubler would rather pass a beaver than take it.
    assert [line.split("±")[0].split() for line in lines[:4]] == [
        ["No", "double", "-0.778"],
        ["Double/take", "-1.556"],
        ["Double/beaver", "-2.000"],
        ["Double/pass", "+1.000"],
    ]
    assert lines[4] == "No double, beaver"
