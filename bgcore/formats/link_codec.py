"""Packs a JSON document into the text of a link: deflated, then in URL-safe base64."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from bgcore.formats.documents import Document


class OversizedError(ValueError):
    pass


def json_bytes(document: Document) -> bytes:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()


def encode(body: bytes, header: bytes = b"") -> str:
    """The header comes first, and is not deflated."""
    return urlsafe_b64encode(header + zlib.compress(body, 9)).decode().rstrip("=")


def decode(text: str, limit: int, header_size: int = 0) -> tuple[bytes, bytes]:
    """The body, of at most `limit` bytes, and the header. Raises ValueError."""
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
