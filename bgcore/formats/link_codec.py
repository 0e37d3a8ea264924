"""Packs a JSON document into the text of a link: deflated, then in letters and digits.

That is base64 with its two signs spelled out, since Telegram takes `__x__` for italics.
"""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from bgcore.formats.documents import Document

LONGEST_MESSAGE = 2000
"""Some messengers cut off a longer link."""
_ESCAPES = {"Z": "Za", "-": "Zb", "_": "Zc"}
_SIGNS = {escape: sign for sign, escape in _ESCAPES.items()}
_LONGEST_RUN = 250
"""Some messengers end a link after about 300 characters without a break."""


class OversizedError(ValueError):
    pass


def json_bytes(document: Document) -> bytes:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()


def encode(body: bytes, header: bytes = b"") -> str:
    """The header comes first, and is not deflated."""
    plain = urlsafe_b64encode(header + zlib.compress(body, 9)).decode().rstrip("=")
    text = plain.translate(str.maketrans(_ESCAPES))
    return "-".join(text[at : at + _LONGEST_RUN] for at in range(0, len(text), _LONGEST_RUN))


def decode(text: str, limit: int, header_size: int = 0) -> tuple[bytes, bytes]:
    """The body, of at most `limit` bytes, and the header. Raises ValueError."""
    plain = re.sub("Z[abc]", lambda escape: _SIGNS[escape[0]], text.replace("-", ""))
    return decode_base64(plain, limit, header_size)


def decode_base64(text: str, limit: int, header_size: int = 0) -> tuple[bytes, bytes]:
    """The same for links of version 1, which are plain URL-safe base64."""
    # The deflated stream knows its own end, so whatever follows it does no harm.
    data, stream = urlsafe_b64decode(text + "A" * (-len(text) % 4)), zlib.decompressobj()
    try:
        body = stream.decompress(data[header_size:], limit + 1)
    except zlib.error as error:
        raise ValueError(error) from None
    if len(body) > limit:
        raise OversizedError
    if not stream.eof:
        raise ValueError("cut off")
    return body, data[:header_size]
