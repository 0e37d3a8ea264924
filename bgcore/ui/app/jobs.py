"""Work for the engine.

Nobody starts or cancels a job. After each message every feature says which jobs it wants, and the
queue runs just those. So a job cannot be forgotten, and a late answer cannot reach another screen.
"""

from collections.abc import Callable
from enum import IntEnum
from typing import Generic, TypeVar

from bgcore.engine.calls import EngineTask
from bgcore.rules import Game, Variant
from bgcore.ui.app.messages import Message
from bgcore.ui.app.values import Value

T = TypeVar("T")


class Rank(IntEnum):
    """The lowest goes first, request by request."""

    MOVE = 0
    HINT = 1
    REVIEW = 2
    BACKGROUND = 3


class Job(Value, Generic[T]):
    key: object
    """Equal keys are the same job. Start a tuple with a word of the owner's."""
    rank: Rank
    variant: Variant
    about: tuple[Game, ...]
    """The decisions on which the player gets the engine's view. fair_play.py may refuse them."""
    task: Callable[[], EngineTask[T]]
    done: Callable[[T], Message]
    """Its handler must stop wanting this key. Long work is a row of jobs, and so shows progress."""
    failed: Callable[[str], Message]
    """Sent after three failures. A job that is still wanted then goes on trying, at long rests."""
    needs: tuple[str, ...] = ()
    """The bundles that `task` imports from."""
