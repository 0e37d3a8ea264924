"""Replay a record and report its games."""

import argparse
import json
from pathlib import Path

from bgcore.formats import read_record
from bgcore.formats.summary import summary


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path)
    parser.add_argument("--json", action="store_true", help="answer in JSON")


def run(arguments: argparse.Namespace) -> int:
    match = read_record(arguments.file.read_bytes())
    report = summary(match)
    if arguments.json:
        print(json.dumps(report))
        return 0
    # A name must not be able to steer the terminal.
    names = ["".join(c if c.isprintable() else "?" for c in name) for name in match.players]
    length = match.settings.length
    kind = f"match to {length}" if length else "money session"
    print(f"{names[0]} against {names[1]}: {match.settings.variant.name}, {kind}")
    for number, game in enumerate(report["games"], 1):
        winner, (first, second) = game["winner"], game["score_before"]
        outcome = "unfinished" if winner is None else f"{names[winner]} wins {game['points']}"
        print(f"Game {number}, at {first}-{second}: {outcome} (plays: {game['plays']})")
    print(f"Score: {match.score[0]}-{match.score[1]}")
    return 0
