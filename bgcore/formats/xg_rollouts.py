"""eXtreme Gammon's rollouts as the `xg_rollouts` of a record or a stored item."""

from collections.abc import Iterable
from typing import Any

from bgcore.formats.documents import Document, checked, clean, member
from bgcore.formats.stored_values import number
from bgcore.rules.xg_rollout import XgRollout

XgRollouts = tuple[XgRollout, ...]
_KEY = "xg_rollouts"
_BLANK = XgRollout()


def united(*rollouts: Iterable[XgRollout]) -> XgRollouts:
    """Of two with the same choice and settings the longer stands, since it extends the other."""
    ordered = sorted((each for some in rollouts for each in some), key=lambda r: (r.trials, r))
    longest = {(each.position, each.action, each.settings): each for each in ordered}
    return tuple(sorted(longest.values()))


def write_xg_rollouts(rollouts: XgRollouts) -> Document:
    """Empty if there are none."""
    rows = (each._asdict() | {"chances": list(each.chances)} for each in rollouts)
    written = [{name: value for name, value in row.items() if value} for row in rows]
    return {_KEY: written} if written else {}


def read_xg_rollouts(document: Document) -> XgRollouts:
    """Raises FormatError."""
    return tuple(_rollout(checked(row, dict, _KEY)) for row in member(document, _KEY, list, []))


def _rollout(row: Document) -> XgRollout:
    return _BLANK._replace(
        **{name: _value(row[name], name) for name in row.keys() & _BLANK._fields}
    )


def _value(value: object, name: str) -> Any:
    kind = type(getattr(_BLANK, name))
    if kind is tuple:
        return tuple(number(each, name) for each in checked(value, list, name))
    if kind is float:
        return number(value, name)
    return clean(value, name) if kind is str else checked(value, kind, name)
