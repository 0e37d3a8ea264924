"""Markup as a type of its own, so that text cannot reach the page unescaped."""

# Not MarkupSafe or htpy: in pure Python they take 4 and 20 times as long for an element,
# and the start would have to import them.

from collections.abc import Iterable
from html import escape
from typing import LiteralString


class Markup(str):
    """Safe to show as it is. The methods of `str` give plain text again."""

    __slots__ = ()

    def __add__(self, other: "Markup") -> "Markup":  # type: ignore[override]
        return Markup(str.__add__(self, escaped(other)))


EMPTY = Markup()
_SAFE = (Markup, int, float)


def escaped(value: object) -> Markup:
    return value if isinstance(value, Markup) else Markup(escape(str(value)))


def html(template: LiteralString, *values: object) -> Markup:
    """`str.format`, with every value escaped unless it is markup or a number."""
    return Markup(template.format(*[v if isinstance(v, _SAFE) else escape(str(v)) for v in values]))


def joined(parts: Iterable[Markup], between: LiteralString = "") -> Markup:
    return Markup(between.join(map(escaped, parts)))
