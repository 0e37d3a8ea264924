"""`bgcore duel` against GNU Backgammon, once that has shown that it searches as deep as asked."""

import argparse
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bgcore
from bgcore.analysis.advice import has_decision
from bgcore.analysis.cube.take_points import before_doubling
from bgcore.cli.external import Connection
from bgcore.formats import format_xgid, parse_action
from bgcore.rules import Game, Move, Phase, apply
from bgcore.rules.hops import Hop
from tools.benchmarks.referee import GNUBG, ask_gnubg

HOST = "127.0.0.1"
_PATIENCE = 60


@contextmanager
def gnubg_listening(plies: int) -> Iterator[int]:
    """Its port. It has the default move filters, with which 2-ply is its “world class”."""
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    commands = (
        "set threads 1",
        "set beavers 0",
        "set jacoby off",
        f"set evaluation chequerplay evaluation plies {plies}",
        f"set evaluation cubedecision evaluation plies {plies}",
        f"external {HOST}:{port}",
    )
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(
            [GNUBG or "gnubg", "--tty", "--quiet", "--no-rc"],
            env=os.environ | {"HOME": home, "LC_ALL": "C.UTF-8"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as gnubg,
    ):
        assert gnubg.stdin
        assert gnubg.stdout
        try:
            print(*commands, sep="\n", file=gnubg.stdin, flush=True)
            next(line for line in gnubg.stdout if line.startswith("Waiting for a connection"))
            yield port
        finally:
            gnubg.kill()


def _after(game: Game, answer: Any) -> object:
    """What comes of one of `ask_gnubg`'s answers."""
    if game.dice:
        hops = (Hop(*hop) for hop in zip(answer[::2], answer[1::2], strict=True) if hop[0])
        return apply(game, Move(tuple(hops))).position
    no_double, taken, passed = answer
    if game.phase is Phase.DOUBLED:
        return "take" if taken <= passed else "drop"
    return "double" if min(taken, passed) > no_double else "roll"


def check_depth(plies: int, games: int) -> None:
    """Compares its answers over a socket with its own searches, at this depth and at others."""
    engine = bgcore.Engine("intermediate", jobs=1)
    match = bgcore.play(engine, engine, length=0, seed=1, games=games)
    asked = [
        each.before for log in match.games for each in log.entries if has_decision(each.before)
    ]
    with gnubg_listening(plies) as port:
        connection = Connection(HOST, port, _PATIENCE)
        answers = [(game, connection.ask(game)) for game in asked]
    made = [
        apply(game, parse_action(said)).position if game.dice else said for game, said in answers
    ]
    positions = [
        (format_xgid(before_doubling(g) if g.phase is Phase.DOUBLED else g), g.dice) for g in asked
    ]
    for depth in range(plies + 1):
        found = map(_after, asked, ask_gnubg(positions, depth)["answers"])
        same = sum(one == other for one, other in zip(made, found, strict=True))
        print(f"{same} of {len(asked)} answers are those of its {depth}-ply search", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="build.py bench gnubg_duel", description=__doc__)
    parser.add_argument("--level", default="world-class")
    parser.add_argument("--plies", type=int, default=2)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--check", type=int, default=2, metavar="GAMES", help="for its depth")
    arguments = parser.parse_args()
    if arguments.check:
        check_depth(arguments.plies, arguments.check)
    with gnubg_listening(arguments.plies) as port:
        players = [arguments.level, f"external:{HOST}:{port}"]
        flags = [f"--games={arguments.games}", f"--seed={arguments.seed}"]
        subprocess.run([sys.executable, "-m", "bgcore", "duel", *players, *flags], check=True)
    print(f"{os.times().children_user:.0f} s of processor time")


if __name__ == "__main__":
    main()
