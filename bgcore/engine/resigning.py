"""When to resign, and which resignations to accept."""

from math import ceil

from bgcore.engine.calls import Depth, EngineTask, judge
from bgcore.engine.checker_play import best_play, judge_plays
from bgcore.engine.stakes import stakes_for
from bgcore.rules import OFF, Game, Phase, scoring
from bgcore.rules.game import Resignation
from bgcore.rules.position import HOME, distance, pips

_DEPTH = Depth(2)
_TOLERANCE = 0.005
"""An offer is accepted even if playing on is worth this much more."""


def certain_loss(game: Game) -> int | None:
    """The level that the side about to roll will lose whatever anyone rolls or plays."""
    position = game.position
    if position.contact or position.variant.has_acey_deucey:
        return None
    side = position.mover
    # At the very best: every roll is 6-6, while the other side gains two pips a turn.
    most_steps = 4 * ceil(pips(position.opponent) / 2)

    def steps_to(goal: int) -> int:
        return sum(n * ceil((distance(at) - goal) / 6) for at, n in enumerate(side) if at > goal)

    if steps_to(OFF) <= most_steps:
        return None
    if side[OFF] or not scoring.gammons_count(game):
        return scoring.SINGLE
    worst = scoring.level_paid(game.settings, scoring.level_lost(side))
    if steps_to(HOME) >= most_steps and worst == scoring.GAMMON:
        return scoring.GAMMON
    return None


def accepts(game: Game, offer: Resignation) -> EngineTask[bool]:
    """Whether the offer is worth as much as playing on."""
    # Where checkers are paid for, the offer is the most that can be won.
    # A side that faces a double could get away with a single game by passing.
    if offer.interrupted in (Phase.DOUBLED, Phase.BEAVERED) or not scoring.gammons_count(game):
        return True
    if game.dice:
        best = yield from best_play(game)
        equity = (yield from judge_plays(game, [best.play], _DEPTH))[0].equity
    else:
        equity = (yield from judge([game.position], stakes_for(game, game.turn), _DEPTH))[0].best
    return stakes_for(game, 1 - offer.player).gain(offer.level) >= -equity - _TOLERANCE
