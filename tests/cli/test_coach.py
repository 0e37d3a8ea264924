import csv
import io
import json

import pytest

from bgcore.analysis.dice_check import commitment
from bgcore.cli.main import main
from bgcore.formats import write_record
from tests.analysis.seeded import seeded_match
from tests.formats.matches import RECORD, SAMPLES

CLUB = str(SAMPLES / "club.mat")
RACE = "standard:6,4,2,1:5,3,2"

pytestmark = pytest.mark.usefixtures("kernel")


def answer(capsys, *words):
    assert main([*words, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_review_in_json(capsys):
    report = answer(capsys, "review", CLUB)
    assert [player["name"] for player in report["players"]] == ["Weiß", "Black Knight"]
    for number, player in enumerate(report["players"]):
        own = [each for each in report["decisions"] if each["player"] == number]
        lost = sum(each["loss"] for each in own)
        assert player["error_total"] == pytest.approx(lost, abs=0.002)
        counted = sum(each["counts"] for each in own)
        assert player["pr"] == pytest.approx(500 * lost / counted, abs=0.2)
        assert player["luck"]


def test_review_marks_an_illegal_play_and_no_name_steers_the_terminal(tmp_path, capsys):
    file = tmp_path / "record.json"
    file.write_text(RECORD.replace('"Black"', '"\\u001b[2J"'), encoding="utf-8")
    assert main(["review", str(file), "--level", "expert"]) == 0
    out = capsys.readouterr().out
    assert "Game 2, move 1,  [2J: This play is illegal, so it is not judged.\n" in out
    assert "Weiß: PR " in out


def test_review_of_a_match_without_games(tmp_path, capsys):
    file = tmp_path / "record.json"
    file.write_text('{"format": 1, "variant": "dutch", "length": 3, "games": []}')
    assert main(["review", str(file)]) == 0
    assert capsys.readouterr().out.startswith("White: PR - (checkers -, cube -)")


@pytest.mark.full
def test_review_of_other_programs_files(reference, capsys):
    known = json.loads((reference / "matches.json").read_text("utf-8"))
    faulty = [name for name, facts in known.items() if "first_illegal" in json.dumps(facts)]
    assert faulty
    for name in sorted(faulty, key=lambda name: (reference / "matches" / name).stat().st_size)[:6]:
        report = answer(capsys, "review", str(reference / "matches" / name), "--level", "expert")
        assert report["skipped"]
        assert report["decisions"]


def test_rollout_of_plays_and_of_the_cube(capsys):
    report = answer(capsys, "rollout", f"{RACE}:21", "6/3", "2/off 1/off", "--trials", "10")
    assert report["trials"] == 10
    assert [each["label"] for each in report["estimates"]] == ["2/off 1/off", "6/3"]
    assert len(answer(capsys, "rollout", f"{RACE}:21", "--trials", "2")["estimates"]) == 3
    labels = [each["label"] for each in answer(capsys, "rollout", RACE)["estimates"]]
    assert labels == ["No double", "Double/take"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["rollout", f"{RACE}:21", "6/1"], "do not move a checker by 5"),
        (["rollout", RACE, "6/3"], "no dice"),
        (["rollout", RACE, "--trials", "0"], "“trials” must be a whole number from 1 to"),
        (
            ["rollout", RACE, "--play-plies", "3"],
            "“--play-plies” must be a whole number",
        ),
        (["rollout", RACE, "--seed", "-1"], "“--seed” must be"),
        (["rollout", "standard::6"], "is over"),
        (["rollout", "nonsense"], "not a position"),
        (["review", "missing.mat"], "No such file"),
        (["review", CLUB, "--weights", CLUB], "weights are damaged"),
        (["verify", CLUB], "No roll could be checked"),
    ],
)
def test_a_failure_names_its_cause(capsys, words, message):
    assert main(words) == 1
    assert message in capsys.readouterr().err


def test_verify(tmp_path, capsys):
    file = tmp_path / "record.json"
    file.write_text(write_record(seeded_match("s").next_game()))
    assert main(["verify", str(file)]) == 0
    assert capsys.readouterr().out.splitlines() == [
        f"Game 1: 8 of 8 rolls follow from the seed with hash {commitment('s')}",
        "Game 2: no seed, so its rolls cannot be checked",
    ]
    file.write_text(write_record(seeded_match("s", typed=[(6, 6)])))
    assert main(["verify", str(file)]) == 1
    assert "Roll 0 is 6-6, but the seed gives" in capsys.readouterr().out


def test_review_of_many_files_goes_on_past_a_bad_one(tmp_path, capsys):
    (other := tmp_path / "other.json").write_text(RECORD.replace('"Black"', '"=1+1"'), "utf-8")
    words = ["review", CLUB, "missing.mat", str(tmp_path), "--level", "advanced"]
    assert main([*words, "--json"]) == 1
    out, err = capsys.readouterr()
    reports = list(map(json.loads, out.splitlines()))
    assert [report["file"] for report in reports] == [CLUB, str(other)]
    assert "missing.mat: No such file" in err
    assert main([*words, "--csv"]) == 1
    rows = list(csv.DictReader(io.StringIO(capsys.readouterr().out)))
    assert [(row["file"], row["position"], row["made"], float(row["loss"])) for row in rows] == [
        (report["file"], each["position"], each["made"], each["loss"])
        for report in reports
        for each in report["decisions"]
    ]
    assert {row["name"] for row in rows if row["match"] == "2"} == {"Weiß", "'=1+1"}


def test_one_trial_is_not_called_trials(tmp_path, capsys):
    words = ["rollout", f"{RACE}:21", "--trials", "1", "--keep", str(tmp_path / "kept.json")]
    assert main([*words[:2], "6/3", *words[2:]]) == main([*words[:2], "4/1", *words[2:]]) == 0
    assert ", 1 trial\n" in capsys.readouterr().out
