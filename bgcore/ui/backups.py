"""One private file that holds all matches, the settings and the practice. See docs/saving.md."""

import json
from dataclasses import replace

from bgcore.analysis.practice import merged, read_practice, write_practice
from bgcore.errors import BackgammonError
from bgcore.formats.documents import Document, checked, load, member, version
from bgcore.language import _, ngettext
from bgcore.ui.model import Handler, Model, Notice
from bgcore.ui.preferences import read_preferences, write_preferences
from bgcore.ui.shell import with_preferences

FORMAT = 1
HEAD = 200
"""How much of a file tells whether it is a backup."""


def is_backup(data: bytes | str) -> bool:
    head = data[:HEAD]
    text = head if isinstance(head, str) else head.decode("ascii", "ignore")
    return "".join(text.replace("\0", "").split()).lstrip("\ufeff").startswith('{"backup"')


def write(model: Model, entries: str) -> Model:
    backup = {
        "backup": FORMAT,
        "preferences": json.loads(write_preferences(model.preferences)),
        "practice": json.loads(write_practice(model.practice)),
        # Each save stays the text that it was, so that even a damaged one is kept.
        "matches": json.loads(entries),
    }
    return model.calling("download", "backgammon-backup.json", json.dumps(backup))


def restore(model: Model, data: bytes | str) -> Model:
    """Checks all of it first, and adds to what is here: no match is replaced."""
    try:
        backup = load(data)
        version(backup, "backup", FORMAT)
        restored = with_preferences(
            model, read_preferences(json.dumps(member(backup, "preferences", dict)))
        )
        practice = read_practice(json.dumps(member(backup, "practice", dict)))
        kinds = {"id": str, "updated": int, "text": str}
        entries: list[Document] = [
            {key: member(checked(entry, dict, "match"), key, kind) for key, kind in kinds.items()}
            for entry in member(backup, "matches", list)
        ]
    except BackgammonError as error:
        raise error.at(_("This backup cannot be read")) from None
    restored = replace(restored, practice=merged(model.practice, practice))
    return restored.calling("restore", json.dumps(entries), reply="restored")


def restored(model: Model, added: str) -> Model:
    count = int(added)
    text = ngettext(
        "Restored the settings and {count} match.",
        "Restored the settings and {count} matches.",
        count,
    )
    model = replace(model, notice=Notice(text.format(count=count)), sheet="matches")
    return model.calling("list", reply="shelf")


HANDLERS: dict[str, Handler] = {
    "back-up": lambda model, _value: model.calling("everything", reply="backed-up"),
    "backed-up": write,
    "restored": restored,
}
