"""Which of the text among a list's positions is whose note."""

import re
from collections.abc import Sequence
from contextlib import suppress
from textwrap import dedent

from bgcore.errors import BackgammonError
from bgcore.formats.positions.any_format import find_position
from bgcore.formats.positions.xgid import BOARD
from bgcore.rules import Game

_XGID = re.compile(rf"(?i)(?:https?://\S*?)?(?:xgid ?[=:] ?)?{BOARD}(?: ?: ?-?\w+){{8,9}}")
_CELL = re.compile(r'[^\s"]+')
_QUOTED_CELL = re.compile(r'(?<![^,;\t])"((?:[^"]|"")*+)"(?=[;\t]|,(?! )|\Z)')
_FORUM_TAG = re.compile(r"(?i)\[/?(?:code|pre|quote)\]")
_LEAD = re.compile(r"(?i)^\s*(?:\d+[.):]|[-*•>]\s)|(?:\bposition[ -]|\b\w*)id ?[:=]\s*$")
"""A list's numbering, and an ID's label."""
_SEPARATORS = " \t,;:#|–—"
_DIAGRAM = re.compile(
    r"\s*(?:\|.*\||\+[-\d]{20,}\+|[v^]\|).*|X:.*\sO:.*|Score is X:.*|Pip count .*|Cube: \d+.*"
    r"|[XO] (?:to play \d\d|on roll, cube action)\s*|eXtreme Gammon Version.*"
)
"""The lines by which programs draw the position that the ID gives, and sign it."""
_FILLER = re.compile(r"[,;]+|```\w*")
"""A spreadsheet's empty row, and a forum's mark for code."""


def beside(line: str, game: Game, rest: str) -> str:
    """What a line says apart from its position."""
    found = _XGID.search(line) or next(
        (cell for cell in _CELL.finditer(line) if _gives(cell[0], game)), None
    )
    if found is None:
        return ""
    parts = _LEAD.sub("", line[: found.start()]), line[found.end() :] + rest
    return " ".join(filter(None, map(_unquoted, parts)))


def around(lines: Sequence[str], spans: Sequence[range]) -> list[list[int]]:
    """For each position's lines, the other lines that belong to it.

    Text goes with the position above it. Headings go with the one below: a single line after
    a blank one, or any text where each position has some above it and the last none below.
    """
    starts, stops = [span.start for span in spans], [span.stop for span in spans]
    gaps = [range(*ends) for ends in zip([0, *stops], [*starts, len(lines)], strict=True)]
    headings = [_last_paragraph(lines, gap) for gap in gaps[:-1]]
    ends_bare = not any(lines[at].strip() for at in gaps[-1])
    if not (all(headings) and ends_bare):
        pairs = zip(headings, gaps, strict=False)
        headings = [heading if len(heading) == 1 < len(gap) else range(0) for heading, gap in pairs]
        # What stands above the first is the list's title, unless others have a heading too.
        headings[0] = _last_paragraph(lines, gaps[0]) if any(headings[1:]) else range(0)
    return [
        [*heading, *(at for at in gap if at not in next_heading)]
        for heading, gap, next_heading in zip(
            headings, gaps[1:], [*headings[1:], range(0)], strict=True
        )
    ]


def end_of_row(lines: Sequence[str], start: int, limit: int) -> int:
    """A spreadsheet's cell in quotes may go on for several lines."""
    if lines[start].count('"') % 2 and re.search('[,;\t]"', lines[start]):
        return next(
            (at + 1 for at in range(start + 1, limit) if lines[at].count('"') % 2), start + 1
        )
    return start + 1


def note_of(lines: Sequence[str]) -> str:
    spaced = (_FORUM_TAG.sub("", line).replace("\xa0", " ").rstrip() for line in lines)
    kept = (line for line in spaced if not (_DIAGRAM.fullmatch(line) or _FILLER.fullmatch(line)))
    text = dedent("\n".join(kept))
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def _gives(cell: str, game: Game) -> bool:
    with suppress(BackgammonError):
        return find_position(cell) == game
    return False


def _unquoted(text: str) -> str:
    """A spreadsheet puts a cell in quotes, and doubles those in it."""
    text = re.sub(r'^"(?=[,;\t]|$)|(?<=[,;\t])"$', "", text).strip(_SEPARATORS).removeprefix("- ")
    return _QUOTED_CELL.sub(lambda cell: cell[1].replace('""', '"'), text)


def _last_paragraph(lines: Sequence[str], gap: range) -> range:
    blank = (at for at in reversed(gap) if not lines[at].strip())
    return range(next(blank, gap.start - 1) + 1, gap.stop)
