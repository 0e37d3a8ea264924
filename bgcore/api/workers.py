"""Spreads calls over processes: the one way in which bgcore uses several cores.

`multiprocessing` does not suit a library. With spawn it runs the user's script again in each
worker, with fork it is unsafe beside threads, and a killed parent leaves its workers behind.
These workers are fresh interpreters that import only what they are sent.
"""

import os
import pickle
import subprocess
import sys
import threading
import weakref
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar

from bgcore.engine.calls import EngineError

A = TypeVar("A")
T = TypeVar("T")
_Calls = SimpleQueue[tuple[Future[Any], bytes] | None]

_START = "import sys; sys.path[:] = sys.argv[1:]; from bgcore.api.worker import serve; serve()"
_ROOT = str(Path(__file__).parents[2])
"""In case bgcore was found in a working directory that the program has since left."""
_AHEAD = 8
"""Chunks in hand for each worker, so that one slow chunk does not hold up the others."""


class Workers:
    """Up to `jobs` processes, each started when there is work for it. Any thread may call.

    They end with `close`, when this object is dropped, and with the program.
    """

    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        self._calls: _Calls = SimpleQueue()
        self._workers: list[_Worker] = []
        self._lock = threading.Lock()
        self._owner = os.getpid()
        self.close = weakref.finalize(
            self, _stop, self._workers, self._calls, self._lock, self._owner
        )

    @property
    def usable(self) -> bool:
        """False once closed, and in a fork, which has none of their threads."""
        return self.close.alive and self._owner == os.getpid()

    def submit(self, call: Callable[[], T]) -> Future[T]:
        """The call is pickled, so its function must be one that a module has by name."""
        future: Future[T] = Future()
        with self._lock:
            if not self.usable:
                raise _stopped()
            self._calls.put((future, pickle.dumps(call)))
            if len(self._workers) < self.jobs:
                self._workers.append(_Worker(self._calls))
        return future

    def map(
        self, function: Callable[[A], T], items: Iterable[A], chunk: int = 1
    ) -> Generator[T, None, None]:
        """The results in order. An error, Ctrl+C or closing the generator drops the rest."""
        rest = iter(items)
        asked: deque[Future[list[T]]] = deque()
        try:
            while True:
                while len(asked) < _AHEAD * self.jobs and (some := list(islice(rest, chunk))):
                    asked.append(self.submit(partial(_call_each, function, some)))
                if not asked:
                    return
                yield from asked[0].result()
                asked.popleft()
        finally:
            self.drop(asked)

    def drop(self, futures: Iterable[Future[Any]]) -> None:
        """Gives up these calls, also those that have begun."""
        begun = [future for future in futures if not future.cancel()]
        for worker in self._workers:
            worker.abandon(begun)


class _Worker:
    """A thread that hands calls to its process, and starts another if that one has ended."""

    def __init__(self, calls: _Calls) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._busy_with: Future[Any] | None = None
        self._stopped = False
        self._lock = threading.RLock()
        threading.Thread(target=self._serve, args=(calls,), daemon=True).start()

    def abandon(self, futures: list[Future[Any]]) -> None:
        with self._lock:
            if self._busy_with in futures:
                self._busy_with = None
                self._kill()

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            self._kill()

    def _kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()

    def _serve(self, calls: _Calls) -> None:
        for future, call in iter(calls.get, None):
            self._busy_with = future
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(self._ask(call))
                except Exception as error:
                    future.set_exception(error)
        self._close_pipes()

    def _ask(self, call: bytes) -> object:
        process = self._running()
        assert process.stdin
        assert process.stdout
        try:
            pickle.dump(call, process.stdin)
            process.stdin.flush()
            reply = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self._kill()
            raise _stopped() if self._stopped else _died(process.returncode) from None
        finally:
            with self._lock:
                self._busy_with = None
        result, error = pickle.loads(reply)
        if error:
            raise error
        return result

    def _running(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._stopped or not self._busy_with:
                raise _stopped()
            if self._process is None or self._process.poll() is not None:
                self._close_pipes()
                # In a group of its own it does not hear Ctrl+C, which is the program's to answer.
                self._process = subprocess.Popen(
                    [sys.executable, "-c", _START, *map(str, sys.path), _ROOT],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    process_group=0,
                )
            return self._process

    def _close_pipes(self) -> None:
        for pipe in (self._process.stdin, self._process.stdout) if self._process else ():
            with suppress(OSError):
                assert pipe
                pipe.close()


def _call_each(function: Callable[[A], T], items: list[A]) -> list[T]:
    return [function(item) for item in items]


def _stop(workers: list[_Worker], calls: _Calls, lock: threading.Lock, owner: int) -> None:
    if os.getpid() != owner:
        return
    with lock:
        for worker in workers:
            worker.stop()
            calls.put(None)


def _stopped() -> EngineError:
    return EngineError("engine-closed", "The engine was closed while it was at work.")


def _died(status: int) -> EngineError:
    return EngineError(
        "worker-ended", "A worker process ended unexpectedly, with status {status}.", status=status
    )
