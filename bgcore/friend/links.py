"""A signed letter as text: `2.`, then its signature and its deflated JSON, then `Z`."""

import re
from hashlib import sha256
from typing import NamedTuple

from bgcore.errors import BackgammonError
from bgcore.formats import link_codec
from bgcore.formats.documents import load
from bgcore.friend.letters import Letter, letter_document, read_letter
from bgcore.friend.refusals import refusal

FORMAT = 2
PREFIX = "#friend="
LONGEST = 60_000
"""Of the text, and of the JSON in it."""
_SIGNATURE = 64
_END = "Z"
"""A link that has lost its last character is still whole."""
_DECODERS = {1: link_codec.decode_base64, FORMAT: link_codec.decode}


class Sealed(NamedTuple):
    """Its letter is to be trusted only if `letter.log.key` has signed `digest`."""

    letter: Letter
    digest: str
    signature: str


def digest_to_sign(letter: Letter) -> str:
    return _digest(_body(letter))


def pack(letter: Letter, signature: str) -> str:
    return f"{FORMAT}.{link_codec.encode(_body(letter), bytes.fromhex(signature))}{_END}"


def unpack(text: str) -> Sealed:
    """Takes the text alone, or a link amid other words. Raises LinkError."""
    if len(text) > LONGEST:
        raise refusal("oversized")
    # Mail programs break long lines.
    unbroken = re.sub(r"\s+", "", text.rpartition(PREFIX)[2])
    found = re.match(r"([0-9]{1,4})\.([A-Za-z0-9_-]*)", unbroken)
    if found and int(found[1]) > FORMAT:
        raise refusal("newer")
    if not found or int(found[1]) not in _DECODERS:
        raise refusal("damaged")
    try:
        body, signature = _DECODERS[int(found[1])](found[2], LONGEST, _SIGNATURE)
    except link_codec.OversizedError:
        raise refusal("oversized") from None
    except ValueError:
        raise refusal("damaged") from None
    try:
        letter = read_letter(load(body.decode()))
    except (BackgammonError, UnicodeError) as error:
        unknown = getattr(error, "code", "") in ("unknown-variant", "unknown-field")
        raise refusal("newer" if unknown else "damaged") from None
    return Sealed(letter, _digest(body), signature.hex())


def _body(letter: Letter) -> bytes:
    return link_codec.json_bytes(letter_document(letter))


def _digest(body: bytes) -> str:
    # Both versions of the link spell the same letter.
    return sha256(b"backgammon letter 1\n" + body).hexdigest()
