"""Convert a position or a match file, to standard output."""

import argparse
import sys

from bgcore.formats import parse_position, write_position
from bgcore.formats.positions import POSITION_KINDS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", help="a position")
    parser.add_argument("--to", required=True, choices=POSITION_KINDS)


def run(arguments: argparse.Namespace) -> int:
    export = write_position(parse_position(arguments.source), arguments.to)
    print(export.text)
    for sentence in export.left_out:
        print(f"bgcore: {sentence}", file=sys.stderr)
    return 0
