"""Runs the jobs that the model wants on the engine's workers, the most urgent request first."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import partial
from typing import Any

from bgcore.engine.nets import NETS
from bgcore.engine.subtasks import Subtask, Subtasks
from bgcore.language import _
from bgcore.ui.app.host import Host
from bgcore.ui.app.jobs import Job, Rank
from bgcore.ui.app.messages import Message

_TRIES = 3
_SHORT_REST, _LONG_REST = 500, 10_000
_WATCH, _PATIENCE = 10_000, 12
"""A worker that is found at one request in so many rounds of the watch is replaced."""
_QUIET = 30_000
_HELD_BACK = 4
"""For so long after a move, background work has so many times fewer requests under way."""


class _State(Enum):
    READY = auto()
    WAITING = auto()
    """For its bundles, or for replies without which it has nothing more to ask."""
    RESTING = auto()
    DONE = auto()


class _Run:
    def __init__(self, job: Job[Any]) -> None:
        self.job, self.state, self.failures = job, _State.READY, 0
        self.subtasks: Subtasks[Any] | None = None


class _Shift:
    """A worker's time at one request of a run, or without one at the run's beginning."""

    def __init__(self, run: _Run, taken: tuple[Subtask, bytes] | None) -> None:
        self.run, self.subtasks, self.taken, self.rounds = run, run.subtasks, taken, 0


class JobQueue:
    def __init__(self, host: Host, send: Callable[[Message], object]) -> None:
        self._host, self._send = host, send
        self._runs: dict[object, _Run] = {}
        self._shifts: dict[int, _Shift] = {}
        self._watching = self._calling = False
        self._recent_moves = 0

    def want(self, jobs: Iterable[Job[Any]]) -> None:
        """Starts those that are new and drops those that are gone. Call it with an empty inbox."""
        self._runs = {job.key: self._runs.get(job.key) or _Run(job) for job in jobs}
        for run in [run for run in self._runs.values() if run.state is _State.DONE]:
            self._fail(run, _("its answer could not be used"))
        self._dispatch()

    def wake(self) -> None:
        for run in self._runs.values():
            if run.state is _State.RESTING:
                run.state, run.failures = _State.READY, 0
        self._dispatch()

    def _most_urgent(self) -> _Run | None:
        """Of the runs that may have a worker now."""
        busy, workers = len(self._shifts), self._host.workers
        ready = [run for run in self._runs.values() if run.state is _State.READY]
        run = min(ready, key=lambda run: run.job.rank, default=None)
        held_back = run and run.job.rank is Rank.BACKGROUND and self._recent_moves
        return run if busy < (workers / _HELD_BACK if held_back else workers) else None

    def _dispatch(self) -> None:
        # Tasks run in tasks of their own, so that a tap is drawn first.
        if not self._calling and self._most_urgent():
            self._calling = True
            self._host.spawn(self._work())
        if self._shifts and not self._watching:
            self._watching = True
            self._host.later(_WATCH, self._watch)

    async def _work(self) -> None:
        """Keeps a worker busy for as long as there is work, and calls another if there is more."""
        self._calling = False
        while run := self._most_urgent():
            if shift := self._next_shift(run):
                worker = min(set(range(self._host.workers)) - set(self._shifts))
                self._shifts[worker] = shift
                self._dispatch()
                await self._serve(worker, shift)

    def _next_shift(self, run: _Run) -> _Shift | None:
        run.state = _State.WAITING
        if run.subtasks is None:
            if run.job.rank is Rank.MOVE:
                self._count_move(1)
                self._host.later(_QUIET, partial(self._count_move, -1))
            return _Shift(run, None)
        try:
            taken = run.subtasks.take()
        except Exception as error:
            self._broke(run, error)
            return None
        if taken:
            run.state = _State.READY
            return _Shift(run, taken)
        if run.subtasks.done:
            run.state = _State.DONE
            self._send(run.job.done(run.subtasks.result))
        return None

    def _count_move(self, change: int) -> None:
        self._recent_moves += change

    async def _serve(self, worker: int, shift: _Shift) -> None:
        run, host, reply = shift.run, self._host, b""
        try:
            if shift.taken:
                reply = await host.judge(worker, NETS[run.job.variant.name], shift.taken[1])
            else:
                for bundle in run.job.needs:
                    await host.load(bundle)
        except Exception as error:
            if self._relieved(worker, shift):
                self._fail(run, host.cause(error))
        else:
            if self._relieved(worker, shift):
                self._advance(shift, reply)

    def _relieved(self, worker: int, shift: _Shift) -> bool:
        """Frees the worker, and tells whether anyone still waits for what it did."""
        if self._shifts.get(worker) is not shift:
            return False
        del self._shifts[worker]
        run = shift.run
        return self._runs.get(run.job.key) is run and run.subtasks is shift.subtasks

    def _advance(self, shift: _Shift, reply: bytes) -> None:
        run = shift.run
        run.state = _State.READY
        try:
            if run.subtasks and shift.taken:
                run.subtasks.give(shift.taken[0], reply)
            else:
                run.subtasks = Subtasks(run.job.task())
        except Exception as error:
            self._broke(run, error)

    def _broke(self, run: _Run, error: Exception) -> None:
        self._host.report(error)
        self._fail(run, self._host.cause(error))

    def _fail(self, run: _Run, cause: str) -> None:
        run.state, run.subtasks = _State.RESTING, None
        run.failures += 1
        rest = _SHORT_REST if run.failures < _TRIES else _LONG_REST
        self._host.later(rest, partial(self._rested, run))
        if run.failures == _TRIES:
            self._send(run.job.failed(cause))

    def _rested(self, run: _Run) -> None:
        if run.state is _State.RESTING:
            run.state = _State.READY
            self._dispatch()

    def _watch(self) -> None:
        self._watching = False
        for worker, shift in list(self._shifts.items()):
            shift.rounds += 1
            if shift.rounds >= _PATIENCE:
                self._host.dismiss(worker)
                if self._relieved(worker, shift):
                    self._fail(shift.run, _("the worker did not answer"))
        self._dispatch()
