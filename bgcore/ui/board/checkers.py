"""Lays out the checkers, and keeps each one's identity so that the page can animate it."""

from functools import lru_cache
from typing import NamedTuple

from bgcore.rules import BAR, HAND, OFF
from bgcore.rules.position import CHECKERS, Side
from bgcore.ui.app.html import Markup
from bgcore.ui.board.art import label
from bgcore.ui.board.geometry import BAR_STACK, CHECKER, SLAB, STACK, Geometry, Point

Stacks = tuple[tuple[int, ...], ...]
"""For each of a side's places, the checkers on it, lowest first."""
Sides = tuple[Side, Side]

_UNCOUNTED = {OFF: CHECKERS, HAND: 1, BAR: BAR_STACK}
"""A taller stack bears its number."""


class Sprite(NamedTuple):
    at: Point
    shape: str


class Layout(NamedTuple):
    sprites: dict[int, Sprite]
    """By checker, in drawing order."""
    counts: Markup
    """The numbers on tall stacks."""


def restacked(stacks: Stacks, player: int, side: Side) -> Stacks:
    """Moves as few checkers as possible, off the tops of their stacks, to match `side`."""
    if not stacks or sum(map(len, stacks)) != sum(side):
        stacks = (tuple(range(player * CHECKERS, player * CHECKERS + sum(side))), *[()] * HAND)
    lifted = [
        checker for stack, count in zip(stacks, side, strict=True) for checker in stack[count:]
    ]
    if not lifted:
        return stacks
    taken = iter(lifted)
    return tuple(
        (*stack[:count], *(next(taken) for _ in range(count - len(stack))))
        for stack, count in zip(stacks, side, strict=True)
    )


def spot(
    geometry: Geometry, sides: Sides, bottom: int, player: int, place: int, height: int
) -> Point:
    """Where a player's checker with `height` others under it lies."""
    if place not in (OFF, HAND):
        return geometry.slot(player == bottom, place, height)
    # One tray holds a side's checkers that are off and the other's that are in hand.
    owner = player if place == OFF else 1 - player
    off, hand = sides[owner][OFF], sides[1 - owner][HAND]
    room = geometry.tray_depth - 8 - (CHECKER if hand else 0)
    slab = min(SLAB, room / max(1, off + max(hand - 1, 0)))
    if place == HAND and height >= hand - 1:
        # The next one to enter lies flat, ready to be picked up.
        return geometry.slot(player == bottom, HAND, 0, CHECKER + 2 * max(hand - 1, 0) * slab)
    return geometry.slot(player == bottom, place, height, slab)


def lay_out(geometry: Geometry, stacks: tuple[Stacks, Stacks], sides: Sides, bottom: int) -> Layout:
    sprites: dict[int, Sprite] = {}
    counts = []
    for player in (0, 1):
        for place, stack in enumerate(stacks[player]):
            if not stack:
                continue
            if place in (OFF, HAND):
                laid = _in_a_tray(geometry, sides, bottom, player, place)
            else:
                laid = _on_a_point(geometry, player == bottom, player, place, len(stack))
            sprites.update(zip(stack, laid, strict=True))
            if len(stack) > _UNCOUNTED.get(place, STACK):
                counts.append(label(laid[-1].at, len(stack), f"count pip{player}"))
    return Layout(sprites, Markup("".join(counts)))


@lru_cache(maxsize=256)
def _on_a_point(
    geometry: Geometry, is_near: bool, player: int, place: int, count: int
) -> tuple[Sprite, ...]:
    """A tap changes two of these, and the rest are as they were."""
    shape = f"#disc{player}"
    return tuple(Sprite(geometry.slot(is_near, place, height), shape) for height in range(count))


def _in_a_tray(
    geometry: Geometry, sides: Sides, bottom: int, player: int, place: int
) -> tuple[Sprite, ...]:
    count, edge_on = sides[player][place], "upright" if geometry.upright else "slab"
    return tuple(
        Sprite(
            spot(geometry, sides, bottom, player, place, height),
            f"#{'disc' if place == HAND and height == count - 1 else edge_on}{player}",
        )
        for height in range(count)
    )


def still(layout: Layout) -> Markup:
    """The checkers as plain markup, for a picture that does not move."""
    uses = (f'<use href="{shape}" x="{x}" y="{y}"/>' for (x, y), shape in layout.sprites.values())
    return Markup("".join(uses) + layout.counts)
