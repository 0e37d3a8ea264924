"""`bgcore duel`. Most games are of Hypergammon, which is short."""

import json
import socket
import threading

import pytest

from bgcore import Engine, position
from bgcore.cli.commands.bot import Server
from bgcore.cli.duels.duplicate import Duel, Mean, luck_in, play_pair
from bgcore.cli.duels.players import player_maker
from bgcore.cli.main import main
from bgcore.errors import BackgammonError
from bgcore.rules import VARIANTS, Roll, Settings, Take
from bgcore.rules.dice import ROLLS, ways
from bgcore.rules.match import GameLog
from tools.benchmarks.gnubg_duel import gnubg_listening
from tools.benchmarks.referee import GNUBG

SHORT = ["--variant", "hypergammon", "--games", "4"]
ROLLED = "standard:13,6:13,6:31"
BOTS = """
import os, random, sys
from bgcore.rules import Move, Phase, plays

def anything(game):
    print("thinking")
    if game.dice:
        return Move.of(random.choice(plays(game.position, game.dice)).steps)
    return "take" if game.phase is Phase.DOUBLED else None

def raises(game):
    return 1 / 0

def exits(game):
    sys.exit()

def dies(game):
    os._exit(3)

def hangs(game):
    while True:
        pass

def cheats(game):
    return "24/1"
"""


@pytest.fixture(autouse=True)
def folder_with_bots(tmp_path, monkeypatch):
    (tmp_path / "bots.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)


def duel(capfd, *words):
    assert main(["duel", "--json", *SHORT, *words]) == 0
    return json.loads(capfd.readouterr().out)


def pair(first, second, variant="hypergammon"):
    return play_pair(Duel((first, second), Settings(VARIANTS[variant]), 0, 60), 0)


def test_a_level_beats_random_play_alike_on_any_number_of_cores(capfd):
    report = duel(capfd, "expert", "bots:anything", "--jobs", "1")
    assert report == duel(capfd, "expert", "bots:anything", "--jobs", "2")
    assert report["games"] == 4
    assert report["points_per_game"] > 0
    assert report["interval"] > 0


def test_equal_players_come_out_even_and_swapped_ones_opposite():
    assert pair("expert", "expert") == (0, 0, 1)
    points, luck, wins = pair("expert", "beginner")
    assert luck
    assert pair("beginner", "expert") == (-points, -luck, 2 - wins)


@pytest.mark.full
@pytest.mark.parametrize("variant", VARIANTS)
def test_the_better_level_gains_in_every_rule_set(variant):
    points, luck, _wins = pair("expert", "beginner", variant)
    assert points - luck > 0


@pytest.mark.parametrize(
    "text",
    [
        "standard:24x2,13x5,8x3,6x5:24,20,13x4,9,8x3,6x5",
        "dutch:handx12,bar,22,21:19x4,6x11,hits:cube=2:owner=mover",
        "acey-deucey:handx9,20x2,13x4:handx13,22,18",
    ],
)
def test_luck_favours_nobody(text):
    start = GameLog(position(text))
    lucks = {dice: luck_in(start.apply(Roll(dice))) for dice in ROLLS}
    assert max(lucks.values()) > 0.05
    assert sum(ways(dice) * luck for dice, luck in lucks.items()) / 36 == pytest.approx(0, abs=1e-4)


def test_luck_is_in_points_and_for_player_0():
    # Only 2-1 fails to bear off, in 2 of 36 throws, and then the game is lost.
    text = "standard:4:1:cube=4:owner=opponent"
    assert luck_in(GameLog(position(text)).apply(Roll((2, 1)))) == pytest.approx(-4 * 2 * 34 / 36)


def test_the_interval_allows_for_a_small_sample():
    assert Mean.of([1, 2, 3, 4, 5]) == (3, pytest.approx(2.776 * 0.5**0.5, rel=0.02))
    assert Mean.of([1]) == (1, None)


def test_an_illegal_answer_ends_the_duel_with_its_position(capfd):
    assert main(["duel", "bots:cheats", "expert", "--jobs", "1", *SHORT]) == 1
    printed = capfd.readouterr()
    assert printed.err.startswith("bgcore: bots:cheats answered “24/1” in hypergammon:")
    assert printed.out == ""


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("raises", r"It raised ZeroDivisionError: division by zero \(.*bots.py, line 12\)"),
        pytest.param("exits", "It raised SystemExit", marks=pytest.mark.full),
        pytest.param("dies", "A worker process ended .* status 3", marks=pytest.mark.full),
    ],
)
def test_a_function_that_fails_is_named_with_its_position(name, cause):
    player = player_maker(f"bots:{name}", 0, 60)()
    with pytest.raises(BackgammonError, match=f"bots:{name} gave no answer in {ROLLED}. {cause}"):
        player(position(ROLLED))


def test_a_function_that_hangs_is_stopped_but_not_while_it_loads():
    player = player_maker("bots:hangs", 0, 0.05)()
    with pytest.raises(BackgammonError, match=f"in {ROLLED}. It took more than 0.05 s;"):
        player(position(ROLLED))


def test_a_missing_function_is_named():
    with pytest.raises(BackgammonError, match=r"bots:absent cannot be loaded.*no attribute"):
        player_maker("bots:absent", 0, 60)()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["expert", "export"], "“export” is no player"),
        (["expert", "external:1234"], "is no player"),
        (["expert", "external:127.0.0.1:99999"], "is no player"),
        (["expert", "expert", "--games", "0"], "--games must be"),
        (["expert", "expert", "--timeout", "nan"], "--timeout must be"),
    ],
)
def test_bad_arguments_are_named(words, cause, capsys):
    assert main(["duel", *words]) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("variant", ["hypergammon", pytest.param("dutch", marks=pytest.mark.full)])
def test_a_level_plays_alike_over_a_socket(variant, capfd):
    with Server("127.0.0.1", 0, Engine("expert", jobs=1)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        name = "external:{}:{}".format(*server.server_address)
        report = duel(capfd, "expert", name, "--variant", variant)
        server.shutdown()
    assert (report["points_per_game"], report["interval"], report["wins"]) == (0, 0, 2)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [(None, "It took more than"), (b"", "It closed the connection"), (b"x" * 2000, "A line has")],
)
def test_an_external_player_that_fails_is_named_with_its_position(reply, cause):
    with socket.create_server(("127.0.0.1", 0)) as server:
        name = "external:{}:{}".format(*server.getsockname())
        player = player_maker(name, 0, 0.2 if reply is None else 60)()
        with server.accept()[0] as other_end:
            if reply is not None:
                other_end.sendall(reply)
                other_end.shutdown(socket.SHUT_WR)
            with pytest.raises(BackgammonError, match=f"gave no answer in {ROLLED}. {cause}"):
                player(position(ROLLED))


def test_an_external_players_beaver_is_a_take():
    with socket.create_server(("127.0.0.1", 0)) as server:
        player = player_maker("external:{}:{}".format(*server.getsockname()), 0, 60)()
        with server.accept()[0] as other_end:
            other_end.sendall(b"beaver\n")
            assert player(position("standard:6x5:6x2:offer=double")) == Take()


@pytest.mark.full
@pytest.mark.skipif(GNUBG is None, reason="GNU Backgammon is not installed")
def test_gnubg_beats_a_beginner(capfd):
    with gnubg_listening(plies=0) as port:
        report = duel(capfd, f"external:127.0.0.1:{port}", "beginner", "--variant", "standard")
    assert report["points_per_game"] > 0
