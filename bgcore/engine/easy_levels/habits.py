"""Chooses an easy level's play, named double and cube action. See docs/learning.md."""

from hashlib import shake_128
from math import log
from typing import NamedTuple

from bgcore.engine.calls import pack_position
from bgcore.engine.checker_play import NamedDouble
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


class Style(NamedTuple):
    name: str
    randomness: float
    """How far taste varies, from game to game and from play to play."""
    limit: float
    """The most equity that one decision gives away."""
    cube: float
    """How badly it misjudges the cube. The real players that it is fitted to have 1."""


_STYLES = (
    Style("beginner", randomness=0.5, limit=0.35, cube=2.5),
    Style("casual", randomness=0.25, limit=0.25, cube=1.8),
    Style("intermediate", randomness=0.15, limit=0.2, cube=1.2),
    Style("advanced", randomness=0.1, limit=0.2, cube=0.8),
)
STYLES = {style.name: style for style in _STYLES}


def plausible_plays(game: Game, ranked: list[Choice], limit: float) -> list[Choice]:
    """The plays within `limit` of the best. In a race only the best, as errors look absurd."""
    if not game.position.contact:
        return ranked[:1]
    least = ranked[0].equity - limit * unit(game.settings.variant)
    return [choice for choice in ranked[:_SEEN] if choice.equity > least]


def appeal(
    start: Position, choice: Choice, taste: dict[str, float] = habit_weights.WEIGHTS
) -> float:
    """How good a play looks to a person."""
    return sum(taste[name] * value for name, value in traits(start, choice).items())


def appeals(game: Game, choices: list[Choice], randomness: float, seed: int) -> list[float]:
    """The appeal of each play. The seed varies the weights, so a taste lasts for a whole game."""
    leanings = _uniform(seed, b"taste", len(habit_weights.WEIGHTS))
    taste = {
        name: weight * (1 + randomness * (2 * leaning - 1))
        for (name, weight), leaning in zip(habit_weights.WEIGHTS.items(), leanings, strict=True)
    }
    start = game.position
    return [
        appeal(start, choice, taste) + randomness * _gumbel_noise(seed, start, choice.play.position)
        for choice in choices
    ]


def favourite_play(game: Game, ranked: list[Choice], style: Style, seed: int) -> Choice:
    choices = plausible_plays(game, ranked, style.limit)
    if len(choices) == 1:
        return choices[0]
    variant = game.settings.variant
    cares = habit_weights.CARE.get(variant.name, habit_weights.CARE["standard"])
    care = cares[style.name] / unit(variant)
    liked = zip(choices, appeals(game, choices, style.randomness, seed), strict=True)
    return max(liked, key=lambda pair: pair[1] + care * pair[0].equity)[0]


def favourite_double(game: Game, ranked: list[NamedDouble], style: Style, seed: int) -> NamedDouble:
    """No matches show how people name doubles, so here a level simply misjudges."""
    if not game.position.contact:
        return ranked[0]
    most = min(style.limit, style.randomness) * unit(game.settings.variant)
    shares = _uniform(seed, pack_position(game.position), len(ranked))
    noisy = zip(ranked, shares, strict=True)
    return max(noisy, key=lambda pair: pair[0].equity + most * pair[1])[0]


def misjudged_cube(game: Game, sound: CubeAction, style: Style, seed: int) -> CubeAction:
    """The right action, with the double and the take as this style sees them. Equities stay."""
    (share,) = _uniform(seed, pack_position(game.position), 1)
    doubt = log(share / (1 - share))

    def optimism(bias: float, spread: float) -> float:
        return max(-style.limit, min(style.limit, style.cube * (bias + spread * doubt)))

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
        double = can_offer(game) and sound.chances.win >= _CLEAR_FAVOURITE and loss < style.limit
    return sound._replace(double=double, take=take)


def _gumbel_noise(seed: int, start: Position, result: Position) -> float:
    """Gumbel noise: with it, each play is chosen as often as the fitted model says."""
    (share,) = _uniform(seed, pack_position(start) + pack_position(result), 1)
    return -log(-log(share))


def _uniform(seed: int, subject: bytes, count: int) -> list[float]:
    """Evenly spread between 0 and 1, and always the same for one seed and subject."""
    return [(byte + 0.5) / 256 for byte in shake_128(b"%d:%b" % (seed, subject)).digest(count)]
