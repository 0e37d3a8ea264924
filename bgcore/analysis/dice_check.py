"""Lets a player check the dice against a game's seed, or against two friends' hash chains.

See docs/analysis.md and docs/friends.md.
"""

import re
from hashlib import sha256
from typing import NamedTuple

from bgcore.friend import dice as shared
from bgcore.rules import Match, Phase, Roll
from bgcore.rules.dice import FACES, Dice, SharedDice, high_first, throw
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
    """One game's dice, checked against its seed or its shared values."""

    rolls: int
    commitment: str | None = None
    """None for a game with neither."""
    checked: int = 0
    """Rolls from before the seed took over cannot be checked."""
    mismatches: tuple[Mismatch, ...] = ()


def commitment(secret: str) -> str:
    """Shown before a game. Every roll hashes a longer text, so this tells none of them."""
    return sha256(secret.encode()).hexdigest()


def shared_commitment(log: GameLog) -> str | None:
    """The same for every game of a match with a distant friend, from its first roll."""
    dice = log.shared_dice
    return shared.commitment(dice.values, dice.last) if dice and _well_formed(dice) else None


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


def broken_chain(match: Match) -> int | None:
    """The index of the first game whose shared values do not go on from those before it.

    Such a game's rolls may all follow from its values, but nobody had committed to those.
    """
    last: SharedDice | None = None
    for index, log in enumerate(match.games):
        if dice := log.shared_dice:
            if not _well_formed(dice) or (last and not _follows(last, dice)):
                return index
            last = dice
    return None


def altered_game(match: Match) -> int | None:
    """The index of the first game whose dice are not those that its players committed to."""
    found = [index for index, log in enumerate(match.games) if _mismatches(log, _expected(log))]
    broken = broken_chain(match)
    return min(found if broken is None else [*found, broken], default=None)


def _counts(rolls: list[Dice]) -> RollCounts:
    faces = tuple(sum(dice.count(face) for dice in rolls) for face in FACES)
    return RollCounts(len(rolls), sum(first == second for first, second in rolls), faces)


def _check(log: GameLog) -> Check:
    bound_by = shared_commitment(log) or (commitment(log.seed.secret) if log.seed else None)
    expected = _expected(log)
    return Check(log.rolls, bound_by, len(expected), _mismatches(log, expected))


def _rolls(log: GameLog) -> list[tuple[Dice, bool]]:
    """Each with whether it is an opening throw."""
    return [
        (entry.action.dice, entry.before.phase is Phase.OPENING)
        for entry in log.entries
        if isinstance(entry.action, Roll)
    ]


def _expected(log: GameLog) -> dict[int, Dice]:
    """The rolls that can be worked out, by their number."""
    rolls, expected = _rolls(log), []
    if (dice := log.shared_dice) and _well_formed(dice):
        first, second = (shared.earlier(value, dice.last - dice.first) for value in dice.values)
        opening, *draws = zip(first, second, strict=True)
        throws = sum(opens for _dice, opens in rolls)
        expected = [*(shared.rolled(opening, n) for n in range(throws)), *map(shared.rolled, draws)]
    found = dict(enumerate(expected[: len(rolls)]))
    if log.seed:
        secret, first_roll = log.seed
        found |= {number: throw(secret, number) for number in range(max(first_roll, 0), len(rolls))}
    return found


def _mismatches(log: GameLog, expected: dict[int, Dice]) -> tuple[Mismatch, ...]:
    return tuple(
        Mismatch(number, dice, due)
        for number, (dice, opening) in enumerate(_rolls(log))
        # Only in an opening throw does it matter which die is whose.
        if (due := expected.get(number, dice)) != dice
        and (opening or high_first(dice) != high_first(due))
    )


def _well_formed(dice: SharedDice) -> bool:
    in_range = 1 <= dice.first <= dice.last <= shared.DRAWS
    return in_range and all(re.fullmatch(shared.VALUE, value) for value in dice.values)


def _follows(last: SharedDice, dice: SharedDice) -> bool:
    if dice.first != last.last + shared.BETWEEN_GAMES:
        return False
    steps = dice.last - last.last
    return tuple(shared.earlier(value, steps)[0] for value in dice.values) == last.values
