"""What each roll is worth, and which rolls lose the market. See docs/studying.md."""

from itertools import product
from typing import NamedTuple

from bgcore.analysis.cube.take_points import before_doubling, equity_of, taken
from bgcore.engine.calls import EVERY_PLAY, Depth, EngineTask, Query, judge, together
from bgcore.engine.checker_play import best_play
from bgcore.engine.levels import Level
from bgcore.engine.stakes import stakes_for
from bgcore.rules import Game, Play, Roll, apply
from bgcore.rules.dice import FACES, ROLLS, Dice, ways

THROWS = tuple((one, other) for one, other in product(FACES, repeat=2))
"""All 36, in the order in which the kernel numbers them."""
SEQUENCES = len(THROWS) ** 2

_NOISE = 1e-4


class RollMap(NamedTuple):
    """For the side that rolls: its equity after the best play of each of the 21 rolls."""

    equities: dict[Dice, float]
    plies: int

    @property
    def mean(self) -> float:
        """The equity before the roll, one ply deeper, if that side does not double."""
        return sum(ways(dice) * equity for dice, equity in self.equities.items()) / len(THROWS)


class Market(NamedTuple):
    replies: dict[Dice, int]
    """For each of the doubler's 21 rolls: how many of the 36 replies leave a pass."""

    @property
    def sequences(self) -> int:
        """How many of the 1,296 sequences of a roll and a reply lose the market."""
        return sum(ways(dice) * count for dice, count in self.replies.items())

    @property
    def share(self) -> float:
        return self.sequences / SEQUENCES

    @property
    def rolls(self) -> list[Dice]:
        """The rolls that lose the market after most replies, the surest first."""
        ranked = sorted(ROLLS, key=lambda dice: (self.replies[dice], dice), reverse=True)
        return [dice for dice in ranked if 2 * self.replies[dice] > len(THROWS)]


def roll_map(game: Game, level: Level) -> EngineTask[RollMap]:
    """For the side on turn, whatever it has rolled. Searched one ply short of the level's most."""
    deepest = level.stages[-1].depth if level.stages else Depth(1)
    depth = deepest._replace(plies=deepest.plies - 1, tail=0)
    stakes = stakes_for(game, game.turn)
    found = yield from together(
        judge([game.position], stakes, depth, Query.ROLLED, THROWS.index(dice)) for dice in ROLLS
    )
    equities = {dice: verdict.best for dice, (verdict,) in zip(ROLLS, found, strict=True)}
    return RollMap(equities, depth.plies)


def best_plays(game: Game) -> EngineTask[dict[Dice, Play]]:
    """The bare net's play of each roll, for the side on turn."""
    best = {}
    for dice in ROLLS:
        best[dice] = (yield from best_play(apply(before_doubling(game), Roll(dice)))).play
    return best


def market_losers(game: Game) -> EngineTask[Market]:
    """The rolls and replies after which a double by the side on turn would be a pass.

    Each reply is the one that best keeps the take. A roll that ends the game loses the market.
    """
    doubled = taken(game)
    stakes = stakes_for(doubled, 1 - game.turn)
    passing = -equity_of(doubled, game.cube.value) - _NOISE
    replies = dict.fromkeys(ROLLS, len(THROWS))
    for dice, play in (yield from best_plays(game)).items():
        if not play.position.finished:
            answers = [play.position.flipped()] * len(THROWS)
            verdicts = yield from judge(answers, stakes, EVERY_PLAY, Query.ROLLED)
            replies[dice] = sum(verdict.best < passing for verdict in verdicts)
    return Market(replies)
