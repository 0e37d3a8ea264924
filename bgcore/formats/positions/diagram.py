"""A position as a small SVG in black and white, for paper and flash cards. It needs no styles."""

from collections.abc import Iterator
from functools import lru_cache

from bgcore.rules import BAR, HAND, OFF, Game, Phase
from bgcore.rules.position import pips

_POINT, _STACK = 20, 5
_LEFT, _TOP = 30, 14
_WIDTH, _HEIGHT = 13 * _POINT, 11 * _POINT
_MIDDLE = _TOP + _HEIGHT // 2
_TRAY = _LEFT + _WIDTH + 16
_INKS = ("#fff", "#222")
"""By player."""
_PIPS = {
    1: ((0, 0),),
    2: ((-1, 1), (1, -1)),
    3: ((-1, 1), (0, 0), (1, -1)),
    4: ((-1, -1), (-1, 1), (1, -1), (1, 1)),
    5: ((-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)),
    6: ((-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)),
}


@lru_cache(maxsize=1024)
def diagram(game: Game) -> str:
    """The side that decides is at the bottom, and the points bear its numbers."""
    width, height = _TRAY + 16, _HEIGHT + 2 * _TOP
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" class="diagram" '
        'font-family="sans-serif" font-size="10" text-anchor="middle">'
        f'<rect width="{width}" height="{height}" fill="#fff"/>'
        f"{''.join((*_board(), *_checkers(game), *_dice(game), *_cube(game)))}</svg>"
    )


def _x(point: int) -> int:
    column = 12 - point if point <= 12 else point - 13
    return _LEFT + (column + (column >= 6)) * _POINT + _POINT // 2


def _text(x: int, y: int, words: object, ink: str = "#222") -> str:
    return f'<text x="{x}" y="{y + 3.5}" fill="{ink}">{words}</text>'


def _box(x: int, y: int, fill: str) -> str:
    return (
        f'<rect x="{x - 9}" y="{y - 9}" width="18" height="18" rx="3" fill="{fill}" stroke="#222"/>'
    )


def _board() -> Iterator[str]:
    for odd, fill in enumerate(("#fff", "#ccc")):
        shapes = (
            f"M{_x(point) - _POINT // 2} {_TOP + _HEIGHT * (point <= 12)}"
            f"l10 {-92 if point <= 12 else 92}l10 {92 if point <= 12 else -92}"
            for point in range(1 + odd, BAR, 2)
        )
        yield f'<path d="{"".join(shapes)}" fill="{fill}" stroke="#999" stroke-width=".6"/>'
    frame = f"M{_LEFT} {_TOP}h{_WIDTH}v{_HEIGHT}H{_LEFT}zm120 0v{_HEIGHT}m20 0V{_TOP}"
    yield f'<path d="{frame}" fill="none" stroke="#222" stroke-width="1.5"/>'
    for point in range(1, BAR):
        yield _text(_x(point), _TOP + _HEIGHT + 7 if point <= 12 else _TOP - 7, point)


def _checkers(game: Game) -> Iterator[str]:
    for upper in (0, 1):
        player = game.decider ^ upper
        side = game.side(player)
        edge, inward = (_TOP + 10, _POINT) if upper else (_TOP + _HEIGHT - 10, -_POINT)
        for place in range(1, BAR):
            point = BAR - place if upper else place
            top = point > 12
            foot = _TOP + 10 if top else _TOP + _HEIGHT - 10
            yield from _stack(_x(point), foot, _POINT if top else -_POINT, side[place], player)
        yield from _stack(_LEFT + _WIDTH // 2, _MIDDLE + inward, inward, side[BAR], player, 3)
        yield from _stack(_TRAY, edge + inward, inward, side[OFF], player, 1)
        # The hand waits beside the table that it enters on.
        yield from _stack(_TRAY, _MIDDLE + inward, inward, side[HAND], player, 1)
        yield _text(_TRAY, edge, pips(side), "#666")


def _stack(x: int, y: int, step: int, count: int, player: int, most: int = _STACK) -> Iterator[str]:
    shown = min(count, most)
    for height in range(shown):
        centre = f'cx="{x}" cy="{y + height * step}"'
        yield f'<circle {centre} r="9.3" fill="{_INKS[player]}" stroke="#222"/>'
    if count > shown:
        yield _text(x, y + (shown - 1) * step, count, _INKS[1 - player])


def _dice(game: Game) -> Iterator[str]:
    for x, die in zip((_x(4) - 2, _x(3) + 2), game.dice or (), strict=False):
        dots = "".join(f"M{x + 4.5 * dx} {_MIDDLE + 4.5 * dy}h0" for dx, dy in _PIPS[die])
        yield _box(x, _MIDDLE, "#fff")
        yield f'<path d="{dots}" stroke="#222" stroke-width="3.4" stroke-linecap="round"/>'


def _cube(game: Game) -> Iterator[str]:
    if not game.settings.cube or game.crawford:
        return
    value, owner = game.cube
    x, y = _LEFT // 2, _MIDDLE
    if game.standing in (Phase.DOUBLED, Phase.BEAVERED):
        x, value = _x(9) - _POINT // 2, 2 * value
    elif owner is not None:
        y = _TOP + _HEIGHT - 10 if owner == game.decider else _TOP + 10
    yield _box(x, y, "#fff")
    yield _text(x, y, value)
