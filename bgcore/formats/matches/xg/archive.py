"""The notes and rollouts of an .xg file, which is an archive with its list of files at the end."""

import struct
import zlib

from bgcore.formats.matches.xg.rtf import plain_text

_TRAILER = struct.Struct("<12x3i12x")
"""The sizes of the list and of the files before it, and whether the list is packed."""
_LISTED = struct.Struct("<256p256x4x2i4x?3x")
"""A file's name, packed size and start, and whether it is stored as it is."""
_NOTES, _ROLLOUTS = b"temp.xgc", b"temp.xgr"
_MOST_BYTES = 2_000_000
_MOST_ROLLOUT_BYTES = 20_000_000
"""Some 9,000 choices."""


def notes_in(data: bytes) -> dict[int, str]:
    """By the index that a record gives. Empty if there are none, or they are damaged."""
    documents = _file(data, _NOTES, _MOST_BYTES).decode("latin-1").split("\r\n")[:-1]
    # Each note is one line, with these two characters for its own line ends.
    return {at: plain_text(each.replace("\x01\x02", "\n")) for at, each in enumerate(documents)}


def rollouts_in(data: bytes) -> bytes:
    """Their records. Empty if there are none, or they are damaged."""
    return _file(data, _ROLLOUTS, _MOST_ROLLOUT_BYTES)


def _file(data: bytes, wanted: bytes, most: int) -> bytes:
    try:
        list_size, files_size, is_packed = _TRAILER.unpack(data[-_TRAILER.size :])
        list_start = len(data) - _TRAILER.size - list_size
        listing = data[list_start : -_TRAILER.size]
        for name, size, start, is_stored in _LISTED.iter_unpack(
            _inflated(listing, _MOST_BYTES) if is_packed else listing
        ):
            if name == wanted:
                content = data[list_start - files_size + start :][:size]
                return content[:most] if is_stored else _inflated(content, most)
    except (struct.error, zlib.error):
        return b""
    return b""


def _inflated(data: bytes, most: int) -> bytes:
    return zlib.decompressobj().decompress(data, most)
