"""Reads the command line, and turns every failure into a message and a status."""

import argparse
import errno
import io
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from types import ModuleType
from typing import TextIO

from bgcore import __version__
from bgcore.errors import BackgammonError

_COMMANDS = (
    "serve",
    "site",
    "moves",
    "hint",
    "cube",
    "info",
    "convert",
    "review",
    "stats",
    "find",
    "rollout",
    "verify",
    "bot",
    "duel",
)
"""Each is a module in commands/."""
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("--") and words[0] not in ("--help", "--version")):
        words.insert(0, "serve")
    # An XGID without its label begins with a dash, and would be taken for an option.
    words = [f"XGID={word}" if re.match(r"-[-a-pA-P]{25}:", word) else word for word in words]
    try:
        return _run(words)
    except BrokenPipeError:
        # The reader closed the pipe, as `head` does. That needs no message.
        pass
    except BackgammonError as error:
        _complain(str(error))
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        _complain(f"{where}{error.strerror or error}")
    except KeyboardInterrupt:
        return _INTERRUPTED
    finally:
        for stream in (sys.stdout, sys.stderr):
            _drop_unwritten(stream)
    return 1


def _run(words: list[str]) -> int:
    if sys.stderr is None:
        # Printing to None would put the messages among the results.
        sys.stderr = io.StringIO()
    if sys.stdout is None:
        raise OSError(errno.EBADF, "Standard output is closed.")
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        # Loading the other commands would take a third of this one's start.
        arguments = _parser(words[:1] if words[0] in _COMMANDS else _COMMANDS).parse_args(words)
        return int(_command(arguments.command).run(arguments))
    finally:
        # A write that fails has to fail here, not while Python exits.
        sys.stdout.flush()


def _complain(message: str) -> None:
    with suppress(OSError):
        print(f"bgcore: {message}", file=sys.stderr)


def _drop_unwritten(stream: TextIO | None) -> None:
    """Python would try it again at exit, and complain with a traceback."""
    if stream is not None:
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _command(name: str) -> ModuleType:
    return import_module(f"bgcore.cli.commands.{name}")


def _parser(names: Sequence[str] = _COMMANDS) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="bgcore", description="Backgammon and its variants. Alone, it serves the game."
    )
    parser.add_argument("--version", action="version", version=f"bgcore {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name in names:
        module = _command(name)
        module.configure(commands.add_parser(name, help=module.__doc__, description=module.__doc__))
    return parser
