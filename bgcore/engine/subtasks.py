"""Takes a task apart into requests that several kernels can answer at once."""

from collections import deque
from typing import Any, Generic, NamedTuple, TypeVar

from bgcore.engine.calls import EngineTask

T = TypeVar("T")


class _Group:
    """The tasks that one subtask waits for."""

    def __init__(self, waiting: "Subtask | None", tasks: list[EngineTask[Any]]) -> None:
        self.waiting, self.unstarted = waiting, deque(enumerate(tasks))
        self.results: list[Any] = [None] * len(tasks)
        self.missing = len(tasks)


class Subtask(NamedTuple):
    task: EngineTask[Any]
    group: _Group
    place: int


class Subtasks(Generic[T]):
    """Hands out a task's requests. A subtask starts only when none is queued, to save memory.

    An exception in any subtask is raised by `take` or `give`, and ends the whole task.
    """

    def __init__(self, task: EngineTask[T]) -> None:
        self._whole = _Group(None, [task])
        self._groups = [self._whole]
        self._requests: deque[tuple[Subtask, bytes]] = deque()

    @property
    def done(self) -> bool:
        return not self._whole.missing

    @property
    def result(self) -> T:
        result: T = self._whole.results[0]
        return result

    def take(self) -> tuple[Subtask, bytes] | None:
        """The next request. None if the task is done, or every subtask is waiting for a reply."""
        while self._groups and not self._requests:
            group = self._groups[-1]
            place, task = group.unstarted.popleft()
            if not group.unstarted:
                self._groups.pop()
            self.give(Subtask(task, group, place), None)
        return self._requests.popleft() if self._requests else None

    def give(self, subtask: Subtask, reply: Any) -> None:
        """Replies may come in any order."""
        group = subtask.group
        try:
            asked = subtask.task.send(reply)
        except StopIteration as stop:
            group.results[subtask.place] = stop.value
            group.missing -= 1
        else:
            if isinstance(asked, bytes):
                self._requests.append((subtask, asked))
            else:
                self._groups.append(_Group(subtask, asked))
        if group.waiting and not group.missing:
            self.give(group.waiting, group.results)
