"""Recompute every roll of a record from its games' seeds."""

import argparse
import json

from bgcore.analysis.fairness import Check, verify
from bgcore.cli.sources import read_bytes
from bgcore.errors import BackgammonError
from bgcore.formats.files import read_match


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="our record; - for standard input")
    parser.add_argument("--json", action="store_true", help="answer in JSON")


def run(arguments: argparse.Namespace) -> int:
    checks = verify(read_match(read_bytes(arguments.file)))
    if arguments.json:
        games = [
            check._asdict() | {"mismatches": [each._asdict() for each in check.mismatches]}
            for check in checks
        ]
        print(json.dumps({"games": games}))
    else:
        for number, check in enumerate(checks, 1):
            print(f"Game {number}: {_for_people(check)}")
    if any(check.mismatches for check in checks):
        raise BackgammonError("wrong-dice", "Some rolls do not follow from their game's seed.")
    if not any(check.checked for check in checks):
        raise BackgammonError(
            "no-seed",
            "No roll could be checked. Only our own record (.json) holds seeds, "
            "and only for finished games in which the program threw the dice.",
        )
    return 0


def _for_people(check: Check) -> str:
    if check.commitment is None:
        return "no seed, so its rolls cannot be checked"
    right = check.checked - len(check.mismatches)
    lines = [f"{right} of {check.rolls} rolls follow from the seed with hash {check.commitment}"]
    if check.checked < check.rolls:
        lines.append(f"  Rolls from before the seed took over: {check.rolls - check.checked}")
    lines += [
        "  Roll {} is {}-{}, but the seed gives {}-{}".format(number, *recorded, *expected)
        for number, recorded, expected in check.mismatches
    ]
    return "\n".join(lines)
