"""The rollouts that are in memory: those read from the store, and those under way."""

from bgcore.analysis.rollouts.rollout import Rollout
from bgcore.analysis.rollouts.stored import rollout_key
from bgcore.formats.documents import Document
from bgcore.rules import Game
from bgcore.ui.app.match.session import Moment
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import Value, replace


class Run(Value):
    rollout: Rollout | None = None
    """The one that is shown."""
    others: tuple[Rollout, ...] = ()
    """Those of the position that have other settings or another engine."""
    running: bool = False
    goal: int = 0
    """So many trials of each choice. At 0 it stops once the choice is clear."""
    at: Moment | None = None
    """Where in the match on the desk it was started."""
    stored: Document | None = None
    """The stored rollouts that it has taken in."""

    @property
    def rollouts(self) -> tuple[Rollout, ...]:
        """All that have trials."""
        return tuple(each for each in (self.rollout, *self.others) if each and each.trials)

    def showing(self, rollout: Rollout) -> "Run":
        others = tuple(each for each in self.rollouts if not each.is_like(rollout))
        return replace(self, rollout=rollout, others=others)


class Runs(dict[str, Run]):
    """By `rollout_key`. A change makes a new one."""


def run_of(model: Model, game: Game) -> Run:
    return model.state_of(Runs).get(rollout_key(game)) or Run()


def with_run(model: Model, key: str, run: Run) -> Model:
    return model.with_state(Runs(model.state_of(Runs) | {key: run}))
