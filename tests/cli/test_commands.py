import json
import socket
import subprocess
import sys

import pytest

from bgcore.cli.main import main

BGCORE = [sys.executable, "-m", "bgcore"]
START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"


def test_moves_lists_each_result(capsys):
    assert main(["moves", "--json", "standard:13,1x14:15,6x14:32:cube=2"]) == 0
    assert json.loads(capsys.readouterr().out)["plays"] == [
        {"notation": "13/10*/8", "position": "standard:8,1x14:bar,6x14"},
        {"notation": "13/8", "position": "standard:8,1x14:15,6x14"},
    ]


@pytest.mark.parametrize("command", ["moves", "hint"])
def test_each_line_is_answered_before_the_next_is_read(command):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*BGCORE, command, "--json"], text=True, **pipes) as process:

        def ask(line):
            print(line, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        assert "16 checkers" in ask("standard:6x16:1:21")["error"]
        assert ask("standard:bar:6x2,5x2:65") == {"plays": []}
        assert len(ask(f"{START}:65")["plays"]) == 7
    assert process.returncode == 1


def test_hint_judges_the_cube_without_dice(capsys):
    assert main(["hint", "--level", "expert", "standard:5,2:1"]) == 0
    assert capsys.readouterr().out.startswith("Double, take\n")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["moves", START], "no dice"),
        (["moves", ""], "not a position"),
        (["hint", "standard::6x5"], "game is over"),
        (["hint", "standard:24:1"], "Both sides"),
        (
            ["hint", "--weights", __file__, START],
            "test_commands.py: The engine's weights are damaged",
        ),
        (["serve", "--port", "99999", "--no-browser"], "port"),
        (["site", __file__], "File exists"),
    ],
)
def test_a_failure_names_its_cause(capsys, words, cause):
    assert main(words) == 1
    assert cause in capsys.readouterr().err


def test_a_port_in_use_is_explained(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["--port", str(taken.getsockname()[1]), "--no-browser"]) == 1
    assert "Try another --port" in capsys.readouterr().err


def test_site_keeps_what_else_is_in_the_folder(tmp_path):
    (tmp_path / "CNAME").write_text("example.org")
    assert main(["site", str(tmp_path)]) == 0
    assert {"CNAME", "index.html", ".nojekyll", "licences.txt"} <= {
        p.name for p in tmp_path.iterdir()
    }


def test_an_xgid_needs_no_label(capsys):
    assert main(["moves", "-b----E-C---eE---c-e----B-:0:0:1:65:0:0:0:0:10"]) == 0
    assert "24/13" in capsys.readouterr().out
