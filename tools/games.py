"""Games of the computer against itself, for tools that need positions with the cube in play."""

import random
from collections.abc import Iterator

from bgcore.engine.calls import Kernel
from bgcore.engine.levels import LEVELS, Level
from bgcore.engine.player import decide
from bgcore.rules import Action, Game, Match, Roll, Settings

BARE_NET = Level("bare")
"""No search and no habits. The habits are fitted to this."""


def own_decisions(
    kernel: Kernel, settings: Settings, level: str, seed: int = 0
) -> Iterator[tuple[Game, Action | None]]:
    """Endlessly yields each moment, with what the level did. None is a roll."""
    chance, match = random.Random(seed), Match(settings)
    while True:
        style_seed = chance.getrandbits(32)
        while not match.game.result:
            action = kernel.think(decide(match.game, LEVELS[level], style_seed))
            yield match.game, action
            match = match.apply(action or Roll((chance.randint(1, 6), chance.randint(1, 6))))
        goes_on = settings.length and match.winner is None
        match = match.next_game() if goes_on else Match(settings)
