"""Checked access to the JSON of records and saves."""

import json
import re
from itertools import accumulate
from typing import Any, TypeVar

from bgcore.errors import FormatError
from bgcore.formats.intake import MAX_DEPTH, as_text, check_depth
from bgcore.language import N_, _

Document = dict[str, Any]
T = TypeVar("T")

_KINDS: dict[type, str] = {
    str: N_("“{key}” must be text."),
    int: N_("“{key}” must be a whole number."),
    bool: N_("“{key}” must be true or false."),
    list: N_("“{key}” must be a list."),
    dict: N_("“{key}” must be an object."),
}
_ALL_BUT_BRACKETS = r'(?s)(?:"(?:[^"\\]++|\\.)*+"?|[^][{}"]++)++'
_DEEPER = {"[": 1, "{": 1, "]": -1, "}": -1}


def load(data: str | bytes) -> Document:
    text = as_text(data)
    # Checked beforehand, since a browser's stack may give out before Python's own limit.
    if text.count("[") + text.count("{") > MAX_DEPTH:
        brackets = re.sub(_ALL_BUT_BRACKETS, "", text)
        check_depth(max(accumulate(map(_DEEPER.__getitem__, brackets)), default=0))
    try:
        document = json.loads(text)
    except ValueError as error:
        raise FormatError(
            "not-json", _("This is not readable JSON ({cause})."), cause=error
        ) from None
    if not isinstance(document, dict):
        raise FormatError("not-an-object", _("This JSON holds no match."))
    return document


def checked(value: object, kind: type[T], key: str) -> T:
    if not isinstance(value, kind) or type(value) is not kind:
        raise FormatError("wrong-type", _(_KINDS[kind]), key=key)
    return value


def member(document: Document, key: str, kind: type[T], default: T | None = None) -> T:
    """The value under `key`, which without a default has to be there."""
    value = document.get(key, default)
    if value is None:
        raise FormatError("missing", _("“{key}” is missing."), key=key)
    return checked(value, kind, key)


def clean(value: object, key: str) -> str:
    """A checked string, with lone surrogates replaced: JSON allows them, but UTF-8 does not."""
    return checked(value, str, key).encode(errors="replace").decode()


def version(document: Document, key: str, newest: int) -> int:
    found = member(document, key, int)
    if not 1 <= found <= newest:
        raise FormatError(
            "unknown-version",
            _("This is in format {found}, but this release reads up to {newest}. Try a newer one."),
            found=found,
            newest=newest,
        )
    return found
