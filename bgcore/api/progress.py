"""How a caller follows long work."""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from typing import TypeVar

T = TypeVar("T")
Progress = Callable[[range], Iterable[int]]
"""Wraps the steps of the work, as `tqdm` does."""


def collected(results: Generator[T, None, None], count: int, progress: Progress) -> list[T]:
    # A notebook keeps the traceback of Ctrl+C, and with it a generator whose work would go on.
    with closing(results):
        return [each for _step, each in zip(progress(range(count)), results, strict=True)]
