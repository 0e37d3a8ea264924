import io

import pytest

from bgcore.cli.main import main
from bgcore.formats.files import read_match
from tests.formats.matches import CLUB, SAMPLES, START, results

SPELLINGS = {
    "text": f"{START}:31:length=7",
    "xgid": "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10",
    "gnuid": "4HPwATDgc/ABMA:cInlAAAAAAAE",
}
FILE = str(SAMPLES / "club.mat")


@pytest.mark.parametrize("source", [*SPELLINGS.values(), SPELLINGS["xgid"].removeprefix("XGID=")])
@pytest.mark.parametrize("kind", SPELLINGS)
def test_any_spelling_to_any_other(capsys, source, kind):
    assert main(["convert", "--to", kind, "--", source]) == 0
    assert capsys.readouterr() == (SPELLINGS[kind] + "\n", "")


@pytest.mark.parametrize("kind", ["mat", "sgf", "json"])
def test_a_file_to_any_other(capsys, kind):
    assert main(["convert", FILE, "--to", kind]) == 0
    assert results(read_match(capsys.readouterr().out)) == results(read_match(CLUB))


@pytest.mark.parametrize("kind", ["mat", "sgf", "json"])
def test_a_position_becomes_a_match_that_starts_there(capsys, monkeypatch, kind):
    position = "standard:bar,6x2:5x3:42:cube=2:owner=mover:length=5:score=1-3"
    assert main(["convert", position, "--to", kind]) == 0
    piped = io.BytesIO(capsys.readouterr().out.encode())
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(piped))
    assert main(["convert", "-", "--to", "text"]) == 0
    out, err = capsys.readouterr()
    assert out == position + "\n"
    assert "last position of the match" in err


def test_what_is_left_out_goes_to_standard_error(capsys):
    assert main(["convert", f"{START}:beavers=on", "--to", "gnuid"]) == 0
    assert capsys.readouterr().err == "bgcore: GNU ID does not hold the beaver rule.\n"


@pytest.mark.parametrize(
    ("source", "kind", "message"),
    [
        ("dutch:handx15:handx15", "xgid", "cannot hold the rule set Dutch"),
        ("acey-deucey:handx15:handx15", "mat", "cannot hold the rule set Acey-Deucey"),
        ("missing.mat", "sgf", "“missing.mat” is neither a file nor a position"),
        ("x" * 5000, "sgf", "neither a file nor a position"),
        ("standard:6x16:6", "xgid", "16 checkers"),
    ],
    ids=range(5),
)
def test_a_failure_names_its_cause(capsys, source, kind, message):
    assert main(["convert", source, "--to", kind]) == 1
    out, err = capsys.readouterr()
    assert not out
    assert message in err
