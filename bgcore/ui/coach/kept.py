"""The rollouts that are in memory: those read from the store, and those under way."""

from bgcore.analysis.kept_rollouts import rollout_key
from bgcore.analysis.rollout import Rollout
from bgcore.formats.documents import Document
from bgcore.rules import Game
from bgcore.ui.app.model import Model, State
from bgcore.ui.app.session import Moment


class Run(State):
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
    return model.recall(Runs).get(rollout_key(game)) or Run()


def with_run(model: Model, key: str, run: Run) -> Model:
    return model.remembering(Runs(model.recall(Runs) | {key: run}))
