"""Runs engine tasks outside the page, each with its rule set's net."""

import os
import threading
import time
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from functools import cache, partial
from itertools import chain, islice
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, TypeVar

from bgcore.api.workers import Workers
from bgcore.engine.calls import EngineError, EngineTask
from bgcore.engine.nets import NETS
from bgcore.engine.subtasks import Subtask, Subtasks
from bgcore.errors import FormatError, excerpt
from bgcore.rules import Variant

if TYPE_CHECKING:
    from bgcore.engine.wasm_kernel import WasmKernel

A = TypeVar("A")
T = TypeVar("T")
PendingTask = tuple[Variant, Callable[[], EngineTask[T]]]
"""A rule set, and a function that starts a task. Unlike a generator, it can be pickled."""

_MOST_JOBS = 64
_IN_A_ROW = 16
"""Tasks per chunk. Neighbouring moves share many evaluations, which each process caches."""
_WORTH_SHARING = 0.1
"""Processor seconds of work before workers are started. Their start takes a little longer."""


class Runner:
    """Its results are the same for any number of jobs. None is every core. Any thread may call."""

    def __init__(self, weights: Path | None = None, jobs: int | None = 1) -> None:
        if jobs is not None and (type(jobs) is not int or jobs < 1):
            raise FormatError(
                "bad-jobs",
                "“jobs” is a number of cores from 1 up, not “{jobs}”.",
                jobs=excerpt(jobs),
            )
        self.weights = weights and weights.absolute()
        self.jobs = min(jobs or _cores(), _MOST_JOBS)
        self._of_thread = threading.local()
        self._workers: Workers | None = None
        self._lock = threading.Lock()
        self._worked_alone = 0.0

    def think(self, variant: Variant, task: EngineTask[T]) -> T:
        """Runs one task in this thread."""
        return self.kernel(variant.name).think(task)

    def each(
        self, tasks: Iterable[PendingTask[T]], chunk: int = _IN_A_ROW
    ) -> Generator[T, None, None]:
        """Runs many short tasks on every core, and gives their results in order."""
        rest = iter(tasks)
        while self._works_alone and (pending := next(rest, None)):
            yield self._alone(partial(_run, self, pending))
        yield from self.map(_run, rest, chunk)

    def map(
        self, function: Callable[["Runner", A], T], items: Iterable[A], chunk: int = 1
    ) -> Generator[T, None, None]:
        """`function(runner, item)` for each item, on every core and in order.

        The runner is that of the process where the call runs. No more than one chunk starts none.
        """
        rest = iter(items)
        first = list(islice(rest, chunk + 1))
        if self.jobs == 1 or len(first) <= chunk:
            yield from (function(self, item) for item in chain(first, rest))
        else:
            call = partial(_in_worker, self.weights, function)
            yield from self._started().map(call, chain(first, rest), chunk)

    def spread(self, variant: Variant, task: EngineTask[T]) -> T:
        """Runs one long task: its Python in this thread, and its requests on every core."""
        if self.jobs == 1:
            return self.think(variant, task)
        subtasks = Subtasks(task)
        while self._works_alone and (taken := subtasks.take()):
            judge = partial(self.kernel(variant.name).call, "bg_judge", taken[1])
            subtasks.give(taken[0], self._alone(judge))
        if subtasks.done:
            return subtasks.result
        workers = self._started()
        asked: dict[Future[bytes], Subtask] = {}
        answered: SimpleQueue[Future[bytes]] = SimpleQueue()
        try:
            while True:
                # With a request in reserve, a worker need not wait for this thread.
                while len(asked) < 2 * self.jobs and (taken := subtasks.take()):
                    future = workers.submit(partial(_judge, self.weights, variant.name, taken[1]))
                    asked[future] = taken[0]
                    future.add_done_callback(answered.put)
                if subtasks.done:
                    return subtasks.result
                future = answered.get()
                subtasks.give(asked.pop(future), future.result())
        finally:
            workers.drop(asked)

    def expect_long_work(self, variant: Variant) -> None:
        """Starts the workers now, so that they get ready while this thread prepares their work."""
        self._worked_alone = _WORTH_SHARING
        for _job in range(self.jobs if self.jobs > 1 else 0):
            self._started().submit(partial(_load, self.weights, variant.name))

    def kernel(self, variant: str) -> "WasmKernel":
        """This thread's kernel, with the net of this rule set."""
        if not hasattr(self._of_thread, "kernel"):
            # Loading wasmtime would slow the start of every command that needs no engine.
            from bgcore.engine.wasm_kernel import WasmKernel

            self._of_thread.kernel = WasmKernel()
        kernel: WasmKernel = self._of_thread.kernel
        net = self.weights or _shipped_net(variant)
        try:
            kernel.use(net)
        except EngineError as error:
            raise error.at(str(net)) from None
        return kernel

    def close(self) -> None:
        """Ends the worker processes. Later work starts new ones."""
        self._worked_alone = 0.0
        if self._workers:
            self._workers.close()

    @property
    def _works_alone(self) -> bool:
        return self._worked_alone < _WORTH_SHARING

    def _alone(self, work: Callable[[], T]) -> T:
        began = time.thread_time()
        result = work()
        self._worked_alone += time.thread_time() - began
        return result

    def _started(self) -> Workers:
        with self._lock:
            if not (self._workers and self._workers.usable):
                self._workers = Workers(self.jobs)
            return self._workers


@cache
def _shipped_net(variant: str) -> Path:
    from bgcore.engine.wasm_kernel import WEIGHTS

    return WEIGHTS / NETS[variant]


def _cores() -> int:
    """Those that this process may use, which in a container can be few of the machine's."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


_workers_own = cache(Runner)


def _in_worker(weights: Path | None, function: Callable[[Runner, A], T], item: A) -> T:
    return function(_workers_own(weights), item)


def _run(runner: Runner, pending: PendingTask[T]) -> T:
    variant, begin = pending
    return runner.think(variant, begin())


def _load(weights: Path | None, variant: str) -> None:
    _workers_own(weights).kernel(variant)


def _judge(weights: Path | None, variant: str, request: bytes) -> bytes:
    return _workers_own(weights).kernel(variant).call("bg_judge", request)
