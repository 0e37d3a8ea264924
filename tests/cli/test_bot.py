"""`bgcore bot`, asked over a socket by the tests and by GNU Backgammon itself."""

import json
import socket
import threading
from contextlib import contextmanager

import pytest

from bgcore import Engine, position
from bgcore.cli import external
from bgcore.cli.commands.bot import Bot, Server
from bgcore.cli.main import _parser, main
from bgcore.formats import format_position, parse_action
from bgcore.rules import apply
from tools.benchmarks import gnubg_matches
from tools.benchmarks.referee import GNUBG

START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"
ENGINE = Engine("expert", jobs=1)
needs_gnubg = pytest.mark.skipif(GNUBG is None, reason="GNU Backgammon is not installed")


def line_of(text):
    return external.format_question(position(text))


@pytest.fixture(scope="module")
def address():
    with Server("127.0.0.1", 0, ENGINE) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server.server_address
        server.shutdown()


@contextmanager
def asking(address):
    with socket.create_connection(address, 60) as client, client.makefile("rb") as replies:

        def ask(data):
            client.sendall(data)
            return replies.readline().decode()

        yield ask


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (f"{START}:31", "8/5 6/5"),
        ("standard:bar:6x2,5x2:65", ""),
        (START, "roll"),
        ("standard:5,2:1", "double"),
        ("standard:5,2:1:cube=2:owner=opponent", "roll"),
        ("standard:5,2:1:length=3:score=0-2:crawford=game", "roll"),
        (f"{START}:length=3:score=1-2", "double"),
        ("standard:5,2:1:offer=double", "take"),
        ("standard:6x3:6x5:offer=double", "drop"),
        ("standard:6x5:6x2:offer=double", "take"),
        ("standard:6x5:6x2:offer=double:beavers=on", "beaver"),
        ("standard:6x5:6x2:cube=2:owner=opponent:offer=beaver:beavers=on", "drop"),
        ("acey-deucey:6x4:6x4:choose", "choose 6"),
    ],
)
def test_each_decision_gets_its_word(text, answer):
    assert Bot(ENGINE).answer(line_of(text)) == answer


@pytest.mark.parametrize("level", ["beginner", "expert"])
def test_its_play_is_the_first_of_hint(level, capsys):
    line = line_of(f"{START}:22:length=5:score=1-3")
    main(["hint", "--json", "--level", level, line])
    played = apply(position(line), parse_action(Bot(Engine(level, jobs=1)).answer(line)))
    hinted = json.loads(capsys.readouterr().out)["plays"][0]
    assert format_position(played.position.flipped()) == hinted["position"]


def test_after_its_own_beaver_it_answers_a_raccoon_as_the_favourite():
    bot, text = Bot(ENGINE), "standard:6x5:6x2:beavers=on"
    assert bot.answer(line_of(f"{text}:offer=double")) == "beaver"
    assert bot.answer(line_of(f"{text}:cube=4:owner=opponent:offer=beaver")) == "take"


def test_it_is_told_the_rules_that_a_line_does_not_hold():
    doubled = line_of("standard:6x5:6x2:offer=double:beavers=on")
    assert Bot(ENGINE, beavers=False).answer(doubled) == "take"
    too_good = line_of("standard:8x3,6x2,5x2,4x2,3x2,2x2,1x2:barx3,13x5,8x2,6x5")
    assert [Bot(ENGINE, jacoby).answer(too_good) for jacoby in (False, True)] == ["roll", "double"]


def test_a_bad_line_gets_one_error_and_the_next_is_answered(address):
    good = line_of(f"{START}:31").encode()
    with asking(address) as ask:
        for bad, cause in [
            (b"hello", "neither a FIBS board"),
            (b"", "neither a FIBS board"),
            (b"\xff\xfe\x1b", "neither a FIBS board"),
            (good[:70], "50 numbers"),
            (good.replace(b":5:0:3:", b":9:0:3:"), "19 checkers"),
            (b"standard::6x5", "over"),
            (b"board:" + b"1:" * 500_000, "at most 1000 bytes"),
        ]:
            error = ask(bad + b"\n")
            assert error.startswith("Error: ")
            assert cause in error
            assert ask(good + b"\r\n\0") == "8/5 6/5\n"


def test_a_client_that_stalls_or_leaves_holds_up_no_other(address):
    with socket.create_connection(address) as stalled:
        stalled.sendall(b"board:half")
        socket.create_connection(address).close()
        with asking(address) as ask:
            assert ask(f"{START}\n".encode()) == "roll\n"


def test_it_listens_on_the_loopback_address_and_names_a_port_in_use(address, capsys):
    assert _parser().parse_args(["bot", "--port", "1"]).host == "127.0.0.1"
    assert main(["bot", "--port", str(address[1])]) == 1
    assert f"Cannot listen on 127.0.0.1, port {address[1]}" in capsys.readouterr().err


@needs_gnubg
def test_gnubg_plays_a_match_against_it(address):
    played = gnubg_matches.play("{}:{}".format(*address), 1, [2], games=0)
    counts, faults = gnubg_matches.examine(*played, 1, "expert")
    assert faults == []
    assert counts["matches"] == 1
    assert counts["decisions of ours"]


@needs_gnubg
@pytest.mark.full
def test_gnubg_plays_the_command_from_both_seats_with_the_cube():
    counts, faults = gnubg_matches.run("expert", [3] * 4, games=6)
    assert faults == []
    for what in (
        "Crawford games",
        "resignations offered by gnubg",
        "beaver by gnubg",
        "beaver by us",
    ):
        assert counts[what], what
