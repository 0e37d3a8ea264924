"""A set of positions packed into the text of a link, in which nothing can be read at sight."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bgcore.errors import FormatError
from bgcore.formats import link_codec
from bgcore.formats.documents import checked, clean, load, member, version
from bgcore.language import _
from bgcore.learning.collections.kept_position import KeptPosition, fields_of, from_fields

FORMAT = 1
MOST_POSITIONS = 200
_MOST_BYTES = 1_000_000
_VERSION = "2"
"""Of the text around the JSON. Version 1 has no number, and begins with zlib's `e`."""


class Quiz(NamedTuple):
    title: str
    questions: tuple[KeptPosition, ...]


def pack_quiz(title: str, questions: Sequence[KeptPosition]) -> str:
    """Raises FormatError for more than a link should hold."""
    positions = [fields_of(each._replace(collection="", added=0)) for each in questions]
    data = link_codec.json_bytes({"quiz": FORMAT, "title": title, "positions": positions})
    if len(questions) > MOST_POSITIONS or len(data) > _MOST_BYTES:
        raise FormatError(
            "long-quiz",
            _("A link holds up to {limit} positions. Search to choose fewer."),
            limit=MOST_POSITIONS,
        )
    return _VERSION + link_codec.encode(data)


def unpack_quiz(text: str) -> Quiz:
    """Mail may have wrapped it or put a full stop after it. Raises a BackgammonError."""
    text = re.sub("[^-A-Za-z0-9_]", "", text)
    decode = link_codec.decode if text.startswith(_VERSION) else link_codec.decode_base64
    try:
        body, _header = decode(text.removeprefix(_VERSION), _MOST_BYTES)
        document = body.decode()
    except ValueError:
        raise _damaged() from None
    quiz = load(document)
    version(quiz, "quiz", FORMAT)
    positions = member(quiz, "positions", list)
    if not 0 < len(positions) <= MOST_POSITIONS:
        raise _damaged()
    questions = (from_fields(checked(each, dict, "positions")) for each in positions)
    return Quiz(clean(quiz.get("title", ""), "title"), tuple(questions))


def _damaged() -> FormatError:
    return FormatError("bad-quiz", _("This quiz link is damaged or cut off. Ask for it again."))
