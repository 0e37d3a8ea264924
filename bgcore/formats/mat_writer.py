"""Writes a .mat file, in the layout of GNU Backgammon and with the headers of eXtreme Gammon."""

import re
from collections.abc import Iterator

from bgcore.errors import FormatError
from bgcore.formats.foreign import Export, left_out, require_standard
from bgcore.formats.mat_reader import HEADERS, SWITCHES
from bgcore.formats.omissions import ALTERED_TEXT, games_of, held_by_neither, one_line
from bgcore.formats.remarks import same_board
from bgcore.language import N_, _
from bgcore.rules import BAR, Beaver, Double, Game, Match, Move, Pass, Phase, Roll, Take
from bgcore.rules.imported import Illegal, Raccoon, SetUp
from bgcore.rules.match import GameLog

_NAME = N_("A .mat file")
_COLUMN = 34
"""Wider than four hits, so that two spaces always part the columns."""
_LONGEST_TEXT = 200
"""A reader with a short line buffer would take the rest of a longer line for a new one."""

Players = tuple[str, str]


def write_mat(match: Match) -> Export:
    require_standard(match.settings.variant, _(_NAME))
    players = _name(match.players[0]) or "White", _name(match.players[1]) or "Black"
    lines = [*_headers(match, players), "", f" {match.settings.length} point match"]
    for number, log in enumerate(games_of(match), 1):
        try:
            lines += ["", f" Game {number}", *_game(log, players)]
        except FormatError as error:
            raise error.at(_("Game {number}").format(number=number)) from None
    details = [getattr(match.details, name) for name in HEADERS]
    things = {
        N_("comments on moves"): any(log.comments for log in match.games),
        N_("a cube that starts above 1"): any(_opening_cube(log) > 1 for log in match.games),
        ALTERED_TEXT: players != match.players or details != list(map(_quotable, details)),
    }
    lost = [*held_by_neither(match), *(thing for thing, present in things.items() if present)]
    return Export("\n".join(lines) + "\n", left_out(_(_NAME), lost))


def _quotable(text: str) -> str:
    return one_line(text.replace('"', "'"))[:_LONGEST_TEXT].strip()


def _name(text: str) -> str:
    """The format has no escapes. These characters would end a name, or open a comment or quote."""
    return re.sub("[:;]|^[#>]", "_", _quotable(text))


def _headers(match: Match, players: Players) -> Iterator[str]:
    settings = match.settings
    details = match.details._replace(
        date=re.sub(r"^(\d{4})-(\d\d)-(\d\d)$", r"\1.\2.\3", match.details.date)
    )
    headers = {key: _quotable(getattr(details, name)) for name, key in HEADERS.items()}
    headers |= {"Player 1": players[0], "Player 2": players[1], "Variation": "Backgammon"}
    for option, key in SWITCHES.items():
        if settings.applies(option):
            headers[key] = "On" if getattr(settings, option) else "Off"
    if not settings.cube:
        headers["CubeLimit"] = "1"
    yield from (f'; [{key} "{value}"]' for key, value in headers.items() if value)
    for line in map(one_line, details.comment.splitlines()):
        # The second semicolon keeps a comment from being read as a header.
        yield from (f";; {line[at:][:_LONGEST_TEXT]}" for at in range(0, len(line), _LONGEST_TEXT))


def _opening_cube(log: GameLog) -> int:
    ties = (entry.after for entry in log.entries if entry.after.phase is Phase.OPENING)
    return max(game.cube.value for game in (log.start, *ties))


def _game(log: GameLog, players: Players) -> Iterator[str]:
    start = log.start
    if not same_board(start, Game.start(start.settings)) or start.cube.owner is not None:
        raise _set_up_refused()
    left, right = (f"{name} : {points}" for name, points in zip(players, start.score, strict=True))
    yield f" {left:<{_COLUMN + 2}}  {right}"
    rows: list[list[str]] = []
    for player, text in _entries(log, players):
        if not rows or not player or rows[-1][1]:
            rows.append(["", ""])
        rows[-1][player] = text
    for number, (left, right) in enumerate(rows, 1):
        yield f"{number:3}) {left:<{_COLUMN - 2}}  {right}".rstrip() + " "
    if result := log.game.result:
        indent = " " * (6 + _COLUMN * result.winner)
        ends_match = 0 < start.settings.length <= log.game.score_after[result.winner]
        points = f"{result.points} point" + "s" * (result.points != 1)
        yield f"{indent}Wins {points}" + " and the match" * ends_match


def _set_up_refused() -> FormatError:
    return FormatError(
        "set-up", _("A .mat file cannot hold a set-up position. Use .sgf or our own record.")
    )


def _entries(log: GameLog, players: Players) -> list[tuple[int, str]]:
    start = log.start
    entries = [(start.turn, f"{_dice(start)} ???")] if start.dice else []
    if start.standing is Phase.DOUBLED:
        entries.append((start.turn, f" Doubles => {2 * start.cube.value}"))
    redoubled = False
    for entry in log.entries:
        before, after, player = entry.before, entry.after, entry.player
        match entry.action:
            case Roll() if after.dice:
                entries.append((player, f"{_dice(after)} ???"))
            case Move():
                steps = (f"{step.source}/{step.target}" + "*" * step.hits for step in entry.steps)
                entries[-1] = player, " ".join([_dice(before), *steps])
            case Illegal(Move()):
                entries[-1] = player, f"{_dice(before)} {_illegal_play(after, player, players)}"
            case SetUp() if before.cube == after.cube and same_board(before, after):
                pass
            case SetUp() if before.cube == after.cube and entries and ":" in entries[-1][1]:
                player, text = entries[-1]
                entries[-1] = player, f"{text[:3]} {_illegal_play(after, player, players)}"
            case SetUp():
                raise _set_up_refused()
            case Double() | Beaver() | Raccoon() | Illegal():
                redoubled = before.phase is not Phase.ROLL
                word = "Beavers" if redoubled else "Doubles"
                entries.append((player, f" {word} => {2 * after.cube.value}"))
            case Take() if not redoubled:
                entries.append((player, " Takes"))
            case Pass():
                entries.append((player, " Drops"))
    return entries


def _dice(game: Game) -> str:
    return "".join(map(str, game.dice or ())) + ":"


def _illegal_play(game: Game, offender: int, players: Players) -> str:
    """Snowie's way, which gives the position that the play left."""
    roller = 1 - offender
    own, other = game.side(roller), game.side(offender)
    value, owner = game.cube
    names = (re.sub(r"\W", "", players[player])[:20] or "_" for player in (roller, offender))
    fields = (
        *(game.settings.length, int(game.settings.jacoby), 1, 0, offender, *names),
        *(int(game.crawford), game.score[roller], game.score[offender]),
        *(value, {roller: 1, offender: -1, None: 0}[owner], -other[BAR]),
        *(own[point] - other[BAR - point] for point in range(1, BAR)),
        *(own[BAR], 0, 0),
    )
    return f"Illegal play ({';'.join(map(str, fields))};)"
