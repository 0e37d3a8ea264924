"""Match files in and out. The format is detected from the content. See docs/formats.md.

The package does not import this module, so that the page loads it only when it is needed.
"""

import re
from collections.abc import Callable, Sequence
from typing import Literal

from bgcore.errors import BackgammonError, FormatError
from bgcore.formats.archives import gunzipped
from bgcore.formats.contents import Contents
from bgcore.formats.documents import load
from bgcore.formats.foreign import Export
from bgcore.formats.intake import (
    MAX_BYTES,
    as_text,
    check_games,
    check_size,
    is_ogxm,
    is_xg,
    is_zip,
)
from bgcore.formats.match_link import linked_in, unpacking
from bgcore.formats.matches import bgammon, galaxy
from bgcore.formats.matches.mat import reader as mat_reader
from bgcore.formats.matches.mat.writer import write_mat
from bgcore.formats.matches.replay import replay
from bgcore.formats.matches.sgf import reader as sgf_reader
from bgcore.formats.matches.sgf import syntax as sgf_syntax
from bgcore.formats.matches.sgf.writer import write_sgf
from bgcore.formats.matches.transcript import Transcript
from bgcore.formats.matches.warnings import match_warnings
from bgcore.formats.positions.lists import read_positions
from bgcore.formats.record import replaying, write_record
from bgcore.formats.slices import Slices, finish
from bgcore.language import _
from bgcore.rules import Game, Match

__all__ = [
    "MAX_BYTES",
    "Contents",
    "Export",
    "match_warnings",
    "read_file",
    "read_match",
    "read_source",
    "write_match",
]

MatchKind = Literal["mat", "sgf", "json"]

_WRITERS: dict[MatchKind, Callable[[Match], Export]] = {
    "mat": write_mat,
    "sgf": write_sgf,
    "json": lambda match: Export(write_record(match)),
}
MATCH_KINDS = tuple(_WRITERS)
# The first signature at the start of a line decides, so a name or comment cannot mislead.
_SIGNATURES = re.compile(
    rf'^(?:[^\S\n]|>)*+(?:(?P<json>\{{\s*+")|(?P<sgf>{sgf_syntax.SIGNATURE})'
    rf"|(?P<bgammon>{bgammon.SIGNATURE})|{mat_reader.SIGNATURE})",
    re.IGNORECASE | re.MULTILINE,
)
# A terminal's colours, zero-width spaces and halves of surrogate pairs come along in a paste.
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*+m|[\x00\x1a\u200b\ufeff\ud800-\udfff]")
_BGBLITZ = re.compile(r'\{[^\n]{0,200}"format" ?: ?"BGF"')
_BETWEEN_RECORDS = re.compile(r"(?<=\})[^\S\n]*+\n\s*+(?=\{)")


def read_file(data: bytes | str) -> Contents:
    """Reads a file in any format. Raises a BackgammonError if nothing in it can be read."""
    return finish(reading_file(data))


def read_match(data: bytes | str) -> Match:
    """Reads a file that holds one match. Raises a BackgammonError."""
    source = read_source(data)
    if isinstance(source, Game):
        raise not_a_match()
    return source


def read_source(data: bytes | str) -> Match | Game:
    """Reads a file that holds one match, or else the first position in it."""
    contents = read_file(data)
    if len(contents.matches) > 1:
        raise FormatError(
            "several-matches", _("This holds more than one match. Open them one at a time.")
        )
    return contents.matches[0] if contents.matches else contents.positions[0]


def write_match(match: Match, kind: MatchKind) -> Export:
    """Raises FormatError for a rule set that the format does not have."""
    return _WRITERS[kind](match)


def not_a_match() -> FormatError:
    return FormatError("not-a-match", _("This is a position, not a match."))


def reading_file(data: bytes | str) -> Slices[Contents]:
    """`read_file`, a little at a time."""
    if isinstance(data, bytes):
        data = gunzipped(data)
    if is_zip(data):
        raise FormatError("zip", _("This is a zip. Import it into your matches, or unpack it."))
    check_size(len(data))
    if is_xg(data):
        from bgcore.formats.matches.xg.reader import read_xg

        # As text it has been through a clipboard or a decoder, and is refused as damaged.
        return (yield from read_xg(data if isinstance(data, bytes) else b""))
    if isinstance(data, bytes) and is_ogxm(data):
        from bgcore.formats.matches.ogxm import read_ogxm

        return (yield from _matches([read_ogxm(data)]))
    text = _text(data)
    yield
    contents = yield from _matches((yield from _readers(text)))
    if not contents.matches:
        positions, faults = yield from read_positions(text)
        contents = Contents.of_positions(*positions, left_out=tuple(faults))
    if not (contents.matches or contents.positions):
        contents = yield from _matches([mat_reader.read_gam(text)])
    if not (contents.matches or contents.positions):
        raise FormatError(
            "no-match",
            _("This is no match and no position. Expected: .xg, .mat, .sgf, our record or an ID."),
        )
    return contents


def _text(data: bytes | str) -> str:
    text = as_text(data, sgf_reader.declared_encoding(data))
    text = re.sub(r"\r\n?", "\n", _INVISIBLE.sub("", text))
    if not (text or data).strip() or text.isspace():
        raise FormatError("empty", _("This is empty."))
    if _BGBLITZ.match(text):
        raise FormatError(
            "bgf", _("This is BGBlitz's own format. Open it there and export it as a .mat file.")
        )
    return text


_Reader = Slices[Transcript | Match | None]
"""A generator that reads one match."""


def _readers(text: str) -> Slices[Sequence[_Reader]]:
    found = _SIGNATURES.search(text)
    if found is None:
        return [unpacking(link)] if (link := linked_in(text)) else []
    if found["json"]:
        records = _BETWEEN_RECORDS.split(text[found.start("json") : text.rfind("}") + 1 or None])
        check_games(len(records))
        return [_read_record(record) for record in records]
    if found["sgf"]:
        trees = yield from sgf_reader.split_matches(text[found.start() :])
        return [sgf_reader.read_sgf(match) for match in trees]
    if found["bgammon"]:
        lines = yield from bgammon.split_matches(text)
        return [bgammon.read_bgammon(match) for match in lines]
    return [mat_reader.read_mat(match) for match in (yield from mat_reader.split_matches(text))]


def _read_record(text: str) -> Slices[Match]:
    return (yield from replaying(load(text)))


def _matches(readers: Sequence[_Reader]) -> Slices[Contents]:
    """A match that cannot be read is named in `left_out`, and the others are still read."""
    matches: list[Match] = []
    left_out: list[str] = []
    errors: list[BackgammonError] = []
    games = 0
    for number, reader in enumerate(readers, 1):
        try:
            found = yield from reader
            match = (yield from replay(found)) if isinstance(found, Transcript) else found
        except BackgammonError as error:
            errors.append(error)
            sentence = _("Match {number} of the file is left out. {cause}")
            left_out.append(sentence.format(number=number, cause=error))
            continue
        if match:
            games += len(match.games)
            check_games(games)
            matches.append(galaxy.corrected(match))
            left_out += found.left_out if isinstance(found, Transcript) else ()
    if errors and not matches:
        raise errors[0]
    return Contents(tuple(matches), left_out=tuple(dict.fromkeys(left_out)))
