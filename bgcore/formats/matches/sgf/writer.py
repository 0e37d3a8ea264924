"""Writes an .sgf file as GNU Backgammon does. White is player 0."""

from collections import defaultdict
from collections.abc import Iterator

from bgcore import __version__
from bgcore.errors import printable
from bgcore.formats.foreign import VARIATIONS, Export, dice_of, left_out, require_variant
from bgcore.formats.matches.sgf.reader import COLOURS, DETAILS, LETTERS
from bgcore.formats.matches.sgf.syntax import format_property
from bgcore.formats.matches.writing import (
    ALTERED_TEXT,
    altered_names,
    games_of,
    names_for,
    one_line,
    things_lost,
)
from bgcore.language import N_, _
from bgcore.rules import BAR, Beaver, Double, Game, Match, Move, Pass, Phase, Roll, Take
from bgcore.rules.game import Ending
from bgcore.rules.imported import Illegal, Raccoon, SetUp
from bgcore.rules.match import GameLog

_NAME = N_("An .sgf file")


def write_sgf(match: Match) -> Export:
    require_variant(match.settings.variant, _(_NAME), VARIATIONS)
    trees = [
        "(;" + "\n;".join(_nodes(_root(match, number, log), log)) + ")\n"
        for number, log in enumerate(games_of(match))
    ]
    comments = [note.text for log in match.games for note in log.comments]
    entries = (entry for log in match.games for entry in log.entries)
    things = {
        N_("the stake"): match.settings.stake,
        N_("the cube's limit"): match.settings.cube_limit,
        N_("the beaver rule"): match.settings.beavers,
        N_("illegal plays, only the positions they left"): any(
            isinstance(entry.action, Illegal) and entry.is_play for entry in entries
        ),
        ALTERED_TEXT: any(text != _lines(text) for text in (*match.details, *comments)),
    }
    lost = left_out(_(_NAME), things_lost(match, things))
    return Export("".join(trees), lost + altered_names(match, names_for(match, one_line)))


def _lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def _root(match: Match, number: int, log: GameLog) -> str:
    settings, start = match.settings, log.start
    rules = {
        "NoCube": not settings.cube,
        "Crawford": settings.crawford,
        "CrawfordGame": start.crawford,
        "Jacoby": settings.jacoby,
        VARIATIONS[settings.variant].sgf: True,
    }
    white, black = start.score
    texts = dict(zip(("PW", "PB"), names_for(match, one_line), strict=True))
    if number == 0:
        texts |= {key: _lines(getattr(match.details, name)) for name, key in DETAILS.items()}
    texts["RU"] = ":".join(rule for rule, holds in rules.items() if rule and holds)
    if result := log.game.result:
        resigned = "R" * (result.ending in (Ending.RESIGNED, Ending.TIMED_OUT))
        texts["RE"] = f"{COLOURS[result.winner]}+{result.points}{resigned}"
    return (
        f"FF[4]GM[6]CA[UTF-8]AP[bgcore:{__version__}]"
        f"MI[length:{settings.length}][game:{number}][ws:{white}][bs:{black}]"
    ) + "".join(format_property(key, text) for key, text in texts.items() if text)


def _nodes(root: str, log: GameLog) -> list[str]:
    start = log.start
    nodes = [root]
    if start.phase is not Phase.OPENING:
        nodes += _set_up(start)
    # Where each entry's nodes end, for the comments that follow it.
    ends = [0]
    for entry in log.entries:
        before, after, colour = entry.before, entry.after, COLOURS[entry.player]
        match entry.action:
            case Roll() if after.dice:
                if before.phase is Phase.OPENING and after.cube.value > 1:
                    nodes.append(f"CV[{after.cube.value}]")
                nodes.append(f"PL[{colour}]DI[{dice_of(after)}]")
            case Move():
                letters = LETTERS[entry.player]
                hops = "".join(letters[step.source] + letters[step.target] for step in entry.steps)
                nodes[-1] = f"{colour}[{dice_of(before)}{hops}]"
            case Illegal(Move()) | SetUp():
                nodes += _set_up(after)
            case Double() | Beaver() | Raccoon() | Illegal():
                nodes.append(f"{colour}[double]")
            case Take():
                nodes.append(f"{colour}[take]")
            case Pass():
                nodes.append(f"{colour}[drop]")
        ends.append(len(nodes) - 1)
    comments = defaultdict(list)
    for note in log.comments:
        comments[ends[note.after]].append(_lines(note.text))
    for index, texts in comments.items():
        nodes[index] += format_property("C", "\n".join(texts))
    return nodes


def _set_up(game: Game) -> Iterator[str]:
    board = f"PL[{COLOURS[game.turn]}]AE[a:y]"
    for player, colour in enumerate(COLOURS):
        side = game.side(player)
        if letters := "".join(LETTERS[player][place] * side[place] for place in range(1, BAR + 1)):
            board += format_property(f"A{colour}", *letters)
    yield board
    value, owner = game.cube
    if game.settings.cube:
        yield f"CV[{value}]"
        yield f"CP[{'c' if owner is None else COLOURS[owner].lower()}]"
