"""The commands' progress bar."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


def progress(steps: Sequence[T], label: str) -> Iterable[T]:
    """A bar on standard error, if that is a terminal."""
    # Loading tqdm would slow the start of every other command.
    from tqdm import tqdm

    shape = "{desc} {percentage:3.0f}%|{bar}| {remaining} to go"
    return tqdm(steps, label, disable=None, leave=False, bar_format=shape)
