"""Rollouts from their start to their estimates."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import overload

from bgcore.analysis.advice import advise
from bgcore.analysis.rollouts.quote import quote, trials_in_words
from bgcore.analysis.rollouts.rollout import (
    Outcome,
    Rollout,
    at_the_dice,
    is_settled,
    leading,
    next_trials,
    outcome,
    resumed,
    roll_contenders,
    start_rollout,
    with_trials,
)
from bgcore.analysis.rollouts.settings import USUAL, checked_trials
from bgcore.api.hints import Chances, RankedPlay, action_text, no_dice
from bgcore.api.progress import Progress
from bgcore.api.runner import Runner
from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.engine.nets import engine_name
from bgcore.engine.trials import TrialSettings
from bgcore.rules import Action, Game, Phase, Variant

TRIALS = 360
CANDIDATES = 3
_BARE_TRIALS_A_TASK = 4
_CHECKSUM = slice(8, 12)
"""Its place in a weights file."""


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
    settings: TrialSettings
    engine: str
    text: str
    """All of it as the command prints it, to be quoted."""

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
            for each in rollout.ranked
            if each.chances
        ]
        method = rollout.settings, rollout.engine
        return cls(tuple(found), rollout.trials, outcome(rollout), *method, quote(rollout))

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


def begin(
    runner: Runner,
    game: Game,
    plays: Iterable[RankedPlay | Action | str],
    settings: TrialSettings = USUAL,
    kept: Sequence[Rollout] = (),
) -> Rollout:
    """Of these plays, or else of the kept or the best few. It goes on from a like one of `kept`."""
    if isinstance(plays, RankedPlay | Action | str):
        plays = [plays]
    actions = [action_text(each) for each in plays]
    variant, has_plays = game.settings.variant, game.phase in (Phase.MOVE, Phase.CHOOSE)
    if has_plays and not actions and kept:
        actions = leading([each for each in kept if each.settings == settings] or kept).actions
    elif has_plays and not actions:
        advice = runner.think(variant, advise(game, LEVELS[DEFAULT]))
        actions = [option.action for option in advice.options[:CANDIDATES]]
    fresh = start_rollout(game, actions, settings, _engine(runner, variant))
    if actions and not has_plays:
        raise no_dice()
    return resumed(fresh, kept)


def steps(
    runner: Runner,
    rollout: Rollout,
    trials: int,
    until_clear: bool,
    progress: Progress,
    replayed: int = 0,
) -> Iterator[Rollout]:
    """The rollout after each step towards so many more trials, and those that are played again."""
    trials = checked_trials(trials) + replayed
    variant, most = rollout.game.settings.variant, rollout.trials + trials
    if until_clear:
        # This step is fixed, so that the number of cores cannot change where it stops.
        for _done in progress(range(0, most, rollout.step)):
            if is_settled(rollout, most):
                return
            yield (rollout := runner.spread(variant, roll_contenders(rollout, most)))
        return
    # No task waits for another, so the cores stay busy to the end.
    start = rollout = runner.think(variant, at_the_dice(rollout))
    step = 1 if start.settings.play_plies else _BARE_TRIALS_A_TASK
    firsts = range(0, trials, step)
    ranges = ([range(first, min(first + step, trials))] * len(start.lines) for first in firsts)
    tasks = ((variant, partial(next_trials, start, each)) for each in ranges)
    with closing(runner.each(tasks, chunk=1)) as results:
        for _first, played in zip(progress(firsts), results, strict=True):
            yield (rollout := with_trials(rollout, played))


def _engine(runner: Runner, variant: Variant) -> str:
    name = engine_name(variant)
    if runner.weights is None:
        return name
    checksum = runner.weights.read_bytes()[_CHECKSUM][::-1].hex()
    return f"{checksum}-{name.partition('-')[2]}"
