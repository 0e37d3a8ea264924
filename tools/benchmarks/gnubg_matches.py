"""GNU Backgammon plays `bgcore bot`, and its own record of the games is held against `hint`."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from bgcore.analysis.advice import has_decision
from bgcore.api.engine import Engine
from bgcore.formats import format_action, format_position
from bgcore.formats.files import read_match
from bgcore.rules import Beaver, Double, Imported, Match, Pass, Phase, Position, Take
from bgcore.rules.imported import Raccoon
from bgcore.rules.referee import Entry
from tools.benchmarks.referee import GNUBG

_COMPLAINTS = r"(?im)^.*(?:error|warning|illegal|badly formed|permitted).*$"
_CUBE_NOISE = 0.25
"""In money games. Sound players never beaver each other's doubles."""


@contextmanager
def bot_listening(level: str) -> Iterator[str]:
    """Its address."""
    command = [sys.executable, "-m", "bgcore", "bot", "--port=0", f"--level={level}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bot:
        assert bot.stdout
        try:
            yield re.findall(r"[0-9.]+:[0-9]+", bot.stdout.readline())[0]
        finally:
            bot.kill()


def _commands(address: str, seat: int, lengths: list[int], games: int) -> Iterator[str]:
    """A length of 0 is a money session of so many games."""
    gnubg = f"set player {1 - seat}"
    yield from ("set confirm new off", "set confirm save off", "set jacoby off", "set threads 1")
    yield from ("set rng mersenne", f"set seed {seat}", f"{gnubg} gnubg")
    yield f"{gnubg} chequerplay evaluation plies 0"
    yield f"{gnubg} cubedecision evaluation plies 0"
    yield f"set player {seat} external {address}"
    for number, length in enumerate(lengths):
        yield f"{gnubg} cubedecision evaluation noise {0 if length else _CUBE_NOISE}"
        if length:
            yield from ("set automatic game on", f"new match {length}")
        else:
            yield from ("set automatic game off", "set automatic roll off")
            for start in ("new session", *["new game"] * (games - 1)):
                # Where the bot opens, the other seat is made to double at once, for it to beaver.
                yield from (f"{gnubg} human", start, "double", f"{gnubg} gnubg")
                # It pauses when the bot has taken a beaver and is still on turn.
                yield from ("play", "play", "play")
        yield f"save match {number}.sgf"


def play(address: str, seat: int, lengths: list[int], games: int) -> tuple[list[Match], str]:
    """The matches as GNU Backgammon saved them, and all that it printed."""
    with tempfile.TemporaryDirectory() as home:
        printed = subprocess.run(
            [GNUBG or "gnubg", "--tty", "--quiet", "--no-rc"],
            input="\n".join([*_commands(address, seat, lengths, games), ""]),
            cwd=home,
            env=os.environ | {"HOME": home, "LC_ALL": "C.UTF-8"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=True,
            timeout=1800,
        ).stdout
        saved = [Path(home, f"{number}.sgf").read_bytes() for number in range(len(lengths))]
    return [read_match(each) for each in saved], printed


def _is_hinted(entry: Entry, engine: Engine) -> bool:
    game = entry.before
    if not game.settings.length:
        # The file shows that beavers are allowed only if one occurs. Nothing follows a raccoon.
        is_raccoon = game.phase is Phase.DOUBLED and game.cube.owner == game.decider
        game = replace(game, settings=replace(game.settings, beavers=not is_raccoon))
    if game.dice:
        return engine.plays(game)[0].position == format_position(_left_by(entry))
    verdict = engine.cube(game)
    if game.phase is Phase.ROLL:
        return verdict.double == (entry.action == Double())
    return entry.action == (Beaver() if verdict.beaver else Take() if verdict.take else Pass())


def _left_by(entry: Entry) -> Position:
    after = entry.after
    return after.position if after.turn == entry.before.turn else after.position.flipped()


def examine(
    matches: list[Match], printed: str, seat: int, level: str
) -> tuple[Counter[str], list[str]]:
    """What occurred, and the faults."""
    engine, counts = Engine(level, jobs=1), Counter[str]()
    faults = re.findall(_COMPLAINTS, printed)
    counts["resignations offered by gnubg"] = printed.count("offers to resign")
    for match in matches:
        length = match.settings.length
        counts["matches" if length else "money sessions"] += 1
        if match.game.result is None or (length and match.winner is None):
            faults.append(f"It stopped at {format_position(match.game)}")
        for log in match.games:
            counts["match games" if length else "money games"] += 1
            counts["Crawford games"] += log.start.crawford
            counts["games after them"] += length - 1 in log.start.score and not log.start.crawford
            for entry in log.entries:
                who, word = "us" if entry.player == seat else "gnubg", format_action(entry.action)
                if isinstance(entry.action, Double | Take | Pass | Beaver | Raccoon):
                    counts[f"{word} by {who}"] += 1
                elif isinstance(entry.action, Imported):
                    faults.append(f"{word} in {format_position(entry.before)}")
                if entry.before.decider == seat and has_decision(entry.before):
                    counts["decisions of ours"] += 1
                    if not _is_hinted(entry, engine):
                        faults.append(f"{word} is not the hint in {format_position(entry.before)}")
    return counts, faults


def run(level: str, lengths: list[int], games: int) -> tuple[Counter[str], list[str]]:
    """The bot plays every other match from each seat, and from each a session of so many games."""
    counts = Counter[str]()
    faults: list[str] = []
    with bot_listening(level) as address:
        for seat in (0, 1):
            played = play(address, seat, [*lengths[seat::2], 0], games)
            more_counts, more_faults = examine(*played, seat, level)
            counts, faults = counts + more_counts, [*faults, *more_faults]
    return counts, faults


def main() -> None:
    parser = argparse.ArgumentParser(prog="build.py bench gnubg_matches", description=__doc__)
    parser.add_argument("--level", default="expert")
    parser.add_argument("--matches", type=int, default=50)
    parser.add_argument("--length", type=int, default=3)
    parser.add_argument("--games", type=int, default=25, help="in each of two money sessions")
    arguments = parser.parse_args()
    counts, faults = run(arguments.level, [arguments.length] * arguments.matches, arguments.games)
    for what, count in sorted(counts.items()):
        print(f"{count:6} {what}")
    print(*faults, f"{len(faults):6} faults", sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
