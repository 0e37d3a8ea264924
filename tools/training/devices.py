"""Where the trainer's arrays are kept and its steps run: on the processor, or on a GPU."""

import ctypes
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from tools import compiler
from tools.native import NativeKernel
from tools.training.weights import Layers, weights_file

Array = Any
"""NumPy's or PyTorch's. The trainer keeps to what both can do."""

SOURCES = sorted(Path(__file__).parent.glob("*.c"))


class Device(ABC):
    name: str
    xp: ModuleType
    """The library of its arrays."""
    at_once: int
    """How many positions are labelled together."""

    def zeros(self, *shape: int, kind: str = "uint8") -> Array:
        return self.xp.zeros(shape, dtype=getattr(self.xp, kind), device=self.name)

    def empty(self, *shape: int, kind: str = "uint8") -> Array:
        return self.xp.empty(shape, dtype=getattr(self.xp, kind), device=self.name)

    def put(self, array: Array) -> Array:
        """A copy of a NumPy array."""
        return self.xp.asarray(array.copy(), device=self.name)

    @abstractmethod
    def get(self, array: Array) -> Array:
        """A copy as a NumPy array."""

    @abstractmethod
    def draw(self, limit: int, count: int) -> Array:
        """Random numbers below the limit."""

    @abstractmethod
    def run(self, step: str, count: int, *arguments: Array) -> None:
        """Runs a step of the C code on whole numbers and arrays.

        A view with gaps is copied, so the step may read it but not write to it.
        """

    @abstractmethod
    def load(self, large: Layers, scout: Layers) -> None:
        """Takes the nets that will play."""

    @abstractmethod
    def estimate(self, options: Array) -> None:
        """Fills in the estimate of each option."""

    @abstractmethod
    def players(self, workers: int) -> Executor:
        """What plays games while the caller learns."""


class Processor(Device):
    name, xp, at_once = "cpu", np, 32

    def __init__(self) -> None:
        self.kernel = new_kernel()
        self.chance = np.random.default_rng()

    def get(self, array: Array) -> Array:
        return array.copy()

    def draw(self, limit: int, count: int) -> Array:
        return self.chance.integers(limit, size=count)

    def run(self, step: str, count: int, *arguments: Array) -> None:
        held = [each if isinstance(each, int) else np.ascontiguousarray(each) for each in arguments]
        words = [each if isinstance(each, int) else each.ctypes.data for each in held]
        getattr(self.kernel.library, step)(*map(ctypes.c_int64, (count, *words)))

    def load(self, large: Layers, scout: Layers) -> None:
        self.kernel.load(weights_file(large, scout))

    def estimate(self, options: Array) -> None:
        self.run("bg_estimate", len(options), options)

    def players(self, workers: int) -> Executor:
        return ProcessPoolExecutor(workers, get_context("spawn"))


def new_kernel() -> NativeKernel:
    return NativeKernel(compiler.native(*SOURCES))


def gpu_code() -> bytes:
    """The steps as assembly. A GPU has its own products, and no use for a solution."""
    wanted = (source for source in SOURCES if source.stem not in ("product", "solution"))
    return compiler.ptx(*wanted).read_bytes()


processor = cache(Processor)


DEVICES: dict[str, Callable[[], Device]] = {Processor.name: processor}
"""By name. Importing `gpu`, which alone needs PyTorch, adds the GPU."""


def device_named(name: str) -> Device:
    return DEVICES[name]()


def device_of(array: Array) -> Device:
    return device_named("cpu" if isinstance(array, np.ndarray) else "cuda")


def pointer(array: Array) -> ctypes.c_void_p:
    return ctypes.c_void_p(array.ctypes.data)
