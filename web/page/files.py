"""Reads a file that the player has picked, dropped or pasted."""

from typing import Any

from bgcore.formats.intake import MAX_BYTES
from bgcore.ui.backups import HEAD, is_backup


async def read(file: Any) -> bytes:
    # One byte over the limit is enough to be refused. A backup of one's own may be any size.
    if not is_backup((await file.slice(0, HEAD).arrayBuffer()).to_bytes()):
        file = file.slice(0, MAX_BYTES + 1)
    data: bytes = (await file.arrayBuffer()).to_bytes()
    return data
