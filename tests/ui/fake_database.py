"""The browser's storage, in memory. e2e/test_storage.py tests the real one."""

import gzip
import json
from functools import wraps
from itertools import count, groupby

from bgcore.storage.database import Batch, StorageError
from bgcore.storage.kind import Item, Key
from tests.ui.tasks import Reply

PAGE = 3


class Profile:
    """What the tabs of one browser share."""

    def __init__(self, device="device"):
        self.device, self.items, self.revisions, self.journal = device, {}, {}, {}
        self.tabs, self.released, self.numbers = [], [], count(1)
        self.is_full, self.persistence, self.last_match = False, "", ""

    def put(self, item):
        self.items[item.key], self.revisions[item.key] = item, str(next(self.numbers))
        if not item.text:
            del self.items[item.key], self.revisions[item.key]

    def texts(self, kind):
        return {key.id: item.text for key, item in self.items.items() if key.kind == kind}


def replying(method):
    return wraps(method)(lambda *given: Reply(lambda: method(*given)))


class FakeDatabase:
    """One tab's way to a profile. A backup's every group is left to Python's merge."""

    def __init__(self, profile, spawn):
        self.profile, self._spawn, self._tab = profile, spawn, next(profile.numbers)
        self._changed = None

    @replying
    def read(self, keys):
        items, revisions = self.profile.items, self.profile.revisions
        return [(items[key].text, revisions[key]) if key in items else ("", "") for key in keys]

    @replying
    def keys(self, identity):
        return sorted(key for key in self.profile.items if key.id == identity)

    @replying
    def holders(self, aliases):
        items = self.profile.items.values()
        return sorted({item.key.id for item in items if set(aliases) & set(item.aliases)})

    @replying
    def page(self, kind, after):
        listed = (item for item in self.profile.items.values() if item.listed)
        rows = sorted((key.id, text) for key, text, *_ in listed if key.kind == kind)
        rows = [row for row in rows if row[0] > after][:PAGE]
        return rows, len(rows) == PAGE

    @replying
    def write(self, expected, items):
        profile = self.profile
        if any(profile.revisions.get(key, "") != each for key, each in expected.items()):
            return ""
        if profile.is_full and any(item.text for item in items):
            raise StorageError("the disk is full")
        revision = str(next(profile.numbers))
        for item in items:
            profile.put(item)
            if item.text:
                profile.revisions[item.key] = revision
        for tab in profile.tabs:
            if tab is not self:
                tab._spawn(tab._hear([item.key for item in items]))
        return revision

    async def _hear(self, keys):
        self._changed(keys)

    def watch(self, changed):
        self._changed = changed
        self.profile.tabs.append(self)

    def note(self, key, text, head):
        assert text.startswith(head)
        entry = f"{self._tab} {key}"
        self.profile.journal.pop(entry, None)
        self.profile.journal[entry] = key, text
        return entry

    def forget(self, entry):
        self.profile.journal.pop(entry, None)

    def noted(self):
        return dict(self.profile.journal)

    @replying
    def after_drawing(self):
        pass

    @replying
    def back_up(self, kinds, ids, instead, _progress):
        items = self.profile.items | {item.key: item for item in instead}
        wanted = (
            item
            for item in sorted(items.values(), key=lambda item: (item.key.id, *item.key[:0:-1]))
            if item.text and item.key.kind in kinds and (ids is None or item.key.id in ids)
        )
        lines = ['{"backup":3}']
        for identity, grouped in groupby(wanted, lambda item: item.key.id):
            group = list(grouped)
            heads = [[*item.key[1:], item.listed, *item.aliases] for item in group]
            lines += json.dumps({"id": identity, "items": heads}), *(item.text for item in group)
        return gzip.compress("\n".join([*lines, '{"end":true}\n']).encode(), mtime=0)

    @replying
    def backup_version(self, source):
        try:
            return int(_lines(source)[0].partition('{"backup":')[2].split(",")[0].strip(" }") or 0)
        except (OSError, ValueError, EOFError, IndexError):
            return 0

    @replying
    def read_backup(self, source):
        lines = _lines(source)
        version = json.loads(lines[0])["backup"]
        return Batches([Batch(end="newer")] if version > 3 else _batches(lines, version))

    @replying
    def released(self, _waiting):
        lines = self.profile.released

        def batches():
            while lines:
                yield Batch(lines=lines[:1])
                del lines[0]
            yield Batch(end="whole")

        return Batches(batches()) if lines else None

    @replying
    def persistence(self):
        return self.profile.persistence

    @replying
    def persist(self):
        self.profile.persistence = "kept"


class Batches:
    def __init__(self, batches):
        self._batches = iter(batches)

    @replying
    def next(self):
        return next(self._batches)


def _lines(source):
    data = source.encode() if isinstance(source, str) else source
    return (gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data).decode().splitlines()


def _batches(lines, version):
    rest = iter(lines)
    for line in rest:
        if not line.startswith('{"id"'):
            yield Batch(lines=[line])
            continue
        head = json.loads(line)
        group = [
            Item(Key(head["id"], kind, part), next(rest, ""), listed, tuple(aliases))
            for kind, part, listed, *aliases in head["items"]
        ]
        if all(item.text for item in group):
            yield Batch([group])
    yield Batch(end="whole" if version == 1 or lines[-1].startswith('{"end"') else "damaged")
