"""Where training games begin. Self-play seldom reaches some kinds of game, so they are dealt."""

from collections import Counter
from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bgcore.engine.calls import pack_position
from bgcore.rules import BAR, Position
from bgcore.rules.position import CHECKERS
from tools.training.recipe import Recipe

Counts = Counter[int]

_YOUNG = {13: 5, 11: 1, 10: 1, 9: 1.5, 8: 4, 7: 2, 6: 5, 5: 3, 4: 2, 3: 0.7}
_BUILT = {13: 1, 10: 1, 9: 2, 8: 3, 7: 3, 6: 4, 5: 4, 4: 4, 3: 2, 2: 1, 1: 0.3}
_HOME = {6: 2, 5: 2, 4: 2, 3: 3, 2: 3, 1: 3}
_BACK = {BAR: 2, 24: 2, 23: 2, 22: 2, 21: 2, 20: 2, 18: 1, 16: 0.5, 15: 0.5}
_ANYWHERE = dict.fromkeys(range(1, BAR + 1), 1)
_OTHER_SET_UP = 0.11


def starts(recipe: Recipe, count: int, chance: Random) -> NDArray[Any]:
    variants = recipe.variants
    kinds = (*[back_game] * 5, *[_containment] * 2, _primes, _late_shot, _scattered)
    usual = [Position.start(variant) for variant in variants]
    # A set-up that differs from the first soon leads to the same kinds of game.
    odds = [1 if variant.start == variants[0].start else _OTHER_SET_UP for variant in variants]
    boards = []
    for position in chance.choices(usual, odds, k=count):
        dealt, variant = position, position.variant
        if chance.random() < recipe.dealt_starts:
            kind = _odd if chance.random() < recipe.odd else chance.choice(kinds)
            sides = kind(chance) if variant.checkers == CHECKERS else _three_anywhere(chance)
            dealt = Position.of(variant, *sides)
        boards.append(pack_position(dealt.flipped() if chance.random() < 0.5 else dealt))
    return np.frombuffer(b"".join(boards), np.uint8).reshape(count, -1)


def _deal(
    side: Counts, other: Counts, count: int, odds: Mapping[int, float], chance: Random
) -> None:
    """Adds up to `count` checkers, mostly in pairs, where the other side has none."""
    free = [place for place in odds if place == BAR or not other[BAR - place]] or [BAR]
    weights = [odds.get(place, 1) for place in free]
    goal = min(CHECKERS, side.total() + count)
    while side.total() < goal:
        (index,) = chance.choices(range(len(free)), weights)
        pair = not side[free[index]] and free[index] < 14 and chance.random() < 0.7
        side[free[index]] += min(1 + pair, goal - side.total())
        weights[index] *= 0.45


def back_game(chance: Random) -> tuple[Counts, Counts]:
    anchors = chance.sample([24, 23, 22, 21, 20], 2 + (chance.random() < 0.12))
    back: Counts = Counter(dict.fromkeys(anchors, 2))
    front: Counts = Counter({6: 2})
    _deal(back, front, chance.randrange(4), _BACK, chance)
    _deal(front, back, chance.choice([0, 0, 1, 2]), _BACK, chance)
    _deal(back, front, CHECKERS, _YOUNG if chance.random() < 0.6 else _BUILT, chance)
    _deal(front, back, CHECKERS, _YOUNG if chance.random() < 0.6 else _BUILT, chance)
    return +back, +front


def _primes(chance: Random) -> tuple[Counts, Counts]:
    first, second = sides = [_prime(chance) for _ in range(2)]
    for side, other in (sides, sides[::-1]):
        _deal(side, other, chance.randrange(1, 4), _BACK, chance)
        _deal(side, other, CHECKERS, _YOUNG, chance)
    return +first, +second


def _prime(chance: Random) -> Counts:
    front = chance.randrange(2, 7)
    return Counter(dict.fromkeys(range(front, front + chance.randrange(3, 6)), 2))


def _late_shot(chance: Random) -> tuple[Counts, Counts]:
    hit: Counts = Counter({BAR: 1})
    holder: Counts = Counter()
    _deal(hit, holder, chance.randrange(1, CHECKERS), _HOME, chance)
    _deal(holder, hit, chance.randrange(1, 6), _BACK | {BAR: 0.01}, chance)
    _deal(holder, hit, CHECKERS, _BUILT, chance)
    return +hit, +holder


def _containment(chance: Random) -> tuple[Counts, Counts]:
    """A side that has spent its board, or begun to bear off, has checkers behind a block.

    The other side has mostly taken a cube by then, so these games teach its redoubles.
    """
    front = chance.choice([1, 2, 2, 3, 3, 4, 4, 5, 6, 7])
    block: Counts = Counter(dict.fromkeys(range(front, front + chance.randint(3, 6)), 2))
    caught: Counts = Counter()
    behind = dict.fromkeys(range(BAR + 1 - front, BAR + 1), 1)
    _deal(caught, block, chance.choice([1, 1, 1, 2, 2, 3]), behind, chance)
    off = chance.choice([0, 0, chance.randint(1, 6), chance.randint(1, 12)])
    _deal(caught, block, CHECKERS - caught.total() - off, _HOME, chance)
    _deal(block, caught, CHECKERS, chance.choice([_BUILT, dict.fromkeys(range(1, BAR), 1)]), chance)
    return +block, +caught


def _scattered(chance: Random) -> tuple[Counts, Counts]:
    first: Counts = Counter()
    second: Counts = Counter()
    _deal(first, second, CHECKERS, _ANYWHERE | _YOUNG, chance)
    _deal(second, first, CHECKERS, _ANYWHERE | _YOUNG, chance)
    return +first, +second


def _odd(chance: Random) -> tuple[Counts, Counts]:
    """What only the editor makes, for one side or both."""
    first: Counts = Counter()
    second: Counts = Counter()
    for side, other in ((first, second), (second, first)):
        count = CHECKERS if chance.random() < 0.75 else chance.randrange(1, CHECKERS)
        shapes = [_towers, _towers, _far_prime, _band] + [_usual] * (side is second)
        for share in (chance.randint(1, count), count)[chance.random() < 0.55 :]:
            chance.choice(shapes)(side, other, share - side.total(), chance)
    return +first, +second


def _free(places: Iterable[int], other: Counts) -> list[int]:
    free = [place for place in places if 0 < place < BAR and not other[BAR - place]]
    return free or [BAR]


def _towers(side: Counts, other: Counts, count: int, chance: Random) -> None:
    places = chance.choices([*_free(range(BAR), other), BAR], k=chance.choice([1, 1, 2, 3, 4]))
    side.update(chance.choices(places, k=count))


def _far_prime(side: Counts, other: Counts, count: int, chance: Random) -> None:
    front = chance.randrange(1, 21)
    places = _free(range(front, front + chance.randrange(3, 8)), other)
    side.update((places * 2 + chance.choices(places, k=count))[:count])


def _band(side: Counts, other: Counts, count: int, chance: Random) -> None:
    width = chance.choice([4, 6, 12, 24])
    lowest = chance.randint(1, BAR - width)
    places = _free(range(lowest, lowest + width), other) + [BAR] * (chance.random() < 0.3)
    side.update(chance.choices(places, k=count))


def _usual(side: Counts, other: Counts, count: int, chance: Random) -> None:
    back = min(count, chance.randrange(4))
    _deal(side, other, back, _BACK, chance)
    _deal(side, other, count - back, chance.choice([_YOUNG, _BUILT, _HOME]), chance)


def _three_anywhere(chance: Random) -> tuple[Counts, Counts]:
    first = Counter(chance.choices(range(1, BAR + 1), k=chance.choice([1, 2, 3, 3, 3, 3])))
    free = [*_free(range(BAR), first), BAR]
    return first, Counter(chance.choices(free, k=chance.choice([1, 2, 3, 3, 3, 3])))
