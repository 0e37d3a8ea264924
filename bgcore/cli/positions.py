"""How `moves` and `hint` take positions: one as an argument, or one a line."""

import argparse
import json
import sys
from collections.abc import Callable

from bgcore.cli.standard_input import standard_input
from bgcore.errors import BackgammonError
from bgcore.formats import parse_position
from bgcore.formats.documents import Document
from bgcore.rules import Game


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("position", nargs="?", help="without it, one a line from standard input")
    parser.add_argument("--json", action="store_true", help="answer each with a line of JSON")


def answer_each(
    arguments: argparse.Namespace,
    answer: Callable[[Game], Document],
    for_people: Callable[[Document], str],
) -> int:
    """A bad line gets an error and the rest go on. The status tells whether all went well."""
    status = 0
    given = arguments.position is not None
    for line in [arguments.position] if given else standard_input():
        text = line.removeprefix("\ufeff").strip()
        if not text and not given:
            continue
        try:
            found = answer(parse_position(text))
        except BackgammonError as error:
            status = 1
            if arguments.json:
                print(json.dumps({"error": str(error)}), flush=True)
            if given or not arguments.json:
                print(f"bgcore: {error}", file=sys.stderr)
        else:
            print(json.dumps(found) if arguments.json else for_people(found), flush=True)
    return status
