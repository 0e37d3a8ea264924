"""How commands take a file."""

import sys
from pathlib import Path

from bgcore.formats.files import MAX_BYTES

STANDARD_INPUT = "-"


def read_bytes(name: str) -> bytes:
    """A file or standard input, but no more of it than shows that it is too large."""
    if name == STANDARD_INPUT:
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    with Path(name).open("rb") as file:
        return file.read(MAX_BYTES + 1)
