"""Checked access to the values in stored reviews and problems. Each raises FormatError."""

from collections.abc import Iterable
from typing import TypeVar

from bgcore.errors import FormatError, excerpt
from bgcore.formats.documents import checked
from bgcore.language import _

T = TypeVar("T")
_LARGEST = 10**9


def row(value: object, length: int, key: str) -> list[object]:
    found = checked(value, list, key)
    if len(found) != length:
        raise _damaged(key, value)
    return found


def number(value: object, key: str, least: float = -_LARGEST, most: float = _LARGEST) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
        raise _damaged(key, value)
    return float(value)


def natural(value: object, key: str, below: int = _LARGEST) -> int:
    found = checked(value, int, key)
    if not 0 <= found < below:
        raise _damaged(key, value)
    return found


def one_of(value: object, known: Iterable[T], key: str) -> T:
    for each in known:
        if each == value:
            return each
    raise _damaged(key, value)


def _damaged(key: str, value: object) -> FormatError:
    return FormatError(
        "bad-value", _("“{key}” cannot be “{value}”."), key=key, value=excerpt(value)
    )
