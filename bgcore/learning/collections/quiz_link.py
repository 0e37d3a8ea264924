"""A set of positions packed into the text of a link, in which nothing can be read at sight."""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from typing import NamedTuple

from bgcore.errors import FormatError
from bgcore.formats.documents import checked, clean, load, member, version
from bgcore.language import _
from bgcore.learning.collections.kept_position import KeptPosition, fields_of, from_fields

FORMAT = 1
MOST_POSITIONS = 200
_MOST_BYTES = 1_000_000


class Quiz(NamedTuple):
    title: str
    questions: tuple[KeptPosition, ...]


def pack_quiz(title: str, questions: Sequence[KeptPosition]) -> str:
    """Raises FormatError for more than a link should hold."""
    positions = [fields_of(each._replace(collection="", added=0)) for each in questions]
    document = {"quiz": FORMAT, "title": title, "positions": positions}
    data = json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()
    if len(questions) > MOST_POSITIONS or len(data) > _MOST_BYTES:
        raise FormatError(
            "long-quiz",
            _("A link holds up to {limit} positions. Search to choose fewer."),
            limit=MOST_POSITIONS,
        )
    return urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")


def unpack_quiz(text: str) -> Quiz:
    """Mail may have wrapped it or put a full stop after it. Raises a BackgammonError."""
    inflater = zlib.decompressobj()
    try:
        packed = urlsafe_b64decode(re.sub("[^-A-Za-z0-9_]", "", text) + "==")
        document = inflater.decompress(packed, _MOST_BYTES).decode()
    except (ValueError, zlib.error):
        raise _damaged() from None
    if not inflater.eof:
        raise _damaged()
    quiz = load(document)
    version(quiz, "quiz", FORMAT)
    positions = member(quiz, "positions", list)
    if not 0 < len(positions) <= MOST_POSITIONS:
        raise _damaged()
    questions = (from_fields(checked(each, dict, "positions")) for each in positions)
    return Quiz(clean(quiz.get("title", ""), "title"), tuple(questions))


def _damaged() -> FormatError:
    return FormatError("bad-quiz", _("This quiz link is damaged or cut off. Ask for it again."))
