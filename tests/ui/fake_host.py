"""A host with no browser, in which nothing happens until a test lets it."""

import json
from pathlib import Path
from types import SimpleNamespace

from bgcore.storage.store import Store
from tests.ui.fake_database import FakeDatabase, Profile
from tests.ui.fake_friend import FakeFriend
from tests.ui.tasks import Reply, Task

DATA = Path(__file__).parents[2] / "web/data"


class FakeHost:
    def __init__(self, kernel=None, profile=None):
        self.kernel, self.workers, self.now = kernel, 1, 0
        self.profile = profile or Profile()
        self.store = Store(FakeDatabase(self.profile, self.spawn))
        self.scripts = {
            "friend": FakeFriend(),
            "library": SimpleNamespace(dates=_dates, takeQueue=self.pause, leaveQueue=lambda: None),
            "print": SimpleNamespace(printPage=lambda: None),
            "transcription": SimpleNamespace(focusBox=lambda: None),
        }
        self.tasks, self.timers, self.faults, self.bundles = [], [], [], set()
        self.downloads, self.copied, self.sounds, self.said_while_starting = [], [], [], []
        self.buzzes = []
        self.place, self.depth = ("", ""), 0

    def spawn(self, work):
        self.tasks.append(Task(work))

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
        return Reply(lambda: self.scripts[name])

    def catalogue(self, setting):
        from tools.site.catalogues import compiled

        code = setting.replace("system", "en")
        return Reply(lambda: (code, compiled(code)))

    def judge(self, worker, net, request):
        return Reply(lambda: self.kernel.think(_asking(request)), from_engine=True)

    def dismiss(self, worker):
        pass

    def say_while_starting(self, text):
        self.said_while_starting.append(text)

    def remember_looks(self, preferences):
        json.loads(preferences)

    def bookmark(self, match, addresses, is_finished):
        if match is not None:
            self.profile.last_match = "" if is_finished else match
        self.place = self.place[0] if match is None else match, addresses

    def set_depth(self, depth):
        self.depth = depth

    def sound(self, name, audible, buzzes):
        self.sounds += [name] * audible
        self.buzzes += [name] * buzzes

    def download(self, name, content):
        self.downloads.append((name, content))

    def copy(self, text):
        return Reply(lambda: self.copied.append(text))

    def save_picture(self, name, svg):
        self.picture_name = name
        return self.copy(svg)

    share_picture = save_picture

    async def copy_picture(self, name, svg):
        await self.save_picture(name, svg)
        return True

    def install(self):
        pass

    def update(self):
        pass


def _dates(language, days):
    return json.dumps({day: f"{day} ({language})" for day in json.loads(days) if day})


def _asking(request):
    return (yield request)
