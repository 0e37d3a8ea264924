"""Take points, the doubling window and gammon values. See docs/studying.md."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from bgcore.analysis.match_chances import chance_after
from bgcore.engine.calls import Chances
from bgcore.engine.cube_action import CubeAction, can_offer
from bgcore.engine.verdict import PASSED
from bgcore.rules import Game, Phase
from bgcore.rules.game import Cube

_REDOUBLES = 6
"""Further turns of the cube change no take point by a tenth of a percent."""
_CUBE_LIFE = 2 / 3
"""Janowski's share of a perfectly used cube. It shapes the curves between known points."""
_STEPS = 200
_SURE = 0.995
"""A stray gammon makes any game too good once it is this safe, which is not worth saying."""
_NO_GAMMONS = Chances(0.5, 0, 0, 0.5, 0, 0)

Curve = Callable[[float], float]
"""The doubler's equity, by its chance of winning."""


class TakePoint(NamedTuple):
    """The least chance of winning with which to take, where there are no gammons."""

    dead: float
    """Without a redouble, but for one that is automatic. It is 25% for money."""
    live: float
    """With redoubles that always come just in time. It is 20% for money."""


class TakeSum(NamedTuple):
    """The taker's chances in the match, from which the dead take point follows."""

    passed: float
    won: float
    lost: float
    cube: int
    """What the game is then played for, with an automatic redouble."""


class Window(NamedTuple):
    """The doubler's chances of winning at which the verdict changes, with these gammon rates."""

    double: float
    cash: float
    """From here it is a pass."""
    too_good: float | None

    @property
    def take_point(self) -> float:
        """For the other side, with its gammons and redoubles."""
        return 1 - self.cash


class _Corner(NamedTuple):
    wins: float
    equity: float


class _Corners(NamedTuple):
    """Where the equity with a perfectly used cube bends, for the doubler."""

    lost: _Corner
    take: _Corner
    cash: _Corner
    won: _Corner


def before_doubling(game: Game) -> Game:
    """The same position with the dice still to be thrown, and the doubler on turn."""
    return replace(game, phase=Phase.ROLL, dice=None, named=False, resignation=None)


def may_double(game: Game) -> bool:
    """Whether the side on turn has, or just had, a cube decision."""
    return game.result is None and can_offer(game)


def taken(game: Game) -> Game:
    """The game after the side on turn has doubled and been taken."""
    return replace(before_doubling(game), cube=Cube(2 * game.cube.value, 1 - game.turn))


def worth(game: Game, points: int) -> float:
    """What winning so many points, or with a minus losing them, is worth to the side on turn.

    That is the chance in the match, or for money the points themselves.
    """
    if not game.settings.length:
        return points
    winner = game.turn if points > 0 else 1 - game.turn
    return chance_after(game, winner, abs(points), game.turn)


def equity_of(game: Game, points: int) -> float:
    """The same as an equity, where a single game at the present cube is 1."""
    won, lost = worth(game, game.cube.value), worth(game, -game.cube.value)
    if won <= lost:
        return points / game.cube.value
    return (2 * worth(game, points) - won - lost) / (won - lost)


def gammon_value(game: Game, player: int) -> float:
    """How many wins a gammon more is worth to this player at the present cube: 0.5 for money."""
    if game.settings.jacoby and game.cube.owner is None:
        return 0.0
    side = 1 if player == game.turn else -1
    return (side * equity_of(game, side * 2 * game.cube.value) - 1) / 2


def take_point(game: Game) -> TakePoint:
    """For the side that would be doubled by the side on turn."""
    dead = _dead(game, _NO_GAMMONS, 2 * game.cube.value)
    live = _corners(game, _NO_GAMMONS, 2 * game.cube.value)
    return TakePoint(1 - _reaching(*dead, PASSED).wins, 1 - _reaching(*live[1::2], PASSED).wins)


def take_sum(game: Game) -> TakeSum:
    """In a match, for the side that would be doubled by the side on turn."""
    value, cube = game.cube.value, _dead_cube(game, 2 * game.cube.value)
    return TakeSum(1 - worth(game, value), 1 - worth(game, -cube), 1 - worth(game, cube), cube)


def doubling_window(game: Game, chances: Chances, no_double: float, doubled: float) -> Window:
    """From the doubler's chances, and its equities for No double and Double/take.

    Both equities are drawn as curves through the engine's values, so the position always lies in
    the part of the window that the verdict names.
    """
    waiting = _through(_curve(game, chances), chances.win, no_double)
    doubling = _through(_curve(taken(game), chances, game), chances.win, doubled)
    grid = sorted({chances.win, *(step / _STEPS for step in range(_STEPS + 1))})
    cash = _rises(grid, lambda wins: doubling(wins) - PASSED)
    double = _rises([*(wins for wins in grid if wins < cash), cash], _less(doubling, waiting))
    # Where playing on beats cashing before it is a pass, no chance is right for a double.
    too_good = max(_rises(grid, lambda wins: waiting(wins) - PASSED - 1e-4), cash)
    return Window(double, cash, too_good if too_good < max(_SURE, chances.win) else None)


def window_of(game: Game, action: CubeAction) -> Window:
    """The engine may cash where playing on gains next to nothing. Judge it without beavers."""
    waiting = min(action.no_double, PASSED) if action.double else action.no_double
    return doubling_window(game, action.chances, waiting, action.taken)


def _less(first: Curve, second: Curve) -> Curve:
    return lambda wins: first(wins) - second(wins) + 1e-9


def _rises(grid: Sequence[float], curve: Curve) -> float:
    """The winning chance from which the curve stays above zero."""
    for high, low in pairwise(reversed(grid)):
        if curve(low) <= 0 or curve(high) <= 0:
            return _reaching(_Corner(low, curve(low)), _Corner(high, curve(high)), 0).wins
    return grid[0]


def _through(curve: Curve, wins: float, equity: float) -> Curve:
    """The curve, shifted to pass through this point. Its ends, a sure loss and win, stay."""
    gap = equity - curve(wins)
    bend = _Corner(0, 0), _Corner(wins, gap), _Corner(1, 0)
    return lambda each: curve(each) + _along(bend, each)


def _curve(game: Game, chances: Chances, unit: Game | None = None) -> Curve:
    """Janowski's blend of a dead and a live cube, in the equities of `unit`."""
    unit, (value, owner) = unit or game, game.cube
    dead = _dead(unit, chances, value)
    lost, take, cash, won = _corners(unit, chances, value)
    if game.settings.jacoby and owner is None:
        dead = lost, won = _dead(unit, _NO_GAMMONS, value)
    live = lost, lost if owner == game.turn else take, won if owner == 1 - game.turn else cash, won
    return lambda wins: (1 - _CUBE_LIFE) * _along(dead, wins) + _CUBE_LIFE * _along(live, wins)


def _dead(game: Game, chances: Chances, value: int) -> tuple[_Corner, _Corner]:
    return _ends(game, chances, _dead_cube(game, value))


def _dead_cube(game: Game, value: int) -> int:
    # Where the doubler would win the match anyway, the taker redoubles at once.
    automatic = not _can_gain(game, game.turn, value) and _can_gain(game, 1 - game.turn, value)
    return 2 * value if automatic else value


def _ends(game: Game, chances: Chances, value: int) -> tuple[_Corner, _Corner]:
    def mean(shares: Sequence[float], side: int) -> float:
        shares = shares if sum(shares) > 0 else (1, 0, 0)
        results = (equity_of(game, side * level * value) for level in (1, 2, 3))
        return sum(share * each for share, each in zip(shares, results, strict=True)) / sum(shares)

    return _Corner(0, mean(chances[3:], -1)), _Corner(1, mean(chances[:3], 1))


def _corners(game: Game, chances: Chances, value: int, turns: int = _REDOUBLES) -> _Corners:
    """Each side's take point follows from the cube above, which the taker owns."""
    take, cash = lost, won = _ends(game, chances, value)
    if turns:
        above = _corners(game, chances, 2 * value, turns - 1)
        if _can_gain(game, game.turn, value):
            cash = _reaching(above.take, above.won, equity_of(game, value))
        if _can_gain(game, 1 - game.turn, value):
            take = _reaching(above.lost, above.cash, equity_of(game, -value))
    return _Corners(lost, take, cash, won)


def _can_gain(game: Game, player: int, value: int) -> bool:
    return may_double(replace(game, turn=player, cube=Cube(value, player)))


def _reaching(low: _Corner, high: _Corner, equity: float) -> _Corner:
    if high.equity <= equity:
        return _Corner(high.wins, equity)
    share = max(equity - low.equity, 0) / max(high.equity - low.equity, 1e-12)
    return _Corner(low.wins + share * (high.wins - low.wins), equity)


def _along(corners: Sequence[_Corner], wins: float) -> float:
    for low, high in pairwise(corners):
        if low.wins < high.wins >= wins:
            share = (wins - low.wins) / (high.wins - low.wins)
            return low.equity + share * (high.equity - low.equity)
    return corners[-1].equity
