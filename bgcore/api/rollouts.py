"""Rollouts from their start to their estimates."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import overload

from bgcore.analysis.advice import advise
from bgcore.analysis.rollouts.rollout import (
    STEP,
    Outcome,
    Rollout,
    is_settled,
    outcome,
    roll_contenders,
    roll_on,
    start_rollout,
    with_choices,
)
from bgcore.api.hints import Chances, RankedPlay, action_text, no_dice
from bgcore.api.progress import Progress
from bgcore.api.runner import Runner
from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.errors import FormatError
from bgcore.rules import Action, Game, Phase

TRIALS = 360
CANDIDATES = 3
MOST_TRIALS = 10**7
_TRIALS_A_CORE = 16


@dataclass(frozen=True, slots=True)
class Estimate:
    """For the side that chooses; at a cube decision, for the doubler."""

    action: str
    label: str
    trials: int
    equity: float
    interval: float
    """Half the width of the 95% interval."""
    chances: Chances

    def __repr__(self) -> str:
        return f"<{self.label}: {self.equity:+.3f} ±{self.interval:.3f}>"


@dataclass(frozen=True, slots=True)
class Estimates(Sequence[Estimate]):
    """The plays from the best down, or No double and Double/take."""

    estimates: tuple[Estimate, ...]
    trials: int
    outcome: Outcome
    """Whether the choice is still `open`, is `clear`, or is too `close` to matter."""

    @classmethod
    def of(cls, rollout: Rollout) -> "Estimates":
        found = [
            Estimate(
                each.action,
                each.label,
                each.trials,
                each.equity,
                each.interval,
                Chances.of(rollout.game, each.chances),
            )
            for each in rollout.estimates
            if each.chances
        ]
        if not rollout.is_cube:
            found.sort(key=lambda each: -each.equity)
        return cls(tuple(found), rollout.trials, outcome(rollout))

    @overload
    def __getitem__(self, index: int) -> Estimate: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Estimate]: ...
    def __getitem__(self, index: int | slice) -> Estimate | Sequence[Estimate]:
        return self.estimates[index]

    def __len__(self) -> int:
        return len(self.estimates)

    def __repr__(self) -> str:
        return f"<Rollout, {trials_in_words(self.trials)}, {self.outcome}: {list(self)}>"


def trials_in_words(count: int) -> str:
    return "1 trial" if count == 1 else f"{count} trials"


def begin(
    runner: Runner,
    game: Game,
    plays: Iterable[RankedPlay | Action | str],
    kept: Rollout | None = None,
) -> Rollout:
    """A rollout of these plays or else of the best few, or the kept one with these plays too."""
    if isinstance(plays, RankedPlay | Action | str):
        plays = [plays]
    actions = [action_text(each) for each in plays]
    has_plays = game.phase in (Phase.MOVE, Phase.CHOOSE)
    if has_plays and not actions and not kept:
        advice = runner.think(game.settings.variant, advise(game, LEVELS[DEFAULT]))
        actions = [option.action for option in advice.options[:CANDIDATES]]
    rollout = kept or start_rollout(game, actions)
    if actions and not has_plays:
        raise no_dice()
    return with_choices(rollout, actions) if actions else rollout


def steps(
    runner: Runner, rollout: Rollout, trials: int, until_clear: bool, progress: Progress
) -> Iterator[Rollout]:
    """The rollout after each step towards so many more trials."""
    if type(trials) is not int or not 0 < trials <= MOST_TRIALS:
        raise FormatError("bad-trials", "“trials” must be from 1 to {most}.", most=MOST_TRIALS)
    variant, most = rollout.game.settings.variant, rollout.trials + trials
    if until_clear:
        # This step is fixed, so that the number of cores cannot change where it stops.
        for _done in progress(range(0, most, STEP)):
            if is_settled(rollout, most):
                return
            yield (rollout := runner.spread(variant, roll_contenders(rollout, most)))
    else:
        step = _TRIALS_A_CORE * runner.jobs
        for done in progress(range(0, trials, step)):
            yield (rollout := runner.spread(variant, roll_on(rollout, min(step, trials - done))))
