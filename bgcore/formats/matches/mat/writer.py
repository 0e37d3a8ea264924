"""Writes a .mat file, in the layout of GNU Backgammon and with the headers of eXtreme Gammon."""

import re
from collections.abc import Iterator
from itertools import count

from bgcore.formats.foreign import VARIATIONS, Export, dice_of, left_out, require_variant
from bgcore.formats.matches.mat.headers import HEADERS, POST_CRAWFORD, SWITCHES
from bgcore.formats.matches.warnings import same_board
from bgcore.formats.matches.writing import (
    ALTERED_TEXT,
    altered_names,
    games_of,
    names_for,
    one_line,
    things_lost,
)
from bgcore.formats.positions.xgid import format_board
from bgcore.language import N_, _
from bgcore.rules import BAR, Beaver, Double, Game, Match, Move, Pass, Phase, Roll, Take
from bgcore.rules.imported import Illegal, Raccoon, SetUp
from bgcore.rules.match import GameLog, is_crawford

_NAME = N_("A .mat file")
_COLUMN = 34
"""Wider than four hits, so that two spaces always part the columns."""
_LONGEST_TEXT = 200
"""A reader with a short line buffer would take the rest of a longer line for a new one."""

Players = tuple[str, str]


def write_mat(match: Match) -> Export:
    require_variant(match.settings.variant, _(_NAME), VARIATIONS)
    players = names_for(match, _name)
    games = games_of(match)
    lines = [*_headers(match, players), "", f" {match.settings.length} point match"]
    for number, log in enumerate(games, 1):
        lines += ["", f" Game {number}", *_game(log, players)]
    details = [getattr(match.details, name) for name in HEADERS]
    things = {
        N_("comments on moves"): any(log.comments for log in match.games),
        N_("a centred cube above 1, or an owned cube on 1"): any(map(_has_odd_cube, match.games)),
        N_("who is on roll before the first roll"): any(
            log.start.turn and not log.entries for log in games
        ),
        ALTERED_TEXT: details != list(map(_quotable, details)),
    }
    lost = left_out(_(_NAME), things_lost(match, things))
    return Export("\n".join(lines) + "\n", lost + altered_names(match, players))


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
    headers |= {"Player 1": players[0], "Player 2": players[1]}
    headers["Variation"] = VARIATIONS[settings.variant].mat
    for option, key in SWITCHES.items():
        if settings.applies(option):
            headers[key] = "On" if getattr(settings, option) else "Off"
    first = match.games[0].start if match.games else match.game
    if is_crawford(settings, (0, 0), first.score) and not first.crawford:
        headers[POST_CRAWFORD] = "On"
    if not settings.cube:
        headers["CubeLimit"] = "1"
    elif settings.cube_limit:
        headers["CubeLimit"] = str(settings.cube_limit)
    if settings.stake:
        headers["Stake"] = f"{settings.stake:.9f}".rstrip("0").rstrip(".")
    yield from (f'; [{key} "{value}"]' for key, value in headers.items() if value)
    for line in map(one_line, details.comment.splitlines()):
        # The second semicolon keeps a comment from being read as a header.
        yield from (f";; {line[at:][:_LONGEST_TEXT]}" for at in range(0, len(line), _LONGEST_TEXT))


def _has_odd_cube(log: GameLog) -> bool:
    games = (log.start, *(entry.after for entry in log.entries))
    return any((game.cube.value > 1) == (game.cube.owner is None) for game in games)


def _game(log: GameLog, players: Players) -> Iterator[str]:
    start = log.start
    left, right = (f"{name} : {points}" for name, points in zip(players, start.score, strict=True))
    yield f" {left:<{_COLUMN + 2}}  {right}"
    rows: list[list[str]] = []
    for player, text in _entries(log, players):
        if player is None:
            rows.append([text])
            continue
        if player == 0 or not rows or rows[-1][1:] != [""]:
            rows.append(["", ""])
        rows[-1][player] = text
    if result := log.game.result:
        ends_match = 0 < start.settings.length <= log.game.score_after[result.winner]
        wins = f" Wins {result.points} point" + "s" * (result.points != 1)
        wins += " and the match" * ends_match
        if result.winner and rows and rows[-1][1:] == [""]:
            rows[-1][1] = wins
        else:
            rows.append([" " * (5 + _COLUMN * result.winner) + wins])
    numbers = count(1)
    for row in rows:
        # GNU Backgammon misreads a numbered row that ends before the right column.
        yield f"{next(numbers):3}) {row[0]:<{_COLUMN - 2}}  {row[1]}" if row[1:] else row[0]


def _entries(log: GameLog, players: Players) -> list[tuple[int | None, str]]:
    """Each entry with its column, or with None for a line of its own."""
    entries: list[tuple[int | None, str]] = []
    start = log.start
    if not same_board(start, Game.start(start.settings)) or start.cube.owner is not None:
        entries.append((None, _set_position(start)))
    last_play = max((at for at, entry in enumerate(log.entries) if entry.is_play), default=0)
    beavered = False
    for at, entry in enumerate(log.entries):
        before, after, player = entry.before, entry.after, entry.player
        roll = f"{dice_of(before)}:"
        match entry.action:
            case Roll() if after.dice:
                entries.append((player, f"{dice_of(after)}: ???"))
            case Move():
                steps = (f"{step.source}/{step.target}" + "*" * step.hits for step in entry.steps)
                entries[-1] = player, " ".join([roll, *steps])
            case Illegal(Move()):
                entries[-1] = player, f"{roll} {_illegal_play(after, player, players)}"
            case SetUp() if before.cube != after.cube or not same_board(before, after):
                entries.append((None, _set_position(after)))
            case Double() | Beaver() | Raccoon() | Illegal():
                # “Beavers” implies the take. GNU Backgammon adds it at the next play, and
                # spoils the following game if none comes.
                beavered = before.phase is not Phase.ROLL and at < last_play
                word = "Beavers" if beavered else "Doubles"
                entries.append((player, f" {word} => {2 * after.cube.value}"))
            case Take() if not beavered:
                entries.append((player, " Takes"))
            case Pass():
                entries.append((player, " Drops"))
    return entries


def _set_position(game: Game) -> str:
    value, owner = game.cube
    sign = {0: -1, 1: 1, None: 0}[owner]
    return f"; Set Pos={format_board(game)}/{sign * (value.bit_length() - 1)}"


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
