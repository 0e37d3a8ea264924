"""The games that a player has played from a set position."""

import json
from typing import NamedTuple

from bgcore.engine.levels import LEVELS
from bgcore.formats.documents import Document, clean, member
from bgcore.formats.stored_values import natural, number, one_of, row
from bgcore.storage.kind import Kind, compact


class Playout(NamedTuple):
    """One game. Times are milliseconds since 1970."""

    position: str
    on_turn: bool
    """The person has the side that is on turn there."""
    level: str
    began: int
    record: str
    """As JSON, with the seed. It is replayed only when the game is opened or scored."""
    steps: tuple[tuple[int, int], ...] = ()
    """Of the turn in hand, each a place and a die."""
    helped: bool = False
    changes: int = 0
    """How often it has been written. A take-back shortens the record, so its length cannot tell."""
    ended: int = 0
    points: int = 0
    """Won, or below zero lost. None are, in a game that was stopped."""
    score: tuple[float, float] | None = None
    """The result and the luck, as `analysis/playouts.py` works them out after the end."""


def _read(stored: Document) -> Playout:
    score = None
    if stored.get("score") is not None:
        result, luck = row(stored["score"], 2, "score")
        score = number(result, "score"), number(luck, "score")
    steps = (row(each, 2, "steps") for each in member(stored, "steps", list))
    return Playout(
        clean(member(stored, "position", str), "position"),
        member(stored, "on_turn", bool),
        one_of(stored.get("level"), LEVELS, "level"),
        member(stored, "began", int),
        compact(member(stored, "record", dict)),
        tuple((natural(place, "steps"), natural(die, "steps")) for place, die in steps),
        member(stored, "helped", bool),
        member(stored, "changes", int),
        member(stored, "ended", int),
        member(stored, "points", int),
        score,
    )


def _write(game: Playout) -> Document:
    return game._asdict() | {"record": json.loads(game.record)}


def _standing(game: Playout) -> tuple[object, ...]:
    """The first end stands, since a second try would know the dice. Else the later change does."""
    return bool(game.ended), -game.ended, game.changes, game.score or (), game[:-1]


PLAYOUT = Kind[Playout](
    "playout", 1, read=_read, write=_write, merge=lambda *copies: max(copies, key=_standing)
)
"""Under an id of its own, so that the games of two tabs or devices add up."""
