"""Every kind of item, and the module that declares it. A new kind is a line here."""

from importlib import import_module
from typing import Any

from bgcore.errors import FormatError, excerpt
from bgcore.language import _
from bgcore.storage.kind import Kind

MODULES = {
    "profile": ("preferences", "names", "draft", "queue", "reminder", "decision", "unreadable"),
    "matches": ("save", "summary"),
    "ladder": ("outcome", "standing"),
    "reviews": ("review", "scores", "diagrams"),
    "search": ("index",),
    "learning": ("course", "practice", "results"),
    "drills": ("drill",),
    "positions": ("kept", "rollout"),
    "xg_rollouts": ("xg_rollout",),
    "playouts": ("playout",),
    "transcriptions": ("transcription",),
    "seats": ("seat",),
}
"""The page fetches a module only when it needs one of its kinds."""
AT_START = (*MODULES["profile"], *MODULES["matches"], *MODULES["ladder"])

MADE_BY_THE_ENGINE = MODULES["reviews"]
SEARCH_INDEX, INDEXED = "index", ("save", "review")
"""A match's index for the search is made from these, and goes whenever one of them changes."""
OF_A_MATCH = (*MODULES["matches"], *MADE_BY_THE_ENGINE, SEARCH_INDEX, "results", "seat", "decision")
"""These lie under the match's id, and are erased with it."""
LOCAL = ("queue", "reminder", "decision", "standing")
"""These are about one browser, and so are in no backup."""
WORK = (
    "save",
    "names",
    "course",
    "practice",
    "drill",
    "kept",
    "rollout",
    "transcription",
    "seat",
    "playout",
)
"""Writing one of these is worth a reminder to back up."""
BACKED_UP = tuple(name for names in MODULES.values() for name in names if name not in LOCAL)


def kind_named(name: str) -> Kind[Any]:
    """Raises FormatError."""
    for module, names in MODULES.items():
        if name in names:
            kind: Kind[Any] = getattr(import_module(f"{__name__}.{module}"), name.upper())
            return kind
    raise FormatError("unknown-kind", _("This release does not know “{kind}”."), kind=excerpt(name))
