"""GNU Backgammon reads our files, and we read what it writes of them."""

import os
import subprocess

import pytest

from bgcore.formats.files import read_match, write_match
from bgcore.rules import Settings
from bgcore.rules.game import Ending
from bgcore.rules.scoring import level_lost
from tests.formats.matches import boards, results
from tests.games import random_match
from tools.benchmarks.referee import GNUBG

SETTINGS = [
    Settings(length=5),
    Settings(beavers=True),
    Settings(length=3, crawford=False),
    Settings(jacoby=True, beavers=True),
    Settings(length=7),
    Settings(length=3, cube=False),
    Settings(length=1),
]
QUIET = ["confirm new", "confirm save", "display", "automatic game", "automatic roll"]

pytestmark = pytest.mark.skipif(GNUBG is None, reason="GNU Backgammon is not installed")


def run_gnubg(commands, folder):
    lines = [f"set {name} off" for name in QUIET] + ["set player 0 human", *commands, ""]
    subprocess.run(
        [GNUBG, "--tty", "--quiet", "--no-rc"],
        input="\n".join(lines).encode(),
        cwd=folder,
        env=os.environ | {"HOME": str(folder), "LC_ALL": "C.UTF-8"},
        capture_output=True,
        check=True,
        timeout=300,
    )


def has_a_gammon_that_jacoby_spares(match):
    """GNU Backgammon's .mat export pays such a gammon in full, against its own score lines."""
    games = [log.game for log in match.games if log.game.position.finished]
    return any(level_lost(game.side(1 - game.result.winner)) > game.result.level for game in games)


@pytest.mark.parametrize("count", [len(SETTINGS), pytest.param(100, marks=pytest.mark.full)])
@pytest.mark.parametrize(("kind", "command"), [("mat", "import mat"), ("sgf", "load match")])
def test_both_programs_see_the_same_games_and_scores(tmp_path, count, kind, command):
    matches = [random_match(SETTINGS[seed % len(SETTINGS)], seed, games=6) for seed in range(count)]
    commands = []
    for seed, match in enumerate(matches):
        (tmp_path / f"ours-{seed}.{kind}").write_text(write_match(match, kind).text)
        # Its .mat import does not obey the Jacoby header.
        commands += [f"set jacoby {'on' if match.settings.jacoby else 'off'}"]
        commands += [f"{command} ours-{seed}.{kind}", f"save match {seed}.sgf"]
        commands += [f"export match mat {seed}.mat"]
    run_gnubg(commands, tmp_path)
    for seed, match in enumerate(matches):
        saved, exported = (
            read_match((tmp_path / f"{seed}.{suffix}").read_bytes()) for suffix in ("sgf", "mat")
        )
        assert results(saved) == results(match), seed
        assert results(exported) == results(match) or has_a_gammon_that_jacoby_spares(match), seed
        for theirs in (saved, exported):
            for log, ours, read in zip(match.games, boards(match), boards(theirs), strict=True):
                # Where a roll before a resignation leaves no choice, it makes the play itself.
                unplayed = log.entries[-1].before.dice and log.game.result.ending is Ending.RESIGNED
                assert read == ours or (unplayed and read[:-1] == ours), seed
