"""Compares `bgcore review` with GNU Backgammon's 2-ply analysis: error totals and time.

python -m tools.benchmarks.review FOLDER [--matches 10]

Takes the shortest sound matches in the folder. Each program runs as a fresh process on one core,
and its processor time is compared, since that holds up on a busy machine. Needs a Unix.
"""

import argparse
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from bgcore.errors import BackgammonError
from bgcore.formats.files import match_warnings, read_match, write_match
from bgcore.rules import Match, Position
from bgcore.rules.variant import STANDARD
from tools.benchmarks.referee import GNUBG

SHARE, MARGIN = 0.15, 0.1
"""Two error totals agree if they lie within this share of GNU Backgammon's, plus the margin."""
_FEWEST_PLAYS = 40
# Its "world class": 2-ply on up to 8 plays within 0.16, which is quicker than its default.
_GNUBG_SCRIPT = """set threads 1
set display off
set analysis chequerplay evaluation plies 2
set analysis cubedecision evaluation plies 2
set analysis movefilter 2 0 0 8 0.16
load match match.sgf
analyse match
show statistics match
"""


class Analysis(NamedTuple):
    error_totals: list[float]
    seconds: float


def sound_matches(folder: Path) -> list[tuple[str, Match]]:
    """The standard matches that read without a warning, the shortest first.

    Sessions with beavers are left out: GNU Backgammon does not weigh a beaver against a take.
    """
    found: dict[tuple[int, Position], tuple[str, Match]] = {}
    for path in sorted(folder.iterdir()):
        try:
            match = read_match(path.read_bytes())
        except (BackgammonError, OSError):
            continue
        plays = sum(log.plays for log in match.games)
        comparable = match.settings.variant is STANDARD and not match.settings.beavers
        if comparable and plays >= _FEWEST_PLAYS and not match_warnings(match):
            # The same match may lie there in two formats.
            found.setdefault((plays, match.games[0].game.position), (path.name, match))
    return [found[key] for key in sorted(found, key=lambda key: key[0])]


def _timed(command: list[str], folder: Path, script: str = "") -> tuple[str, float]:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    environment = os.environ | {"HOME": str(folder), "LC_ALL": "C.UTF-8"}
    run = subprocess.run(
        command, input=script.encode(), cwd=folder, env=environment, capture_output=True, check=True
    )
    return run.stdout.decode(errors="replace"), spent() - before


def ours(folder: Path) -> Analysis:
    out, seconds = _timed([sys.executable, "-m", "bgcore", "review", "--json", "match.sgf"], folder)
    return Analysis([player["error_total"] for player in json.loads(out)["players"]], seconds)


def theirs(gnubg: str, folder: Path, match: Match) -> Analysis:
    out, seconds = _timed([gnubg, "--tty", "--quiet", "--no-rc"], folder, _GNUBG_SCRIPT)
    names = re.findall(r"^Player +(\S+) +(\S+)", out, re.MULTILINE)[-1]
    row = re.findall(r"^Error total .*", out.partition("Overall statistics")[2], re.MULTILINE)[0]
    lost = dict(zip(names, re.findall(r"([-+]\d+\.\d+) +\(", row), strict=True))
    return Analysis([abs(float(lost[name])) for name in match.players], seconds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--matches", type=int, default=10)
    arguments = parser.parse_args()
    if GNUBG is None:
        parser.error("GNU Backgammon is not installed")
    chosen = sound_matches(arguments.folder)[: arguments.matches]
    if not chosen:
        parser.error("the folder holds no sound match")
    agreeing, our_time, their_time = 0, 0.0, 0.0
    print(f"{'':26}  error totals, ours / GNU's         seconds")
    for name, found in chosen:
        match = Match(found.settings, ("first", "second"), found.games)
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary)
            (folder / "match.sgf").write_text(write_match(match, "sgf").text, encoding="utf-8")
            own, other = ours(folder), theirs(GNUBG, folder, match)
        cells = []
        for total, reference in zip(own.error_totals, other.error_totals, strict=True):
            agrees = abs(total - reference) <= SHARE * reference + MARGIN
            agreeing += agrees
            cells.append(f"{total:6.3f} /{reference:6.3f}{' ' if agrees else '!'}")
        our_time, their_time = our_time + own.seconds, their_time + other.seconds
        print(f"{name:26} {'  '.join(cells)} {own.seconds:5.1f} /{other.seconds:5.1f}", flush=True)
    print(f"{agreeing} of {2 * len(chosen)} totals lie within {SHARE:.0%} plus {MARGIN}")
    print(f"Processor time: {our_time:.1f} s against GNU Backgammon's {their_time:.1f} s")
    return int(agreeing < 2 * len(chosen) or our_time > their_time)


if __name__ == "__main__":
    sys.exit(main())
