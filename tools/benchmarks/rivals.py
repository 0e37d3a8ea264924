"""The players that `duel` can match against each other."""

from collections.abc import Callable
from pathlib import Path

from bgcore.engine.calls import Depth, judge
from bgcore.engine.levels import level_named
from bgcore.engine.nets import NETS
from bgcore.engine.player import decide
from bgcore.engine.stakes import stakes_for
from bgcore.engine.wasm_kernel import WEIGHTS
from bgcore.rules import (
    BAR,
    HAND,
    OFF,
    VARIANTS,
    Action,
    Choose,
    Game,
    Move,
    Position,
    Variant,
    plays,
)
from bgcore.rules.dice import FACES
from bgcore.rules.position import HOME, Side, pips, rearmost
from bgcore.rules.steps import dice_to_play
from tools import compiler
from tools.native import NativeKernel

Rival = Callable[[Game], Action | None]

HELP = "a level, LEVEL@WEIGHTS, heuristic, or standard-net (which takes the hand for the bar)"


def kernel_with(weights: Path) -> NativeKernel:
    kernel = NativeKernel(compiler.native())
    kernel.load(weights.read_bytes())
    return kernel


def rival(name: str, variant: Variant) -> Rival:
    if name == "heuristic":
        return _heuristic
    if name == "standard-net":
        return _standard_net()
    level, _at, weights = name.partition("@")
    kernel = kernel_with(Path(weights) if weights else WEIGHTS / NETS[variant.name])
    return lambda game: kernel.think(decide(game, level_named(level)))


def _heuristic(game: Game) -> Action:
    """Looks one move ahead: makes points, hits, avoids blots, and runs."""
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


def _standard_net() -> Rival:
    kernel = kernel_with(WEIGHTS / NETS["standard"])

    def on_the_bar(side: Side) -> Side:
        return (*side[:BAR], side[BAR] + side[HAND], 0)

    def play(game: Game) -> Action:
        found = plays(game.position, game.dice) if game.dice else []
        if not found:
            return Move() if game.dice else _heuristic(game)
        results = [play.position for play in found]
        seen = [
            Position(VARIANTS["standard"], on_the_bar(r.opponent), on_the_bar(r.mover))
            for r in results
        ]
        verdicts = kernel.think(judge(seen, stakes_for(game, 1 - game.turn), Depth(0)))
        return Move.of(
            min(zip(found, verdicts, strict=True), key=lambda pair: pair[1].best)[0].steps
        )

    return play
