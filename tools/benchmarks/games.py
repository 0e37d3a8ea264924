"""The games that benchmarks draw their positions from."""

import random
from collections.abc import Iterator

from bgcore.engine.calls import Kernel
from bgcore.engine.levels import LEVELS
from bgcore.engine.player import decide
from bgcore.rules import Game, Phase, Roll, Settings
from bgcore.rules.match import GameLog


def expert_games(kernel: Kernel, settings: Settings, chance: random.Random) -> Iterator[GameLog]:
    """`expert` against itself, without end. Nobody doubles."""
    while True:
        log = GameLog(Game.start(settings))
        while log.game.result is None:
            rolls = log.game.phase in (Phase.OPENING, Phase.ROLL)
            action = None if rolls else kernel.think(decide(log.game, LEVELS["expert"]))
            log = log.apply(action or Roll((chance.randint(1, 6), chance.randint(1, 6))))
        yield log
