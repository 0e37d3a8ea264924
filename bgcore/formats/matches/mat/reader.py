"""Reads the Jellyfish-style .mat and .txt files that most programs and servers export."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from bgcore.formats.intake import check_games
from bgcore.formats.matches.mat.headers import POST_CRAWFORD, Headers
from bgcore.formats.matches.mat.rows import Row, read_rows
from bgcore.formats.matches.transcript import (
    Commented,
    Event,
    GameTranscript,
    Placed,
    Played,
    Transcript,
    Warned,
    unread,
)
from bgcore.formats.positions.xgid import BOARD, parse_board
from bgcore.formats.slices import Slices
from bgcore.language import _

SIGNATURE = r"game[^\S\n]*+[0-9]++[^\S\n]*+:?[^\S\n]*+$"

_GAME = re.compile(SIGNATURE, re.IGNORECASE)
_LENGTH = re.compile(
    r"(?i)([0-9]{1,9})[- ]?points? match\W*|(?:money|unlimited) (?:session|game|match)\W*"
)
# GNU Backgammon runs a long left half into the right name. The lookahead bounds backtracking.
_SCORES = re.compile(r"(?=.*: ?[0-9]{1,9}$)(.*?) ?: ?([0-9]{1,9}+) ?(.*?) ?: ?([0-9]{1,9})")
_HEADER = re.compile(r'[;#]? ?\[ ?(?:(\w[\w ]*?) ?"(.*)"|(matchtitle) (.*)) ?\]', re.IGNORECASE)
_SET_POSITION = re.compile(rf"(?i:; ?set pos) ?= ?({BOARD})(?: ?/ ?(-?[0-9]{{1,2}}))?")
_ROW_NUMBER = re.compile(r"(?<!\S)[0-9]{1,6} ?\)")
_RUN_ON = re.compile(r"(?i)(?:bar|[0-9]{1,2})/\w")
_COLUMN_GAP = re.compile(r"\S {10,}+\S")
_FIRST_ROW = re.compile(r"(?m)^(?:[^\S\n]|>)*+1 ?\)[^\S\n]*+[1-6]-?[1-6] ?:")
_LONGEST_LINE = 1000
_LINES_A_SLICE = 500


@dataclass(slots=True)
class _Block:
    """The lines under one `Game N`."""

    game: GameTranscript = field(default_factory=GameTranscript)
    names: tuple[str, str] | None = None
    rows: list[Row | Event] = field(default_factory=list)
    has_rows: bool = False


@dataclass(slots=True)
class _Sheet:
    length: int | None = None
    headers: Headers = field(default_factory=Headers)
    comments: list[str] = field(default_factory=list)
    blocks: list[_Block] = field(default_factory=list)
    begun: bool = False
    """A game has shown a score or a row, so that its `Game N` was no mere title."""
    aligned: bool = False


def read_gam(text: str) -> Slices[Transcript | None]:
    """One game with no title. The line above its first row has the names, or the score."""
    first_row = _FIRST_ROW.search(text)
    if first_row is None:
        return None
    above, _newline, heading = text[: first_row.start()].rstrip("\n\t >").rpartition("\n")
    heading, rows = _unquoted(heading).replace("\xa0", " ").strip(), text[first_row.start() :]
    names = re.split(r"\s{2,}|\t", heading)
    names = names if len(names) > 1 else heading.split()
    if _SCORES.fullmatch(" ".join(heading.split())[:_LONGEST_LINE]):
        return (yield from read_mat(f"{above}\nGame 1\n{heading}\n{rows}"))
    transcript = yield from read_mat(f"{above}\n{heading}\nGame 1\n{rows}")
    if transcript and len(names) == 2 and heading[0] not in ";#" and heading[-1] not in ":,":
        return transcript._replace(players=(names[0], names[1]))
    return transcript


def split_matches(text: str) -> Slices[list[str]]:
    """The text of each match, from its first header on."""
    lines = text.split("\n")
    starts = [0]
    heading: int | None = None
    title, has_length, games = "", False, 0
    players: set[str] | None = None
    for at, line in enumerate(lines):
        if at % _LINES_A_SLICE == 0:
            yield
        words = " ".join(_unquoted(line.replace("\xa0", " ")).split())
        if len(words) > _LONGEST_LINE:
            continue
        is_length, is_title = bool(_LENGTH.fullmatch(words)), bool(_GAME.fullmatch(words))
        if is_length or is_title or _HEADER.fullmatch(words):
            heading = at if heading is None else heading
            title, has_length = words if is_title else title, has_length or is_length
            games += is_title
            check_games(games)
        elif (scores := title and _SCORES.fullmatch(words)) or _ROW_NUMBER.match(words):
            if title:
                names = {scores[1], scores[3]} if scores else set()
                is_first = re.search(r"\D1\D*$", title) or (names and players and names != players)
                at_zero = scores and not (int(scores[2]) or int(scores[4]))
                if players is not None and heading and is_first and (has_length or at_zero):
                    starts.append(heading)
                players = names
            if players is not None:
                heading, title, has_length = None, "", False
    return ["\n".join(lines[start:end]) for start, end in pairwise([*starts, len(lines)])]


def read_mat(text: str) -> Slices[Transcript | None]:
    """Takes the text of one match. None if it holds no game."""
    sheet = _Sheet()
    for number, line in enumerate(text.replace("\xa0", " ").split("\n")):
        _read_line(sheet, _unquoted(line))
        if number % _LINES_A_SLICE == 0:
            yield
    headers = sheet.headers
    named = (headers.get("Player 1", "White"), headers.get("Player 2", "Black"))
    players = next((block.names for block in sheet.blocks if block.names), named)
    games = []
    for block in sheet.blocks:
        game = block.game
        read_rows(game, block.rows, sheet.aligned)
        yield
        if game.score or any(isinstance(event, Played | Placed) for event in game.events):
            if block.names == players[::-1] != players:
                game.swap_sides()
            games.append(game)
    if not games:
        return None
    if headers.get(POST_CRAWFORD):
        games[0].crawford = False
    if sheet.length is None:
        sentence = _("The file gives no match length, and is read as a money session.")
        games[0].events.insert(0, Warned(sentence))
    return Transcript(
        headers.variant(),
        sheet.length or 0,
        players,
        headers.options(),
        headers.details("\n".join(sheet.comments)),
        games,
        headers.cube_limit(),
        headers.stake(),
        headers.left_out(),
    )


def _unquoted(line: str) -> str:
    """Mail quotes with “>”."""
    return line[line.rfind(">", 0, len(line) - len(line.lstrip("> "))) + 1 :]


def _read_line(sheet: _Sheet, line: str) -> None:
    words = " ".join(line.split())
    if not words:
        return
    block = sheet.blocks[-1] if sheet.blocks else None
    if len(words) > _LONGEST_LINE and words[0] not in ";#":
        if block and _ROW_NUMBER.match(words):
            block.rows.append(unread(words))
    elif len(words) <= _LONGEST_LINE and (found := _HEADER.fullmatch(words)):
        sheet.headers.add(found[1] or found[3], found[2] or found[4] or "")
    elif block and (found := _SET_POSITION.fullmatch(words)):
        block.rows.append(_set_position(found[1], int(found[2] or 0)))
    elif words[0] in ";#":
        if (comment := words.lstrip(";# ")) and block:
            block.rows.append(Commented(comment))
        elif comment:
            sheet.comments.append(comment)
    elif found := _LENGTH.fullmatch(words):
        if not sheet.begun:
            sheet.length = int(found[1] or 0)
    elif _GAME.fullmatch(words):
        sheet.blocks.append(_Block())
        check_games(len(sheet.blocks))
    elif block:
        _read_game_line(block, line, words)
        sheet.begun = sheet.begun or block.has_rows or block.names is not None
        sheet.aligned = sheet.aligned or bool(sheet.begun and _COLUMN_GAP.search(line.expandtabs()))


def _read_game_line(block: _Block, line: str, words: str) -> None:
    if not (block.names or block.has_rows) and (found := _SCORES.fullmatch(words)):
        block.names = found[1], found[3]
        block.game.score = int(found[2]), int(found[4])
    elif _ROW_NUMBER.match(words):
        if block.names and block.names[0] and not block.has_rows:
            # Some programs leave the score line's left half standing in the first row.
            fragment = re.escape(block.names[0]) + r" *: *[0-9]+(?![0-9/:])"
            line = re.sub(rf"(?<=\) ){fragment}", lambda found: " " * len(found[0]), line, count=1)
        block.rows += [Row(text, numbered=True) for text in _ROW_NUMBER.split(line)[1:]]
        block.has_rows = True
    elif _RUN_ON.match(words) and block.rows and isinstance(last := block.rows[-1], Row):
        if last.numbered and len(last.text) < _LONGEST_LINE:
            block.rows[-1] = last._replace(text=f"{last.text} {words}")
    else:
        block.rows.append(Row(line, numbered=False))


def _set_position(board: str, cube: int) -> Placed:
    """The cube is a power of two, negative where the left player owns it."""
    owner = int(cube > 0) if cube else None
    return Placed(sides=parse_board(board), cube=1 << abs(cube), owner=(owner,))
