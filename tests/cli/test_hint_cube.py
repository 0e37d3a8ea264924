"""`bgcore hint` where the rules hold the cube back."""

import json

import pytest

from bgcore.cli.main import main


def hint(capsys, position):
    assert main(["hint", position, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_beaver_is_named_and_answered(capsys):
    def lines(*words):
        assert main(words) == 0
        return capsys.readouterr().out.splitlines()

    assert "Double/beaver -2.000" in lines("hint", "standard:6,6:1:beavers=on")[1]
    offered = "standard:6,6:1:beavers=on:cube=2:owner=opponent:offer=beaver"
    assert lines("hint", offered)[:2] == ["Pass the beaver", "Take -1.556  Pass -1.000"]
    assert "Pass" in lines("rollout", offered, "--trials", "4")


def test_no_beaver_lets_a_doubler_off_a_gammon(capsys):
    found = hint(capsys, "standard:13x15:1:beavers=on")
    assert (found["beaver"], found["take"], found["equities"]["take"]) == (False, True, -4)


def test_the_limit_stops_a_double_and_a_beaver(capsys):
    double, beaver = "standard:5,2:1:cube=2:owner=mover", "standard:6,6:1:beavers=on"
    assert [hint(capsys, f"{double}:cube_limit={n}")["double"] for n in (2, 4)] == [False, True]
    assert [hint(capsys, f"{beaver}:cube_limit={n}")["beaver"] for n in (2, 4)] == [False, True]


def test_a_cube_at_its_limit_is_worth_nothing_to_its_owner(capsys):
    race = "standard:6,5:6,5:cube=2:owner=opponent"
    dead, live, cubeless = (
        hint(capsys, text)["equities"]["no_double"]
        for text in (f"{race}:cube_limit=2", race, "standard:6,5:6,5:cube=off")
    )
    assert live < dead == pytest.approx(cubeless, abs=1e-3)


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ("acey-deucey:1:handx15", "This game is played without the cube."),
        ("standard:1:13x15:cube=2:owner=mover:cube_limit=2", "The cube may not go past 2."),
    ],
)
def test_no_advice_on_a_double_that_cannot_be_made(capsys, position, reason):
    assert not hint(capsys, position)["too_good"]
    assert main(["hint", position]) == 0
    output = capsys.readouterr().out
    assert output.startswith(f"{reason}\nEquity +")
    assert "pass" not in output
