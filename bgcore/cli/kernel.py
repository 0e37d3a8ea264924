"""Runs the commands' engine tasks: a kernel on each core, with the rule set's net."""

import argparse
import io
import os
import signal
import sys
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from bgcore.engine.calls import EngineTask
from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.engine.nets import NETS
from bgcore.rules import Variant

if TYPE_CHECKING:
    import multiprocessing.pool

T = TypeVar("T")
PendingTask = tuple[Variant, Callable[[], EngineTask[T]]]
"""A rule set, and a function that starts a task. Unlike a generator, it can be pickled."""

_MOST_JOBS = 64
_IN_A_ROW = 16
"""Tasks per chunk. Neighbouring moves share many evaluations, which each process caches."""


def add_level(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--level", choices=LEVELS, default=DEFAULT, help="default: %(default)s")


def add_engine_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--weights", type=Path, metavar="FILE", help="a net of your own training")
    parser.add_argument(
        "--jobs", type=_jobs, default=os.cpu_count() or 1, metavar="N", help="default: every core"
    )


def _jobs(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("give a number of cores, from 1 up")
    return int(text)


class Engine:
    """Its results are the same for any number of jobs."""

    def __init__(self, weights: Path | None = None, jobs: int = 1) -> None:
        # Loading wasmtime would slow the start of every other command.
        from bgcore.engine.pool import Pool
        from bgcore.engine.wasm_kernel import WEIGHTS, WasmKernel

        self.weights, self.jobs = weights, min(jobs, _MOST_JOBS)
        self.kernel = WasmKernel()
        self.pool = Pool(self.jobs) if jobs > 1 else None
        self.nets = {name: weights or WEIGHTS / file for name, file in NETS.items()}

    def think(self, variant: Variant, task: EngineTask[T]) -> T:
        """Runs one task. With several jobs, its requests are spread over threads."""
        if self.pool:
            return self.pool.think(self.nets[variant.name], task)
        self.kernel.use(self.nets[variant.name])
        return self.kernel.think(task)

    def each(self, tasks: Iterable[PendingTask[T]]) -> Iterator[T]:
        """Runs many short tasks, in order. They are mostly Python, so this uses processes."""
        if self.jobs == 1:
            yield from (self.think(variant, begin()) for variant, begin in tasks)
        else:
            yield from self._processes.imap(partial(_run, self.weights), tasks, _IN_A_ROW)

    @cached_property
    def _processes(self) -> "multiprocessing.pool.Pool":
        from multiprocessing import Pool

        processes = Pool(self.jobs, _start_worker)
        weakref.finalize(self, processes.terminate)
        return processes


def _start_worker() -> None:
    # Ctrl+C reaches them all, and only the command should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A worker's errors go to the command. All that it could print is that the command is gone.
    sys.stderr = io.StringIO()
    threading.Thread(target=_end_with_the_command, daemon=True).start()


def _end_with_the_command() -> None:
    """A command that is killed has no time to stop its workers."""
    from multiprocessing import parent_process

    if command := parent_process():
        command.join()
        os._exit(1)


_own_engine = cache(Engine)


def _run(weights: Path | None, pending: PendingTask[T]) -> T:
    variant, begin = pending
    return _own_engine(weights).think(variant, begin())
