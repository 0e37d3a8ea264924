"""Reads a file that the player has picked, dropped or pasted."""

import encodings
import sys
from pathlib import Path
from typing import Any

from bgcore.formats.intake import MAX_BYTES
from bgcore.ui.backups import HEAD, is_backup

_READER = Path("reader.zip")


async def read(file: Any, host: Any) -> bytes:
    if not _READER.exists():
        _READER.write_bytes((await host.reader()).to_bytes())
        sys.path.append(str(_READER))
        encodings.__path__.append(f"{_READER}/encodings")
    # One byte over the limit is enough to be refused. A backup of one's own may be any size.
    if not is_backup((await file.slice(0, HEAD).arrayBuffer()).to_bytes()):
        file = file.slice(0, MAX_BYTES + 1)
    data: bytes = (await file.arrayBuffer()).to_bytes()
    return data
