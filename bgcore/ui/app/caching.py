"""Keeps what is worked out from stored items for as long as those stay the same."""

from collections.abc import Callable
from operator import is_
from typing import Any, TypeVar

T = TypeVar("T")


def cached_by_identity(work: Callable[..., T]) -> Callable[..., T]:
    """Like `lru_cache(1)`, for mappings that are replaced and never changed."""
    last: list[Any] = []

    def cached(*given: object) -> T:
        if not (last and all(map(is_, given, last[0]))):
            last[:] = given, work(*given)
        result: T = last[1]
        return result

    return cached
