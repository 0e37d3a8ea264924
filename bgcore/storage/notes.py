"""Reads and writes the notes in a save. `Texts.merged` unites two copies of them.

The record holds their texts, and the save what was removed from them.
"""

from collections.abc import Mapping

from bgcore.formats.documents import Document
from bgcore.storage.alignment import Place
from bgcore.storage.texts import Texts, read_changes

NoteChanges = Mapping[Place, Mapping[str, int]]
"""`Texts.changes` for each note that has been edited."""


def notes_of(save: Document) -> dict[Place, Texts]:
    changes = read_note_changes(save.get("note_changes", {}))
    texts: dict[Place, list[str]] = {place: [] for place in changes}
    for number, game in enumerate(save["record"]["games"]):
        for note in game.get("comments", ()):
            texts.setdefault((number, note["after"]), []).append(note["text"])
    return {place: Texts(tuple(each), changes.get(place, {})) for place, each in texts.items()}


def with_notes(save: Document, notes: Mapping[Place, Texts]) -> Document:
    comments: dict[int, list[Document]] = {}
    for (game, after), texts in sorted(notes.items()):
        comments.setdefault(game, []).extend({"after": after, "text": t} for t in texts.present)
    games = [
        {key: value for key, value in game.items() if key != "comments"}
        | ({"comments": comments[number]} if comments.get(number) else {})
        for number, game in enumerate(save["record"]["games"])
    ]
    changes = note_changes_document({place: texts.changes for place, texts in notes.items()})
    save = save | {"record": save["record"] | {"games": games}}
    return save | {"note_changes": changes} if changes else save


def read_note_changes(stored: Document) -> NoteChanges:
    """Raises FormatError or ValueError."""
    changes = {}
    for place, counts in stored.items():
        game, after = map(int, place.split("."))
        changes[game, after] = read_changes(counts)
    return changes


def note_changes_document(changes: NoteChanges) -> Document:
    return {
        f"{game}.{after}": dict(sorted(counts.items()))
        for (game, after), counts in sorted(changes.items())
        if counts
    }
