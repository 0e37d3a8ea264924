"""A text that holds one position, or a list with one on each line."""

import re
from itertools import pairwise
from typing import NamedTuple

from bgcore.errors import BackgammonError, FormatError
from bgcore.formats import omissions
from bgcore.formats.contents import NotedPosition
from bgcore.formats.positions import list_notes, xg_text
from bgcore.formats.positions.any_format import find_position
from bgcore.formats.positions.xgid import BOARD
from bgcore.formats.slices import Slices
from bgcore.language import _
from bgcore.rules import Game

MAX_POSITIONS = 10_000
_LONGEST_PASTE = 100_000
"""How far into a text the first position is looked for."""
_LONGEST_LINE = 2000
_MAY_HOLD_ONE = re.compile(":[^:]*+:|[;%=]|[A-Za-z0-9+/]{14}")
_LINES_A_SLICE = 20


class _Listed(NamedTuple):
    lines: range
    found: Game | BackgammonError
    beside: str = ""


def read_positions(text: str) -> Slices[tuple[list[NotedPosition], list[str]]]:
    """The positions, and a sentence for the lines that gave none. Raises if all are bad."""
    first = _found(text[:_LONGEST_PASTE])
    if first is None:
        return [], []
    lines = text.split("\n")
    listed = yield from _listed(lines)
    noted: list[NotedPosition] = []
    faults, used, last = [], set[int](), ""
    others = list_notes.around(lines, [each.lines for each in listed]) if listed else []
    for (span, found, beside), around in zip(listed, others, strict=True):
        used.update(span)
        if isinstance(found, BackgammonError):
            sentence = _("Line {line} is left out. {cause}")
            faults.append(sentence.format(line=span.start + 1, cause=found))
            continue
        used.update(around)
        texts = {at: lines[at] for at in around} | ({span.start: beside} if beside else {})
        note = list_notes.note_of([texts[at] for at in sorted(texts)])
        if noted and _is_repeat(noted[-1].game, last, found, lines[span.start]):
            found, earlier = noted[-1].game, noted.pop().note
            note = f"{earlier}\n{note}".strip()
        else:
            last = lines[span.start]
        noted.append(NotedPosition(found, note, xg_text.rollouts_in(note, found)))
        yield
    if isinstance(first, Game) and len(noted) < 2:
        # A single position may be spread over its text in any way.
        is_same = bool(noted) and noted[0].game == first
        return noted if is_same else [NotedPosition(first)], faults if noted else []
    if isinstance(first, BackgammonError) and not noted:
        raise first
    unused = (at + 1 for at, line in enumerate(lines) if at not in used and line.strip())
    return noted, [*faults, *omissions.other_lines(unused)]


def _listed(lines: list[str]) -> Slices[list[_Listed]]:
    listed = []
    starts = yield from _lines_with_positions(lines)
    for start, end in pairwise([*starts, len(lines)]):
        span = range(start, list_notes.end_of_row(lines, start, end))
        # The end of a long row is not searched, but belongs to the note.
        line = lines[start][:_LONGEST_LINE]
        rest = "\n".join(lines[start : span.stop]).removeprefix(line)
        found = _found(line)
        if isinstance(found, Game) and end > start + 1:
            # A GNU ID may have its second half on the next line.
            whole = _found(f"{line}\n{lines[start + 1][:_LONGEST_LINE]}")
            if whole and whole != found:
                found, span = whole, range(start, start + 2)
        if isinstance(found, Game):
            listed.append(_Listed(span, found, list_notes.beside(line, found, rest)))
        elif found:
            listed.append(_Listed(span, found))
        yield
    return listed


def _found(text: str) -> Game | BackgammonError | None:
    try:
        return find_position(text)
    except BackgammonError as error:
        return error


def _lines_with_positions(lines: list[str]) -> Slices[list[int]]:
    starts = []
    for at, line in enumerate(lines):
        if _MAY_HOLD_ONE.search(line) and _found(line[:_LONGEST_LINE]):
            starts.append(at)
        if len(starts) > MAX_POSITIONS:
            raise FormatError(
                "too-many-positions",
                _("This has more than {limit:,} positions, the most that can be opened."),
                limit=MAX_POSITIONS,
            )
        if at % _LINES_A_SLICE == 0:
            yield
    return starts


def _is_repeat(game: Game, text: str, other: Game, other_text: str) -> bool:
    """A post often gives one position twice: as an XGID, and for another program."""
    is_xgid, other_is_xgid = (bool(re.search(BOARD, each)) for each in (text, other_text))
    return is_xgid != other_is_xgid and (game.position, game.dice) == (other.position, other.dice)
