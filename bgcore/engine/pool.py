"""Runs one task on several kernels. wasmtime releases the GIL, so each thread uses a core."""

import sys
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue
from threading import local
from typing import TypeVar

from bgcore.engine.calls import EngineTask
from bgcore.engine.subtasks import Subtask, Subtasks
from bgcore.engine.wasm_kernel import WasmKernel

T = TypeVar("T")


class Pool:
    def __init__(self, size: int) -> None:
        self._size, self._threads, self._own = size, ThreadPoolExecutor(size), local()
        # By default, a thread that has finished would wait 5 ms for the GIL.
        sys.setswitchinterval(2e-4)

    def _judge(self, net: Path, request: bytes) -> bytes:
        if not hasattr(self._own, "kernel"):
            self._own.kernel = WasmKernel()
        kernel: WasmKernel = self._own.kernel
        kernel.use(net)
        return kernel.call("bg_judge", request)

    def think(self, net: Path, task: EngineTask[T]) -> T:
        """The task's Python runs on the calling thread, and only its requests on the others."""
        subtasks = Subtasks(task)
        asked: dict[Future[bytes], Subtask] = {}
        answered: SimpleQueue[Future[bytes]] = SimpleQueue()
        while True:
            # With a request in reserve, a thread need not wait for this one.
            while len(asked) < 2 * self._size and (taken := subtasks.take()):
                future = self._threads.submit(self._judge, net, taken[1])
                asked[future] = taken[0]
                future.add_done_callback(answered.put)
            if subtasks.done:
                return subtasks.result
            future = answered.get()
            subtasks.give(asked.pop(future), future.result())
