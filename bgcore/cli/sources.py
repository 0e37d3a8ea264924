"""Reads a command's file or standard input."""

import sys
from collections.abc import Iterable
from pathlib import Path

from bgcore.cli.standard_input import standard_input
from bgcore.errors import printable
from bgcore.formats.files import MAX_BYTES, not_a_match, read_file
from bgcore.rules import Match

STANDARD_INPUT = "-"


def read_bytes(name: str, limit: int = MAX_BYTES) -> bytes:
    """Reads at most one byte past the limit, which is enough to refuse a file that is too large."""
    if name == STANDARD_INPUT:
        return standard_input().buffer.read(limit + 1)
    with Path(name).open("rb") as file:
        return file.read(limit + 1)


def read_matches(name: str) -> tuple[Match, ...]:
    """Every match of a file. What is left out of it is named on standard error."""
    contents = read_file(read_bytes(name))
    if not contents.matches:
        raise not_a_match()
    remark(contents.left_out)
    return contents.matches


def remark(sentences: Iterable[str]) -> None:
    for sentence in sentences:
        print(f"bgcore: {printable(sentence)}", file=sys.stderr)
