import json

import pytest

from bgcore.analysis.dice_check import altered_game
from bgcore.cli.main import main
from bgcore.formats import read_record, write_record
from bgcore.rules import Settings
from tests.friend.pair import played


@pytest.fixture(scope="module")
def text():
    return write_record(played(Settings(length=4, cube=False))[0].match)


@pytest.fixture
def record(text):
    return json.loads(text)


@pytest.fixture
def verify(tmp_path, capsys):
    def run(record):
        (tmp_path / "match.json").write_text(json.dumps(record))
        return main(["verify", str(tmp_path / "match.json")]), "".join(capsys.readouterr())

    return run


def test_an_honest_match(record, verify):
    status, printed = verify(record)
    assert status == 0
    assert printed.count("rolls follow from the shared values") == len(record["games"]) > 1
    assert len({line.split()[-1] for line in printed.splitlines()}) == 1


def test_an_altered_roll(record, verify):
    actions = record["games"][-1]["actions"]
    last = max(index for index, action in enumerate(actions) if action.startswith("roll"))
    actions[last:] = ["roll 2 2" if actions[last] == "roll 6 6" else "roll 6 6"]
    status, printed = verify(record)
    assert (status, printed.count(", but the shared values give")) == (1, 1)
    assert altered_game(read_record(json.dumps(record))) == len(record["games"]) - 1


def test_a_game_from_other_chains(record, verify):
    other = json.loads(write_record(played(Settings(length=4, cube=False), 1)[0].match))
    record["games"][1:] = other["games"][:1]
    status, printed = verify(record)
    assert (status, "values of game 2 are not those" in printed) == (1, True)
    assert altered_game(read_record(json.dumps(record))) == 1


@pytest.mark.parametrize("change", [{"last": 10**12}, {"first": -1}, {"values": ["x", "é"]}])
def test_values_that_cannot_be(record, verify, change):
    record["games"][0]["shared_dice"] |= change
    status, printed = verify(record)
    assert (status, "values of game 1 are not those" in printed) == (1, True)
