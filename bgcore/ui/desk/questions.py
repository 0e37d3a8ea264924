"""Questions to the engine, and its latest answers. Stepping back finds them still there."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, Generic, TypeVar, cast

from bgcore.engine.calls import EngineTask
from bgcore.rules import Game
from bgcore.ui.app.jobs import Job, Rank
from bgcore.ui.app.messages import EngineFailed
from bgcore.ui.app.model import Model
from bgcore.ui.desk.messages import Answered

T = TypeVar("T")
_REMEMBERED = 400


class Question(Generic[T]):
    """Asks for the result of `task(game, *more)`.

    `given` is a last argument that follows from the others, and so need not be compared.
    """

    def __init__(
        self, task: Callable[..., EngineTask[T]], game: Game, *more: object, given: object = None
    ) -> None:
        self.task = partial(task, game, *more, *[given] * (given is not None))
        self.key = "desk", task.__name__, game, *more
        self.game = game

    def answer(self, model: Model) -> T | None:
        return cast("T | None", model.state_of(_Answers).get(self.key))


class _Answers(dict[object, object]):
    pass


def remember(model: Model, message: Answered) -> Model:
    latest = [*model.state_of(_Answers).items()][-_REMEMBERED:]
    return model.with_state(_Answers([*latest, (message.key, message.answer)]))


def jobs(model: Model, questions: Iterable[Question[Any]], rank: Rank) -> Iterator[Job[Any]]:
    for each in questions:
        if each.answer(model) is None:
            done = partial(Answered, each.key)
            variant = each.game.settings.variant
            yield Job(each.key, rank, variant, (each.game,), each.task, done, EngineFailed)
