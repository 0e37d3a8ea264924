"""A text that holds one position, or a list with one on each line."""

import re
from itertools import pairwise

from bgcore.errors import BackgammonError, FormatError
from bgcore.formats import omissions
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


def read_positions(text: str) -> Slices[tuple[list[Game], list[str]]]:
    """The positions, and a sentence for the lines that gave none. Raises if all are bad."""
    first = _found(text[:_LONGEST_PASTE])
    if first is None:
        return [], []
    lines = text.split("\n")
    starts = yield from _lines_with_positions(lines)
    games: list[Game] = []
    faults = []
    last = ""
    used = set(starts)
    for start, end in pairwise([*starts, len(lines)]):
        line = lines[start][:_LONGEST_LINE]
        found = _found(line)
        if isinstance(found, Game) and end > start + 1:
            # A GNU ID may have its second half on the next line.
            whole = _found(f"{line}\n{lines[start + 1][:_LONGEST_LINE]}")
            if whole and whole != found:
                found = whole
                used.add(start + 1)
        if isinstance(found, BackgammonError):
            faults.append(_("Line {line} is left out. {cause}").format(line=start + 1, cause=found))
        elif found and not (games and _is_repeat(games[-1], last, found, line)):
            games.append(found)
            last = line
        yield
    if isinstance(first, Game) and len(games) < 2:
        # A single position may be spread over its text in any way.
        return [first], faults if games else []
    if isinstance(first, BackgammonError) and not games:
        raise first
    others = (at + 1 for at, line in enumerate(lines) if at not in used and line.strip())
    return games, [*faults, *omissions.other_lines(others)]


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
