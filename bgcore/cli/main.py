"""Reads the command line, and turns every failure into a message and a status."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence

from bgcore import __version__
from bgcore.cli import convert, hint, info, moves, review, rollout, serve, site, verify
from bgcore.errors import BackgammonError

_COMMANDS = {
    "serve": serve,
    "site": site,
    "moves": moves,
    "hint": hint,
    "info": info,
    "convert": convert,
    "review": review,
    "rollout": rollout,
    "verify": verify,
}
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("--") and words[0] not in ("--help", "--version")):
        words.insert(0, "serve")
    # An XGID without its label begins with a dash, and would be taken for an option.
    words = [f"XGID={word}" if re.match(r"-[-a-pA-P]{25}:", word) else word for word in words]
    arguments = _parser().parse_args(words)
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        return int(_COMMANDS[arguments.command].run(arguments))
    except BrokenPipeError:
        # The reader has gone. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except BackgammonError as error:
        print(f"bgcore: {error}", file=sys.stderr)
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        print(f"bgcore: {where}{error.strerror or error}", file=sys.stderr)
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="bgcore", description="Backgammon, Dutch and Acey-Deucey. Alone, it serves the game."
    )
    parser.add_argument("--version", action="version", version=f"bgcore {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, module in _COMMANDS.items():
        module.configure(commands.add_parser(name, help=module.__doc__, description=module.__doc__))
    return parser
