"""The entries in the rows of a .mat file, and whose they are."""

import re
from itertools import pairwise
from typing import NamedTuple

from bgcore.errors import FormatError
from bgcore.formats.foreign import sides_of
from bgcore.formats.matches.transcript import (
    Checkers,
    Cubed,
    Event,
    GameTranscript,
    Outcome,
    Played,
    Rolled,
    unread,
)
from bgcore.formats.notation import parse_play
from bgcore.rules import BAR, Double, Pass, Take

_DICE = r"([1-6])-?([1-6]) ?:"
_DOUBLES = "(?:re)?doubles?|beavers?|raccoons?"
_TAKES = "takes?|accepts?"
_DROPS = "drops?|pass(?:es)?|rejects?|refuses?"
_LOSES = "losses|loses|resigns?|resigned"
_LEVELS = "normal|single|gammon|backgammon|game|match"
_POINTS = r" ([0-9]{1,9}) ?(?:points?|pts?|games?)\b"
_SNOWIE = r"illegal\s+play\s*\((.*?);\s*\)"
_OPENER = re.compile(
    rf"(?<![\w/])(?:[0-9](?:-?[0-9])? ?:(?:\s*{_SNOWIE})?"
    rf"|(?:{_DOUBLES}|{_TAKES}|{_DROPS}|{_LOSES}|wins)\b)"
)
_NO_PLAY = re.compile(r"\(?(?:can ?not move|can['’]?t move|no (?:move|play)s?|none|-*)\)?\.?")
_RIGHT_COLUMN = 20
_ROW_NUMBER_WIDTH = 4


class Row(NamedTuple):
    text: str
    """Without its number."""
    numbered: bool


class _Loses(NamedTuple):
    player: int | None
    points: int | None


_Cell = Rolled | Played | Cubed | Outcome | _Loses


def read_rows(game: GameTranscript, rows: list[Row | Event], aligned: bool) -> None:
    """Fills in a game's events and outcome. `aligned`: the file has kept its columns."""
    loses: _Loses | None = None
    for row in rows:
        if not isinstance(row, Row):
            game.events.append(row)
            continue
        cells = _cells(row, aligned)
        # A line without a number, or below the result, may be the sender's own words.
        if (game.outcome or not row.numbered) and any(isinstance(cell, str) for cell in cells):
            continue
        for cell in cells:
            if isinstance(cell, str):
                game.events.append(unread(cell))
            elif isinstance(cell, Outcome):
                game.outcome = game.outcome or cell
            elif isinstance(cell, _Loses):
                loses = cell
            elif not (loses and isinstance(cell, Cubed) and cell.action != Double()):
                # Play that goes on has rejected the resignation.
                game.events.append(cell)
                loses = None
    if loses:
        outcome = game.outcome or Outcome(None, loses.points)
        winner = outcome.winner if loses.player is None else 1 - loses.player
        game.outcome = outcome._replace(winner=winner)
    _name_starter(game.events)


def _name_starter(events: list[Event]) -> None:
    """Without columns: a roll that stands alone in the first row is the right player's."""
    turns = [at for at, event in enumerate(events) if isinstance(event, Played | Cubed | Rolled)]
    if len(turns) > 1 and isinstance(first := events[turns[0]], Played) and first.player is None:
        events[turns[0]] = first._replace(player=1)


def _cells(row: Row, aligned: bool) -> list[_Cell | str]:
    """The entries of a row. What cannot be read comes back as text."""
    text = (" " * _ROW_NUMBER_WIDTH * row.numbered + row.text).expandtabs().lower()
    starts = [found.start() for found in _OPENER.finditer(text)]
    lead = text[: starts[0]] if starts else text
    players: list[int | None] = [0, 1]
    if len(lead) > _RIGHT_COLUMN:
        players = [1]
    elif len(starts) == 1:
        players = [0 if aligned and (row.numbered or row.text.startswith("  ")) else None]
    cells: list[_Cell | str] = [lead] if lead.strip() else []
    for index, (start, end) in enumerate(pairwise([*starts, len(text)])):
        player = players[index] if index < len(players) else None
        cells += _cell(" ".join(text[start:end].split()), player, row.numbered)
    return cells


def _cell(text: str, player: int | None, numbered: bool) -> list[_Cell | str]:
    if found := re.match(_DICE, text):
        return _roll(Played(player, (int(found[1]), int(found[2]))), text[found.end() :].strip())
    if found := re.fullmatch(rf"(?:{_DOUBLES})(?: ?(?:[=-]>|to)? ?([0-9]{{1,9}}))?\W*", text):
        return [Cubed(player, Double(), int(found[1]) if found[1] else None)]
    if found := re.fullmatch(rf"(?:({_TAKES})|{_DROPS})\W*", text):
        return [Cubed(player, Take() if found[1] else Pass())]
    if found := re.match(f"wins{_POINTS}", text):
        return [Outcome(player, int(found[1]), "match" in text)]
    if found := re.match(rf"(?:{_LOSES})(?:{_POINTS}|\W*$| (?:{_LEVELS}))", text):
        # On a line of its own it has been wrapped, and its column says nothing.
        return [_Loses(player if numbered else None, int(found[1]) if found[1] else None)]
    return [text]


def _roll(rolled: Played, play: str) -> list[_Cell | str]:
    if _NO_PLAY.fullmatch(play):
        return [rolled._replace(bare=not play)]
    if not play.strip("?"):
        return [Rolled(rolled.player, rolled.dice)]
    if (found := re.fullmatch(_SNOWIE, play)) and (leaves := _snowie_board(found[1])):
        return [rolled._replace(leaves=leaves)]
    try:
        return [rolled._replace(hops=parse_play(re.sub("[?!]", "", play)))]
    except FormatError:
        return [play, rolled]


def _snowie_board(text: str) -> tuple[Checkers, Checkers] | None:
    """Counted from the end, since the names before the board may hold semicolons."""
    fields = text.replace(" ", "").split(";")[-(BAR + 3) : -2]
    if len(fields) != BAR + 1 or not all(re.fullmatch("-?[0-9]{1,2}", each) for each in fields):
        return None
    roller, offender = sides_of([int(each) for each in fields])
    return offender, roller
