"""The options of the commands that need the engine."""

import argparse
from pathlib import Path

from bgcore.api.engine import Engine
from bgcore.engine.levels import DEFAULT, LEVELS


def add_level(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--level", choices=LEVELS, default=DEFAULT, help="default: %(default)s")


def add_engine_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--weights", type=Path, metavar="FILE", help="a net of your own training")
    add_jobs(parser)


def add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--jobs", type=_jobs, metavar="N", help="default: every core")


def engine_for(arguments: argparse.Namespace) -> Engine:
    """With those of the options that the command has."""
    names = ("level", "jobs", "seed", "weights")
    return Engine(**{name: value for name, value in vars(arguments).items() if name in names})


def _jobs(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("give a number of cores, from 1 up")
    return int(text)
