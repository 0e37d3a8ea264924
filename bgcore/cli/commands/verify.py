"""Recompute every roll of a record from its games' seeds, or from two friends' shared values."""

import argparse
import json

from bgcore.analysis.dice_check import Check, broken_chain, verify
from bgcore.cli.sources import read_matches
from bgcore.errors import BackgammonError
from bgcore.rules import Match


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="our record; - for standard input")
    parser.add_argument("--json", action="store_true", help="answer in JSON")


def run(arguments: argparse.Namespace) -> int:
    for match in read_matches(arguments.file):
        _verify(match, as_json=arguments.json)
    return 0


def _verify(match: Match, *, as_json: bool) -> None:
    checks, broken = verify(match), broken_chain(match)
    if as_json:
        games = [
            check._asdict() | {"mismatches": [each._asdict() for each in check.mismatches]}
            for check in checks
        ]
        print(json.dumps({"games": games}))
    else:
        for number, (log, check) in enumerate(zip(match.games, checks, strict=True), 1):
            print(f"Game {number}: {_for_people(check, shared=log.shared_dice is not None)}")
    if broken is not None:
        raise BackgammonError(
            "broken-chain",
            "The shared values of game {number} are not those that the players were bound to.",
            number=broken + 1,
        )
    if any(check.mismatches for check in checks):
        raise BackgammonError(
            "wrong-dice", "Some rolls do not follow from their game's seed or shared values."
        )
    if not any(check.checked for check in checks):
        raise BackgammonError(
            "no-seed",
            "No roll could be checked. Only our own record (.json) holds seeds, "
            "and only for finished games in which the program threw the dice.",
        )


def _for_people(check: Check, *, shared: bool) -> str:
    if check.commitment is None:
        return "no seed, so its rolls cannot be checked"
    source, gives = ("shared values", "give") if shared else ("seed", "gives")
    right = check.checked - len(check.mismatches)
    lines = [
        f"{right} of {check.rolls} rolls follow from the {source} with hash {check.commitment}"
    ]
    if check.checked < check.rolls:
        rest = "without shared values" if shared else "from before the seed took over"
        lines.append(f"  Rolls {rest}: {check.rolls - check.checked}")
    lines += [
        "  Roll {} is {}-{}, but the {} {} {}-{}".format(
            number, *recorded, source, gives, *expected
        )
        for number, recorded, expected in check.mismatches
    ]
    return "\n".join(lines)
