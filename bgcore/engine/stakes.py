"""Turns cube, score and options into the kernel's table of what each result is worth."""

import struct
from functools import lru_cache
from math import ceil

from bgcore.engine.calls import Stakes
from bgcore.engine.match_equity import checker_match_equity, equity_after
from bgcore.rules import Game, Settings, Variant, scoring

_LEVELS = 6
_CHECKERS_PAID = (1, 5, 15)
_LONG_MATCH = 30
_CENTRED, _CENTRED_JACOBY, _OWNED = range(3)


def payments(variant: Variant) -> tuple[int, ...]:
    """What the net's three levels of result stand for. Other payments are blends of them."""
    return _CHECKERS_PAID if variant.pays_by_checker else scoring.LEVELS


def unit(variant: Variant) -> int:
    """The equity that weighs as much in this rule set as 1 does in standard backgammon."""
    return _CHECKERS_PAID[1] if variant.pays_by_checker else 1


def stakes_for(game: Game, player: int) -> Stakes:
    """With `player` about to roll. A single game, or one checker, is worth about 1 or -1."""
    settings, (value, owner) = game.settings, game.cube
    away = settings.length - game.score[player], settings.length - game.score[1 - player]
    if settings.variant.pays_by_checker:
        return Stakes(_CENTRED, _by_checker(away, game.stakes))
    state = _CENTRED_JACOBY if settings.jacoby else _CENTRED
    if owner is not None:
        state = _OWNED + (owner != player)
    cube = settings.cube and not game.crawford
    if not settings.length:
        doubles = sum(settings.allows_cube(2 * value << level) for level in range(_LEVELS))
        return Stakes(state, _money(settings, doubles * cube), settings.backgammons)
    return Stakes(state, _match(settings, away, value, cube), settings.backgammons)


def _points(settings: Settings, value: int) -> list[int]:
    """What each result pays, for each level of the cube from this value up."""
    paid = [scoring.level_paid(settings, each) for each in scoring.LEVELS]
    return [value * each << level for level in range(_LEVELS) for each in paid]


def _packed(gains: list[list[float]], may_double: list[int]) -> bytes:
    return struct.pack(f"<{2 * _LEVELS * 3}f2I", *gains[0], *gains[1], *may_double)


@lru_cache
def _money(settings: Settings, doubles: int) -> bytes:
    """The table for money, where the cube may be turned `doubles` more times."""
    gains = [float(points) for points in _points(settings, 1)]
    return _packed([gains, gains], [2**doubles - 1] * 2)


@lru_cache
def _match(settings: Settings, away: tuple[int, int], value: int, cube: bool) -> bytes:
    # Worked from the trailer's chances, which keep their precision when they are tiny.
    trailer = int(away[1] > away[0])

    def after(winner: int, points: int) -> float:
        return equity_after(settings, away[trailer], away[1 - trailer], winner == trailer, points)

    won, lost = after(trailer, value), after(1 - trailer, value)
    gains, may_double = [], []
    points = _points(settings, value)
    for player in (0, 1):
        if won > lost:
            scaled = [(2 * after(player, each) - won - lost) / (won - lost) for each in points]
            gains.append([min(abs(gain), 1e6) for gain in scaled])
        else:
            # The match is decided beyond all precision, so the game is played as for money.
            gains.append([each / value for each in points])
        alive = [level for level in range(_LEVELS) if value << level < away[player]]
        may_double.append(sum(1 << level for level in alive) * cube)
    return _packed(gains, may_double)


@lru_cache
def _by_checker(away: tuple[int, int], stake: int) -> bytes:
    needs = ceil(away[0] / stake), ceil(away[1] / stake)
    if min(needs) <= 0 or max(needs) > _LONG_MATCH:
        # For money, or far from the end of a match, a checker is a point while it is still needed.
        gains = [
            [float(min(paid, need) if need > 0 else paid) for paid in _CHECKERS_PAID]
            for need in needs
        ]
        return _packed([each * _LEVELS for each in gains], [0, 0])
    won = [checker_match_equity(needs[0] - paid, needs[1]) for paid in _CHECKERS_PAID]
    lost = [checker_match_equity(needs[0], needs[1] - paid) for paid in _CHECKERS_PAID]
    middle, scale = (won[0] + lost[0]) / 2, 2 * _CHECKERS_PAID[1] / (won[1] - lost[1])
    gains = [[scale * abs(equity - middle) for equity in side] for side in (won, lost)]
    return _packed([each * _LEVELS for each in gains], [0, 0])
