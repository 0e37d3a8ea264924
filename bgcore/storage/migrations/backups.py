"""Turns the lines of a backup of version 1 or 2 into items.

The database of an earlier release is read as such lines too, by web/js/storage/released.js.
"""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from itertools import groupby
from typing import Any, TypeVar

from bgcore.errors import BackgammonError
from bgcore.formats.documents import Document, checked, clean, load, member, version
from bgcore.formats.slices import Slices
from bgcore.learning.practice import read_result
from bgcore.storage.kind import Item, Key, Kind, compact
from bgcore.storage.kinds.learning import COURSE, PRACTICE, RESULTS
from bgcore.storage.kinds.matches import SAVE
from bgcore.storage.kinds.positions import KEPT, ROLLOUT
from bgcore.storage.kinds.profile import COMPLETE, NAMES, ONLY, PREFERENCES, QUEUE, SCORE, Names
from bgcore.storage.kinds.reviews import DIAGRAMS, REVIEW, SCORES
from bgcore.storage.kinds.seats import SEAT
from bgcore.storage.kinds.transcriptions import TRANSCRIPTION
from bgcore.storage.migrations import documents_1, save_1

T = TypeVar("T")
_FOLDERS: dict[str, Kind[Any]] = {
    "course": COURSE,
    "collections": KEPT,
    "rollouts": ROLLOUT,
    "friends": SEAT,
}
_ALL_GAMES = -1
"""Release 1 kept one review for the whole match."""


class OldBackup:
    def __init__(self, device: str, sliced: Callable[[Slices[Any]], Awaitable[Any]]) -> None:
        self._device, self._sliced = device, sliced
        self._only_name = ""
        """Release 1 knew the user by one name, which a later list of names replaced."""
        self.fault = ""

    async def groups(self, lines: Sequence[str]) -> list[list[Item]]:
        """The items of one id each, up to the first line that is not JSON."""
        groups: list[list[Item]] = []
        try:
            for line in lines:
                groups += await self._sliced(self._groups(load(line)))
        except BackgammonError:
            self.fault = "damaged"
        return groups

    def _groups(self, line: Document) -> Slices[list[list[Item]]]:
        if line.get("backup") == 1:
            groups = []
            texts = {name: compact(line.get(name)) for name in ("preferences", "practice")}
            matches = ({"match": match} for match in member(line, "matches", list))
            for each in (*matches, {"backup": 2} | texts, {"end": True}):
                groups += yield from self._groups(each)
            return groups
        try:
            if "match" in line:
                return [(yield from _match(line))]
            return [[item] for item in self._others(line)]
        except BackgammonError:
            return [[_unreadable("line", compact(line))]]

    def _others(self, line: Document) -> Iterator[Item]:
        if "backup" in line:
            yield from self._preferences(member(line, "preferences", str, ""))
            yield from _practice(member(line, "practice", str, ""))
        elif "end" in line:
            if self._only_name:
                yield NAMES.item(ONLY, Names().claiming(self._only_name))
        else:
            document = member(line, "document", dict)
            yield from self._document(
                *(member(document, n, str) for n in ("folder", "key", "text"))
            )

    def _preferences(self, text: str) -> Iterator[Item]:
        if text in ("", "null"):
            return
        try:
            old = load(text)
            version(old, "preferences", 1)
            self._only_name = clean(old.get("me", ""), "me")
            settings = PREFERENCES.read(documents_1.preferences(old, self._device))
        except BackgammonError:
            yield _unreadable(PREFERENCES.name, text)
        else:
            yield PREFERENCES.item(ONLY, settings)

    def _document(self, folder: str, key: str, text: str) -> Iterator[Item]:
        if folder in _FOLDERS:
            yield Item(Key(key, _FOLDERS[folder].name), text)
        elif folder in ("practice", "practice-1"):
            yield from _practice(text)
        elif (folder, key) == ("library", "names"):
            self._only_name = ""
            yield Item(Key(ONLY, NAMES.name), text)
        elif folder == "transcription":
            try:
                yield Item(Key(member(load(text), "id", str), TRANSCRIPTION.name), text)
            except BackgammonError:
                yield _unreadable(folder, text)
        else:
            yield _unreadable(folder, text)


def _unreadable(folder: str, text: str) -> Item:
    """It is of no kind, so the restore sets it aside."""
    return Item(Key(ONLY, f"{folder} 1"), text)


def _practice(text: str) -> list[Item]:
    """One document held any number of problems and results."""
    if text in ("", "null"):
        return []
    try:
        old = load(text)
        version(old, "practice", 1)
        problems = (
            PRACTICE.parse(compact({"practice": 1, "problems": [each]}))
            for each in member(old, "problems", list)
        )
        results = (checked(each, dict, "result") for each in member(old, "results", list))
        return [
            *(PRACTICE.item(problem.id, problem) for problem in problems),
            *(RESULTS.item(member(r, "match_id", str), (read_result(r),)) for r in results),
        ]
    except BackgammonError:
        return [_unreadable(PRACTICE.name, text)]


def _match(line: Document) -> Slices[list[Item]]:
    entry = member(line, "match", dict)
    identity, text = member(entry, "id", str), member(entry, "text", str)
    time = int(entry["updated"]) if isinstance(entry.get("updated"), int) else 0
    try:
        old = load(text)
        version(old, "save", 1)
        save = yield from save_1.upgrading(old, identity, time, _optional(line, "fingerprint", str))
        item = SAVE.item(identity, save)
        SAVE.read(save)
    except BackgammonError:
        damaged = {"damaged": text, "facts": {}, "origins": [identity], "added": time, "played": 0}
        return [SAVE.item(identity, damaged)]
    parts = [(_ALL_GAMES, old.get("review")), *_optional(line, "reviews", list)]
    review = yield from _review(identity, parts)
    order, diagrams = _optional(line, "queued", str), _optional(line, "diagrams", str)
    if save["record"]["length"] != old["record"].get("length"):
        # It was judged at a score that it never had.
        review, order = [], COMPLETE if review else order
    elif _optional(line, "scores", dict) and diagrams:
        # They are checked when they are read, and made again if that fails.
        diagrams = '{"diagrams":1,"errors":' + diagrams.replace("\n", "") + "}"
        review.append(Item(Key(identity, SCORES.name), compact(line["scores"])))
        review.append(Item(Key(identity, DIAGRAMS.name), diagrams))
    elif review:
        order = order or SCORE
    return [item, *review, *([QUEUE.item(identity, {identity: order})] if order else [])]


def _optional(line: Document, key: str, kind: type[T]) -> T:
    """Empty where it is missing or damaged. All that lies beside a save can be made again."""
    value = line.get(key)
    return value if isinstance(value, kind) else kind()


def _review(identity: str, parts: Sequence[object]) -> Slices[list[Item]]:
    """A game's own review takes the place of its part of the whole match's."""
    games: dict[int, Item] = {}
    for part in parts:
        match part:
            case [int(game), str(text)] if game != _ALL_GAMES and text.startswith('{"review":2,'):
                games[game] = Item(Key(identity, REVIEW.name, game + 1), text)
            case [int(), str(text)] if text:
                yield
                games |= _by_game(identity, text)
    return list(games.values())


def _by_game(identity: str, text: str) -> dict[int, Item]:
    """One that cannot be read is left out, since the engine can make it again."""
    try:
        review = REVIEW.parse(text)
        rows = (checked(row, list, "finding") for row in member(review, "findings", list))
        return {
            game: REVIEW.item(identity, review | {"findings": list(findings)}, game + 1)
            for game, findings in groupby(rows, lambda row: checked((*row, None)[0], int, "game"))
        }
    except BackgammonError:
        return {}
