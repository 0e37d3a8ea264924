"""How the easy levels err: by habit, as people do. See docs/learning.md."""

from hashlib import shake_128
from math import log
from typing import NamedTuple

from bgcore.engine.calls import pack_position
from bgcore.engine.checker_play import Naming
from bgcore.engine.cube_action import CubeAction, can_offer
from bgcore.engine.easy_levels import habit_weights
from bgcore.engine.easy_levels.traits import traits
from bgcore.engine.stakes import unit
from bgcore.engine.tie_breaks import Choice
from bgcore.engine.verdict import PASSED
from bgcore.rules import Game, Position

_SEEN = 12
"""A person looks at a few plays, and seldom at one that is not among the best dozen."""
_CLEAR_FAVOURITE = 0.58
"""Below this share of wins, a level doubles only where that is right."""


class Manner(NamedTuple):
    name: str
    whim: float
    """How far taste varies, from game to game and from play to play."""
    limit: float
    """The most equity that one decision gives away."""
    cube: float
    """Its misjudgement of the cube, where that of the players fitted to is 1."""


_MANNERS = (
    Manner("beginner", whim=0.5, limit=0.35, cube=2.5),
    Manner("casual", whim=0.25, limit=0.25, cube=1.8),
    Manner("intermediate", whim=0.15, limit=0.2, cube=1.2),
    Manner("advanced", whim=0.1, limit=0.2, cube=0.8),
)
MANNERS = {manner.name: manner for manner in _MANNERS}


def thinkable(game: Game, ranked: list[Choice], limit: float) -> list[Choice]:
    """Of plays with the best first. A race is played straight: errors there look absurd."""
    if not game.position.contact:
        return ranked[:1]
    least = ranked[0].equity - limit * unit(game.settings.variant)
    return [choice for choice in ranked[:_SEEN] if choice.equity > least]


def looks(
    start: Position, choice: Choice, taste: dict[str, float] = habit_weights.WEIGHTS
) -> float:
    """How good a play looks to a person."""
    return sum(taste[name] * value for name, value in traits(start, choice).items())


def appeals(game: Game, choices: list[Choice], whim: float, seed: int) -> list[float]:
    """Their looks to the player of this seed, who keeps one taste for a whole game."""
    leanings = _shares(seed, b"taste", len(habit_weights.WEIGHTS))
    taste = {
        name: weight * (1 + whim * (2 * leaning - 1))
        for (name, weight), leaning in zip(habit_weights.WEIGHTS.items(), leanings, strict=True)
    }
    start = game.position
    return [
        looks(start, choice, taste) + whim * _fancy(seed, start, choice.play.position)
        for choice in choices
    ]


def favourite_play(game: Game, ranked: list[Choice], manner: Manner, seed: int) -> Choice:
    choices = thinkable(game, ranked, manner.limit)
    if len(choices) == 1:
        return choices[0]
    variant = game.settings.variant
    cares = habit_weights.CARE.get(variant.name, habit_weights.CARE["standard"])
    care = cares[manner.name] / unit(variant)
    liked = zip(choices, appeals(game, choices, manner.whim, seed), strict=True)
    return max(liked, key=lambda pair: pair[1] + care * pair[0].equity)[0]


def favourite_double(game: Game, ranked: list[Naming], manner: Manner, seed: int) -> Naming:
    """No matches show how people name doubles, so here a level simply misjudges."""
    if not game.position.contact:
        return ranked[0]
    most = min(manner.limit, manner.whim) * unit(game.settings.variant)
    shares = _shares(seed, pack_position(game.position), len(ranked))
    felt = zip(ranked, shares, strict=True)
    return max(felt, key=lambda pair: pair[0].equity + most * pair[1])[0]


def felt_cube(game: Game, sound: CubeAction, manner: Manner, seed: int) -> CubeAction:
    """The sound action with this manner's double and take. The figures stay true."""
    (share,) = _shares(seed, pack_position(game.position), 1)
    doubt = log(share / (1 - share))

    def optimism(bias: float, spread: float) -> float:
        return max(-manner.limit, min(manner.limit, manner.cube * (bias + spread * doubt)))

    take = sound.taken + optimism(*habit_weights.TAKING) <= PASSED
    hope = optimism(*habit_weights.DOUBLING)
    if game.score[1 - game.turn] == game.settings.length - 1:
        # That the trailer doubles at once after the Crawford game is known, not judged.
        double = sound.double
    elif sound.taken + hope > PASSED:
        double = sound.double or sound.no_double + hope < PASSED
    else:
        double = sound.taken + hope > sound.no_double
    if double and not sound.double:
        loss = sound.no_double - min(sound.taken, PASSED)
        double = can_offer(game) and sound.chances.win >= _CLEAR_FAVOURITE and loss < manner.limit
    return sound._replace(double=double, take=take)


def _fancy(seed: int, start: Position, result: Position) -> float:
    """Gumbel noise: with it, each play is chosen as often as the fitted model says."""
    (share,) = _shares(seed, pack_position(start) + pack_position(result), 1)
    return -log(-log(share))


def _shares(seed: int, subject: bytes, count: int) -> list[float]:
    """Evenly spread between 0 and 1, and always the same for one seed and subject."""
    return [(byte + 0.5) / 256 for byte in shake_128(b"%d:%b" % (seed, subject)).digest(count)]
