"""Apart from sources.py, so that a command that reads positions loads no readers of files."""

import errno
import sys
from typing import TextIO


def standard_input() -> TextIO:
    if sys.stdin is None:
        raise OSError(errno.EBADF, "Standard input is closed.")
    return sys.stdin
