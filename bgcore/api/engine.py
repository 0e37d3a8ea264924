"""The engine as a Python object."""

import random
from os import PathLike
from pathlib import Path
from typing import Self

from bgcore.analysis.cube.take_points import before_doubling
from bgcore.api import hints, reading
from bgcore.api.hints import CubeVerdict, RankedPlay
from bgcore.api.runner import Runner
from bgcore.engine.levels import DEFAULT, level_named
from bgcore.engine.player import check_unfinished, decide
from bgcore.errors import FormatError
from bgcore.rules import Action, Game, Phase, Roll
from bgcore.rules.dice import FACES


class Engine:
    """The computer at one level, for every rule set. Several threads may share it.

    `jobs` is how many cores a batch, a review or a rollout uses, by default all. The answers are
    the same for any number. `seed` varies an easy level's errors, and `weights` is the file of a
    net of your own training.
    """

    def __init__(
        self,
        level: str = DEFAULT,
        jobs: int | None = None,
        *,
        seed: int = 0,
        weights: str | PathLike[str] | None = None,
    ) -> None:
        self._level = level_named(level)
        self.seed = seed
        self.runner = Runner(None if weights is None else Path(weights), jobs)

    @property
    def level(self) -> str:
        return self._level.name

    def plays(self, position: Game | str) -> list[RankedPlay]:
        """The legal plays, or after an acey-deucey the doubles to name. Its choice comes first."""
        game = _unfinished(position)
        if not hints.has_plays(game):
            raise FormatError("no-dice", "The position has no dice to play. Add them, like :31")
        task = hints.ranked_plays(game, self._level, self.seed)
        return self.runner.think(game.settings.variant, task)

    def cube(self, position: Game | str) -> CubeVerdict:
        """Whether the side on turn should double, and the other take. Dice are left out."""
        game = _unfinished(position)
        if game.standing not in (Phase.DOUBLED, Phase.BEAVERED):
            game = before_doubling(game)
        task = hints.cube_verdict(game, self._level, self.seed)
        return self.runner.think(game.settings.variant, task)

    def choose(self, game: Game | str) -> Action:
        """What it does for the side that decides. If it rolls, `random` has thrown the dice."""
        game = reading.position(game)
        action = self.runner.think(game.settings.variant, decide(game, self._level, self.seed))
        return action or Roll((random.choice(FACES), random.choice(FACES)))

    def close(self) -> None:
        """Ends its worker processes now, and not only when it is dropped or the program ends."""
        self.runner.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Engine({self.level!r}, jobs={self.runner.jobs})"


def _unfinished(position: Game | str) -> Game:
    game = reading.position(position)
    check_unfinished(game)
    return game
