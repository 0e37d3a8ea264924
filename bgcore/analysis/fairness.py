"""Lets a player check the dice against a game's seed. See docs/analysis.md."""

from hashlib import sha256
from typing import NamedTuple

from bgcore.rules import Match, Phase, Roll
from bgcore.rules.dice import FACES, Dice, high_first, throw
from bgcore.rules.match import GameLog


class RollCounts(NamedTuple):
    rolls: int
    doubles: int
    faces: tuple[int, ...]
    """How often a die showed 1, 2, … 6."""


class Mismatch(NamedTuple):
    number: int
    """Of the roll in its game, from 0, opening ties included."""
    recorded: Dice
    expected: Dice


class Check(NamedTuple):
    """One game's dice, held against its seed."""

    rolls: int
    commitment: str | None = None
    """None for a game without a seed."""
    checked: int = 0
    """Rolls from before the seed took over cannot be checked."""
    mismatches: tuple[Mismatch, ...] = ()


def commitment(secret: str) -> str:
    """Shown before a game. Every roll hashes a longer text, so this tells none of them."""
    return sha256(secret.encode()).hexdigest()


def roll_counts(log: GameLog) -> tuple[RollCounts, RollCounts]:
    """The opening roll counts for the side that plays it, and an opening tie for neither."""
    thrown: tuple[list[Dice], list[Dice]] = [], []
    for entry in log.entries:
        if isinstance(entry.action, Roll) and entry.after.phase is not Phase.OPENING:
            thrown[entry.player].append(entry.action.dice)
    return _counts(thrown[0]), _counts(thrown[1])


def verify(match: Match) -> tuple[Check, ...]:
    """One check for each game."""
    return tuple(map(_check, match.games))


def _counts(rolls: list[Dice]) -> RollCounts:
    faces = tuple(sum(dice.count(face) for dice in rolls) for face in FACES)
    return RollCounts(len(rolls), sum(first == second for first, second in rolls), faces)


def _check(log: GameLog) -> Check:
    if log.seed is None:
        return Check(log.rolls)
    secret, first_roll = log.seed
    rolls = [
        (entry.action.dice, entry.before.phase is Phase.OPENING)
        for entry in log.entries
        if isinstance(entry.action, Roll)
    ]
    checked, mismatches = 0, []
    for number, (dice, opening) in enumerate(rolls):
        if number >= first_roll:
            checked += 1
            expected = throw(secret, number)
            # Only in an opening throw does it matter which die is whose.
            if dice != expected and (opening or high_first(dice) != high_first(expected)):
                mismatches.append(Mismatch(number, dice, expected))
    return Check(len(rolls), commitment(secret), checked, tuple(mismatches))
