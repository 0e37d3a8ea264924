"""A reason is data: one sentence's code and its values. `wording` puts it into words."""

from collections.abc import Mapping
from typing import NamedTuple

Value = int | float | str | tuple[int, ...]


class Reason(NamedTuple):
    code: str
    """Stored in reviews, so a code's meaning and values must not change."""
    values: Mapping[str, Value] = {}
    """`point` and `at` are places that the sentence speaks of, in the deciding side's numbers."""


class Story(NamedTuple):
    theme: str
    reasons: tuple[Reason, ...]
    """The idea, and then the facts that support it."""


def reason(code: str, **values: Value) -> Reason:
    return Reason(code, values)
