"""Weak players to measure against, as in `bgcore duel expert tools.benchmarks.rivals:heuristic`."""

from functools import cache
from pathlib import Path

from bgcore.api.runner import Runner
from bgcore.engine.calls import Depth, judge
from bgcore.engine.stakes import stakes_for
from bgcore.rules import (
    BAR,
    HAND,
    OFF,
    Action,
    Choose,
    Game,
    Move,
    Phase,
    Position,
    Take,
    plays,
)
from bgcore.rules.dice import FACES
from bgcore.rules.position import HOME, Side, pips, rearmost
from bgcore.rules.steps import dice_to_play
from bgcore.rules.variant import STANDARD
from tools import compiler
from tools.native import NativeKernel


def kernel_with(weights: Path) -> NativeKernel:
    kernel = NativeKernel(compiler.native())
    kernel.load(weights.read_bytes())
    return kernel


def heuristic(game: Game) -> Action | None:
    """Looks one move ahead: makes points, hits, avoids blots, and runs. It never doubles."""
    if game.phase is Phase.ROLL:
        return None
    if game.phase is Phase.DOUBLED:
        return Take()
    if game.dice is None:
        steps = {die: len(dice_to_play(game.position, (die, die))) for die in FACES}
        return Choose(max(FACES, key=lambda die: (steps[die], die)))
    found = plays(game.position, game.dice)
    return Move.of(max(found, key=lambda play: _merit(play.position)).steps if found else ())


def _merit(position: Position) -> float:
    own, other = position.mover, position.opponent
    merit = (
        pips(other)
        + 4.0 * own[OFF]
        - 0.04 * sum(n * max(at - HOME, 0) ** 2 for at, n in enumerate(own))
    )
    if not position.contact:
        return merit - 2 * sum(own[HOME + 1 :])
    for point in range(max(BAR - rearmost(other), 1), BAR):
        if own[point] > 1:
            merit += 10 if 4 <= point <= 7 else 5
        elif own[point]:
            merit -= 3 + (BAR - point) / 3
    return merit + 4 * other[BAR]


_runner = cache(Runner)


def standard_net(game: Game) -> Action | None:
    """Plays Dutch or Acey-Deucey with the bare standard net, taking the hand for the bar."""
    if game.dice is None:
        return heuristic(game)
    found = plays(game.position, game.dice)
    results = (play.position for play in found)
    seen = [Position(STANDARD, _on_the_bar(r.opponent), _on_the_bar(r.mover)) for r in results]
    verdicts = _runner().think(STANDARD, judge(seen, stakes_for(game, 1 - game.turn), Depth(0)))
    return Move.of(min(zip(found, verdicts, strict=True), key=lambda pair: pair[1].best)[0].steps)


def _on_the_bar(side: Side) -> Side:
    return (*side[:BAR], side[BAR] + side[HAND], 0)
