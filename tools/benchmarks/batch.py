"""Processor time for each position: `Engine.hints` against `bgcore hint --json`.

Each runs in a fresh process, and its start and its workers count. It needs a POSIX system.
"""

import argparse
import json
import resource
import subprocess
import sys
import time
from itertools import count, islice

import bgcore
from bgcore.analysis.advice import has_decision
from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.formats import format_position

_BATCH = """
import sys, bgcore
with bgcore.Engine(sys.argv[1], int(sys.argv[2])) as engine:
    for hint in engine.hints(sys.stdin):
        print(hint[0].notation if isinstance(hint, list) else hint.verdict)
"""


def positions(how_many: int) -> list[str]:
    """The decisions of the engine's own matches, in their order."""
    player = bgcore.Engine("advanced")
    logs = (log for seed in count() for log in bgcore.play(player, player, 7, seed).games)
    games = (entry.before for log in logs for entry in log.entries)
    return [format_position(game) for game in islice(filter(has_decision, games), how_many)]


def timed(words: list[str], lines: list[str]) -> tuple[float, float, list[str]]:
    """Processor seconds, seconds on the clock, and the output."""
    used, began = _children_time(), time.perf_counter()
    command, text = [sys.executable, *words], "\n".join(lines)
    done = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True)
    return _children_time() - used, time.perf_counter() - began, done.stdout.splitlines()


def _children_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _choice(line: str) -> str:
    if not line.startswith("{"):
        return line
    answer = json.loads(line)
    return str(answer["plays"][0]["notation"] if "plays" in answer else answer["verdict"])


def main() -> None:
    parser = argparse.ArgumentParser(prog="build.py bench batch", description=__doc__)
    parser.add_argument("--positions", type=int, default=2000)
    parser.add_argument("--level", choices=LEVELS, default=DEFAULT)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    lines, level = positions(arguments.positions), arguments.level
    ways = {"bgcore hint --json": ["-m", "bgcore", "hint", "--json", "--level", level]}
    ways |= {f"hints, jobs={n}": ["-c", _BATCH, level, str(n)] for n in (1, arguments.jobs)}
    # In turns, and the best of each, since other work on a machine only ever slows them down.
    rounds = [[timed(words, lines) for words in ways.values()] for _ in range(arguments.rounds)]
    for name, runs in zip(ways, zip(*rounds, strict=True), strict=True):
        used = 1000 * min(run[0] for run in runs) / len(lines)
        waited = 1000 * min(run[1] for run in runs) / len(lines)
        print(f"{name:<20}{used:6.2f} ms of processor time, {waited:6.2f} ms on the clock")
    choices = {tuple(map(_choice, run[2])) for runs in rounds for run in runs}
    print("The same choices" if len(choices) == 1 else "DIFFERENT choices")


if __name__ == "__main__":
    main()
