"""The engine as a Python object."""

import random
from collections import deque
from collections.abc import Iterable
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Self

from bgcore.analysis.cube.take_points import before_doubling
from bgcore.analysis.review.match_review import moments
from bgcore.analysis.rollouts.settings import USUAL, checked_settings
from bgcore.api import hints, reading, reviews, rollouts
from bgcore.api.hints import CubeVerdict, Hint, RankedPlay
from bgcore.api.progress import Progress, collected
from bgcore.api.reviews import Decision, Review
from bgcore.api.rollouts import Estimates
from bgcore.api.runner import Runner
from bgcore.engine.levels import DEFAULT, level_named
from bgcore.engine.player import check_unfinished, decide
from bgcore.errors import BackgammonError
from bgcore.rules import Action, Game, Match, Phase, Roll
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
            raise hints.no_dice()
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

    def hint(self, position: Game | str) -> Hint:
        """`plays` where there are dice or a double to name, and otherwise `cube`."""
        game = reading.position(position)
        return self.runner.think(game.settings.variant, hints.hint(game, self._level, self.seed))

    def hints(self, positions: Iterable[Game | str], *, progress: Progress = iter) -> list[Hint]:
        """The `hint` of each position, on every core. A bad one is refused before any work."""
        if isinstance(positions, str):
            raise TypeError("Give a list of positions, or call hint for a single one.")
        games = [_numbered(number, each) for number, each in enumerate(positions, 1)]
        found = self.runner.each(
            (game.settings.variant, partial(hints.hint, game, self._level, self.seed))
            for game in games
        )
        return collected(found, len(games), progress)

    def rollout(
        self,
        position: Game | str,
        trials: int = rollouts.TRIALS,
        *,
        plays: Iterable[RankedPlay | Action | str] = (),
        until_clear: bool = False,
        play_plies: int = USUAL.play_plies,
        cube_plies: int = USUAL.cube_plies,
        cut_off: int = USUAL.cut_off,
        seed: int = USUAL.seed,
        progress: Progress = iter,
    ) -> Estimates:
        """Plays out these plays, or else the best three, or without dice the cube decision.

        With `until_clear` it stops before `trials` once the choice is clear. A trial searches its
        plays and its cube by up to 2 plies, and with `cut_off` stops after so many turns.
        """
        settings = checked_settings(play_plies, cube_plies, cut_off, seed)
        begun = rollouts.begin(self.runner, reading.position(position), plays, settings)
        (last,) = deque(rollouts.steps(self.runner, begun, trials, until_clear, progress), maxlen=1)
        return Estimates.of(last)

    def review(self, match: Match, *, progress: Progress = iter) -> Review:
        """Judges every decision of a match, on every core."""
        _check_match(match)
        found = self.runner.each(reviews.tasks(match, self._level, reviews.explained))
        return Review.of(match, self.level, collected(found, len(moments(match)), progress))

    def find(
        self,
        match: Match,
        player: int | None = None,
        *,
        progress: Progress = iter,
        **filters: object,
    ) -> list[Decision]:
        """The decisions that fit, right or wrong, of seat 0 or 1 or both. See docs/search.md."""
        # Imported late, so that a command that does not search starts sooner.
        from bgcore.api.finding import Query

        _check_match(match)
        if player not in (None, 0, 1):
            raise TypeError(f"Give a player's seat, 0 or 1, not {player!r}.")
        seats = (0, 1) if player is None else (player,)
        return Query(filters).decisions(match, seats, self.runner, self._level, progress)

    def close(self) -> None:
        """Ends its worker processes now, and not only when it is dropped or the program ends."""
        self.runner.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, object]:
        """A copy in another process works on one core, since its caller shares out the work."""
        return {"level": self.level, "jobs": 1, "seed": self.seed, "weights": self.runner.weights}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Engine.__init__(self, **state)

    def __repr__(self) -> str:
        return f"Engine({self.level!r}, jobs={self.runner.jobs})"


def _check_match(match: object) -> None:
    if not isinstance(match, Match):
        raise TypeError(f"Give a Match, as open_match does, not {type(match).__name__}.")


def _unfinished(position: Game | str) -> Game:
    game = reading.position(position)
    check_unfinished(game)
    return game


def _numbered(number: int, position: Game | str) -> Game:
    try:
        return _unfinished(position)
    except BackgammonError as error:
        raise error.at(f"Position {number}") from None
