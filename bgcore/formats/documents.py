"""Checked access to the JSON of records and saves."""

import json
from typing import Any, TypeVar

from bgcore.errors import FormatError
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


def load(text: str | bytes) -> Document:
    try:
        document = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError) as error:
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
