"""The decisions of real players in a folder of match files, each with what it lost."""

import argparse
import json
import tempfile
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from bgcore.analysis.judging.judgement import judge_action
from bgcore.engine.calls import Kernel
from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.errors import BackgammonError
from bgcore.formats import format_action, format_position, parse_action
from bgcore.formats.files import read_match
from bgcore.rules import Action, Game, Match, Move, Position, Turn
from bgcore.rules.hops import resolve
from bgcore.rules.referee import Entry

_PROGRAMS = ("android", "bgblitz", "generated", "raccoonbot")
"""Files whose names begin so hold the play of programs."""
_HELD_OUT = 3
"""One match in so many is never fitted to."""


class Decision(NamedTuple):
    position: str
    action: str
    loss: float
    counts: bool


class Person(NamedTuple):
    """One side of one match."""

    decisions: list[Decision]

    @property
    def pr(self) -> float:
        losses = sum(each.loss for each in self.decisions)
        return 500 * losses / max(sum(each.counts for each in self.decisions), 1)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    cache = Path(tempfile.gettempdir(), "bgcore-people")
    parser.add_argument("--matches", type=Path, metavar="DIR", help="holds real match files")
    parser.add_argument(
        "--cache", type=Path, default=cache, metavar="DIR", help=f"default: {cache}"
    )


def result_of(game: Game, play: str) -> Position:
    move = parse_action(play)
    assert game.dice
    assert isinstance(move, Move)
    return resolve(Turn.begin(game.position, game.dice), move.hops).position


def people(folder: Path, kernel: Kernel, cache: Path, *, held_out: bool) -> list[Person]:
    """Those to fit to, or the others. Judging is slow, so it is kept in the folder `cache`."""
    cache.mkdir(parents=True, exist_ok=True)
    found: list[Person] = []
    for key, match in _matches(folder).items():
        if held_out != (int(key, 16) % _HELD_OUT == 0):
            continue
        kept = cache / f"{key}.json"
        if not kept.exists():
            kept.write_text(json.dumps([list(_decisions(match, side, kernel)) for side in (0, 1)]))
        sides = json.loads(kept.read_text())
        found += (Person([Decision(*row) for row in rows]) for rows in sides)
    return found


def _matches(folder: Path) -> dict[str, Match]:
    """By their first plays, so that a match in two files is neither counted twice nor split."""
    matches: dict[str, Match] = {}
    for file in sorted(folder.iterdir()):
        if file.name.startswith(_PROGRAMS):
            continue
        try:
            match = read_match(file.read_bytes())
        except BackgammonError:
            continue
        plays = [format_position(entry.after.position) for entry in _entries(match) if entry.steps]
        key = sha256(" ".join(plays[:10]).encode()).hexdigest()[:16]
        if plays and (key not in matches or len(match.games) > len(matches[key].games)):
            matches[key] = match
    return matches


def _entries(match: Match) -> Iterator[Entry]:
    return (entry for log in match.games for entry in log.entries)


def _decisions(match: Match, player: int, kernel: Kernel) -> Iterator[Decision]:
    for entry in _entries(match):
        game, action = entry.before, entry.action
        if game.decider != player or not isinstance(action, Action):
            continue
        if judged := kernel.think(judge_action(game, action, LEVELS[DEFAULT])):
            yield Decision(format_position(game), format_action(action), judged.loss, judged.counts)
