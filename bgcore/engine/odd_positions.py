"""Positions that play seldom leads to, so that the net has seen few like them."""

from bgcore.rules import BAR, OFF, Position
from bgcore.rules.position import HOME, Side

_MIDPOINT = 13
_HIGHEST = (10, 10, *[7] * 6, *[4] * 4, 7, *[4] * 12)
"""The most checkers that play leaves on each point from the 1-point up, and on the bar."""


def is_odd(position: Position) -> bool:
    # Where all start in hand, ordinary play spreads the checkers anywhere.
    if position.variant.starts_in_hand or not position.contact:
        return False
    return _is_odd(position.mover) or _is_odd(position.opponent)


def _is_odd(side: Side) -> bool:
    outside = sum(side[HOME + 1 :])
    tower = any(count > most for count, most in zip(side[1:], _HIGHEST, strict=False))
    far_points = sum(count > 1 for count in side[HOME + 4 : BAR - HOME])
    return (
        tower
        or far_points > 3
        or outside > 12
        or sum(side[_MIDPOINT + 1 :]) > 7
        or (side[OFF] > 0 and outside > 3)
    )
