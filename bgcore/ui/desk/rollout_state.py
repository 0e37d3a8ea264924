"""The rollouts that are in memory: those read from the store, and those under way."""

from bgcore.analysis.rollouts.rollout import Rollout
from bgcore.analysis.rollouts.stored import rollout_key
from bgcore.formats.documents import Document
from bgcore.rules import Game
from bgcore.ui.app.match.session import Moment
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import Value


class Run(Value):
    rollout: Rollout | None = None
    running: bool = False
    goal: int = 0
    """So many trials of each choice. At 0 it stops once the choice is clear."""
    at: Moment | None = None
    """Where in the match on the desk it was started."""
    stored: Document | None = None
    """The stored rollout that it has taken in."""


class Runs(dict[str, Run]):
    """By `rollout_key`. A change makes a new one."""


def run_of(model: Model, game: Game) -> Run:
    return model.state_of(Runs).get(rollout_key(game)) or Run()


def with_run(model: Model, key: str, run: Run) -> Model:
    return model.with_state(Runs(model.state_of(Runs) | {key: run}))
