"""A host with no browser, in which nothing happens until a test lets it."""

import json
from pathlib import Path
from types import SimpleNamespace

from bgcore.ui.app.saves import write_save
from tests.ui.fake_friend import FakeFriend
from tests.ui.fake_matches import Change, FakeMatches
from tests.ui.tasks import Reply, Task

DATA = Path(__file__).parents[2] / "web/data"


class WaitingTask(Task):
    def __init__(self, work, tasks):
        super().__init__(work)
        self.tasks = tasks

    def step(self, error=None):
        goes_on = super().step(error)
        if goes_on and isinstance(self.awaited, Change):
            self.awaited.watchers.append(lambda: self.tasks.append(self))
            return False
        return goes_on


class FakeHost:
    def __init__(self, kernel=None):
        self.kernel, self.workers, self.now = kernel, 1, 0
        self.matches = FakeMatches()
        self.scripts = {
            "friend": FakeFriend(),
            "print": SimpleNamespace(printPage=lambda: None),
            "transcription": SimpleNamespace(focusBox=lambda: None),
        }
        self.tasks, self.timers, self.faults, self.bundles = [], [], [], set()
        self.kept, self.aside, self.downloads, self.copied, self.sounds = {}, [], [], [], []
        self.place, self.depth = ("", ""), 0

    @property
    def documents(self):
        return self.matches.documents

    def spawn(self, work):
        self.tasks.append(WaitingTask(work, self.tasks))

    def pause(self):
        return Reply(lambda: None)

    def later(self, milliseconds, work):
        self.timers.append((self.now + milliseconds, work))

    def report(self, error):
        self.faults.append(error)

    def cause(self, error):
        return str(error)

    def has(self, bundle):
        return bundle in self.bundles

    def load(self, bundle):
        return Reply(lambda: self.bundles.add(bundle))

    def data(self, name):
        return Reply((DATA / name).read_bytes)

    def script(self, name):
        return Reply(lambda: self.matches if name == "library" else self.scripts[name])

    def catalogue(self, setting):
        from tools.site.catalogues import compiled

        code = setting.replace("system", "en")
        return Reply(lambda: (code, compiled(code)))

    def judge(self, worker, net, request):
        return Reply(lambda: self.kernel.think(_asking(request)), from_engine=True)

    def dismiss(self, worker):
        pass

    def store(self, session):
        self.matches.store(session.id, write_save(session))

    def keep(self, name, text):
        json.loads(text or "0")
        self.kept[name] = text

    def set_aside(self, name):
        self.aside.append(name)
        self.kept.pop(name, None)

    def bookmark(self, match, address):
        self.place = match or self.place[0], address

    def set_depth(self, depth):
        self.depth = depth

    def sound(self, name):
        self.sounds.append(name)

    def download(self, name, content):
        self.downloads.append((name, content))

    def copy(self, text):
        return Reply(lambda: self.copied.append(text))

    save_picture = copy

    async def copy_picture(self, svg):
        await self.copy(svg)
        return True

    def install(self):
        pass

    def update(self):
        pass


def _asking(request):
    return (yield request)
