"""Match files in and out. A format is told by its content. See docs/formats.md.

The package does not import this module, so that the page loads it only when it is needed.
"""

import re
from collections.abc import Callable
from typing import Literal

from bgcore.errors import FormatError
from bgcore.formats import mat_reader, sgf_tree
from bgcore.formats.foreign import Export
from bgcore.formats.intake import MAX_BYTES, as_text, check_size
from bgcore.formats.mat_writer import write_mat
from bgcore.formats.positions import find_position
from bgcore.formats.record import read_record, write_record
from bgcore.formats.remarks import match_warnings
from bgcore.formats.replay import replay
from bgcore.formats.sgf_reader import read_sgf
from bgcore.formats.sgf_writer import write_sgf
from bgcore.language import _
from bgcore.rules import Game, Match

__all__ = ["MAX_BYTES", "Export", "match_warnings", "read_match", "read_source", "write_match"]

MatchKind = Literal["mat", "sgf", "json"]

_WRITERS: dict[MatchKind, Callable[[Match], Export]] = {
    "mat": write_mat,
    "sgf": write_sgf,
    "json": lambda match: Export(write_record(match)),
}
MATCH_KINDS = tuple(_WRITERS)
# The first of these at the start of a line decides, so that no name or comment can.
_SIGNATURES = re.compile(
    rf'^(?:[^\S\n]|>)*+(?:(?P<json>\{{\s*+")|(?P<sgf>{sgf_tree.SIGNATURE})|{mat_reader.SIGNATURE})',
    re.IGNORECASE | re.MULTILINE,
)
# A terminal's colours, zero-width spaces and halves of surrogate pairs come along in a paste.
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*+m|[\x00\x1a\u200b\ufeff\ud800-\udfff]")
_LONGEST_PASTE = 100_000
"""How far into a text a position is looked for."""


def read_match(data: bytes | str) -> Match:
    """Reads a .mat or .sgf file, or our record. Raises a BackgammonError that names the cause."""
    source = read_source(data)
    if isinstance(source, Game):
        raise FormatError("not-a-match", _("This is a position, not a match."))
    return source


def read_source(data: bytes | str) -> Match | Game:
    """Reads a match, or else a position in any spelling."""
    check_size(len(data))
    if data.startswith(b"RGMH") if isinstance(data, bytes) else data.startswith("RGMH"):
        raise FormatError(
            "binary-xg",
            _(
                "This is eXtreme Gammon's own binary format. Open it there and export the match "
                "as text (File, Export), or copy the position's XGID."
            ),
        )
    text = re.sub(r"\r\n?", "\n", _INVISIBLE.sub("", as_text(data)))
    if not text.strip():
        raise FormatError("empty", _("This is empty."))
    source = _match(text) or find_position(text[:_LONGEST_PASTE])
    if source is None:
        raise FormatError(
            "no-match",
            _("This is no match and no position. Expected: .mat, .txt, .sgf, our record or an ID."),
        )
    return source


def write_match(match: Match, kind: MatchKind) -> Export:
    """Raises FormatError for a rule set that the format does not have."""
    return _WRITERS[kind](match)


def _match(text: str) -> Match | None:
    found = _SIGNATURES.search(text)
    if found is None:
        return None
    if found["json"]:
        return read_record(text[found.start("json") : text.rfind("}") + 1 or None])
    transcript = read_sgf(text[found.start() :]) if found["sgf"] else mat_reader.read_mat(text)
    return transcript and replay(transcript)
