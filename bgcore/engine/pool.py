"""Kernels on threads, for one thinking. wasmtime lets go of Python's lock, so each has a core."""

import sys
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue
from threading import local
from typing import TypeVar

from bgcore.engine.calls import Thinking
from bgcore.engine.host import WasmKernel
from bgcore.engine.strands import Strand, Strands

T = TypeVar("T")


class Pool:
    def __init__(self, size: int) -> None:
        self._size, self._threads, self._own = size, ThreadPoolExecutor(size), local()
        # A kernel that is done would else wait five milliseconds for its turn at Python.
        sys.setswitchinterval(2e-4)

    def _judge(self, net: Path, request: bytes) -> bytes:
        if not hasattr(self._own, "kernel"):
            self._own.kernel = WasmKernel()
        kernel: WasmKernel = self._own.kernel
        kernel.use(net)
        return kernel.call("bg_judge", request)

    def think(self, net: Path, thinking: Thinking[T]) -> T:
        """Its Python runs on this thread."""
        strands = Strands(thinking)
        asked: dict[Future[bytes], Strand] = {}
        answered: SimpleQueue[Future[bytes]] = SimpleQueue()
        while True:
            # With a request in reserve, a thread need not wait for this one.
            while len(asked) < 2 * self._size and (taken := strands.take()):
                future = self._threads.submit(self._judge, net, taken[1])
                asked[future] = taken[0]
                future.add_done_callback(answered.put)
            if strands.done:
                return strands.conclusion
            future = answered.get()
            strands.give(asked.pop(future), future.result())
