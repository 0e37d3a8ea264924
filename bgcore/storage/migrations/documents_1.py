"""Version 1 of the small items, which did not yet know how to merge."""

import json

from bgcore.analysis.rollouts.stored import upgraded
from bgcore.formats.documents import Document, checked, clean, member
from bgcore.formats.stored_values import natural
from bgcore.learning.collections.kept_position import from_fields
from bgcore.learning.practice import WAITS
from bgcore.storage.kind import compact
from bgcore.storage.kinds.positions import KEPT, StoredPosition
from bgcore.storage.kinds.profile import PREFERENCES
from bgcore.storage.per_device import PerDevice
from bgcore.storage.texts import Texts

_DAY = 86_400_000
_UNCHANGED = {
    **dict.fromkeys(("tap_to_select", "play_forced", "auto_bear_off", "tutor"), False),
    "match_chances": False,
    "show_pips": True,
    "sound": True,
    "pace": "normal",
    "home": "right",
    "theme": "system",
    "board": "club",
    "language": "system",
    "setup": "",
    "run": 0,
    "run_level": "",
}
"""Version 1 held every setting, whether or not the player had changed it."""


def preferences(old: Document, device: str = "") -> Document:
    changed = (name for name, usual in _UNCHANGED.items() if old.get(name, usual) != usual)
    return PREFERENCES.write(
        {name: PerDevice().set(device, 0, json.dumps(old[name])) for name in changed}
    )


def names(old: Document) -> Document:
    return {
        key: Texts.of(*(clean(name, key) for name in member(old, key, list))).document()
        for key in ("own", "others")
    }


def problem(old: Document) -> Document:
    """From a practice that holds just this problem."""
    stored = checked(member(old, "problems", list)[0], dict, "problem")
    wait = WAITS[min(natural(stored.get("streak"), "streak"), len(WAITS) - 1)]
    answered = max(natural(stored.get("due"), "due") - wait, 0)
    return {"problem": stored | {"asked": answered * _DAY}}


def kept(old: Document) -> Document:
    return KEPT.write(StoredPosition.of(from_fields(old)))


def transcription(old: Document) -> Document:
    version = {"time": 0, "heading": old.get("heading"), "lines": old.get("lines")}
    return {"versions": Texts.of(compact(version)).document()}


def rollout(old: Document) -> Document:
    """The command reads such files too, so the step lies with the format."""
    return upgraded(old)
