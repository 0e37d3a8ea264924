"""Runs the page's own loop with no browser, and works it as a player would."""

import html
import json
import re
from contextlib import suppress
from itertools import count

from bgcore.formats.slices import finish
from bgcore.storage.kind import Item, Key
from bgcore.ui.app import routes
from bgcore.ui.app.addresses import parse_form
from bgcore.ui.app.inputs import Command, Drop, Lift, Tap
from bgcore.ui.app.match.saves import reading_save
from bgcore.ui.app.messages import Open, decode
from bgcore.ui.app.model import DAY, World
from bgcore.ui.play.messages import FrameOver
from bgcore.ui.shell.runner import Runner
from tests.ui.fake_database import FakeDatabase, Profile
from tests.ui.fake_host import FakeHost
from tests.ui.tasks import Reply

_BUTTON = re.compile(r'<button[^>]* data-press="([^"]*)"([^>]*)>(.*?)</button>', re.DOTALL)
_BESIDE_THE_BOARD = ("heading", "actions", "result", "coach", "moves", "steps")


class File:
    def __init__(self, content, name="match"):
        self.content = content.encode() if isinstance(content, str) else content
        self.name, self.size, self.source = name, len(self.content), self.content

    def read(self, most):
        return Reply(lambda: self.content[:most])


class Driver:
    """With no kernel, whatever needs the engine waits."""

    def __init__(
        self,
        address=None,
        kernel=None,
        *,
        save=None,
        after=None,
        profile=None,
        match="",
        reopened=False,
    ):
        """A new browser, or with `after` another tab. `save` may be of any release."""
        profile = profile or (after.host.profile if after else Profile())
        self.host, self.day, self.seen = FakeHost(kernel, profile), 20_000, []
        self._secrets = after._secrets if after else (f"secret{n}" for n in count())
        self._times = after._times if after else count()
        if after:
            self.host.scripts, self.day = after.host.scripts, after.day
        if save is not None:
            match = _stored(profile, save)
        world = World(
            lambda: next(self._secrets),
            lambda: self.day,
            lambda: self.host.now,
            lambda: 1000 * (DAY * self.day + DAY // 2) + next(self._times),
            profile.device,
        )
        self.runner = Runner(self.host, world, lambda _old, new: self.seen.append(new.status.text))

        def arrive():
            self.runner.open_addresses(address or "")

        self.host.spawn(self.runner.start(match, arrive, lambda: None, reopened=reopened))
        self.settle().wait(0)

    def reloaded(self):
        """The tab is closed at once, with whatever it had under way."""
        match, address = self.host.place
        self.close()
        return Driver(address, self.host.kernel, after=self, match=match)

    def reopened(self):
        """The tab is closed, and the page opened in a new one."""
        self.close()
        match = self.host.profile.last_match
        return Driver(None, self.host.kernel, after=self, match=match, reopened=True)

    def put_elsewhere(self, kind, identity, text, part=0):
        """Stores a text as another tab would."""
        item = Item(Key(identity, kind, part), text, listed=True)
        FakeDatabase(self.host.profile, None).write({}, [item]).answer()
        return self.settle()

    def texts(self, kind):
        return self.host.profile.texts(kind)

    def close(self):
        with suppress(ValueError):
            self.host.profile.tabs.remove(self.host.store.database)

    # What a player does.

    def send(self, *messages, wait=True):
        for message in messages:
            self.runner.send(message)
            self.settle() if wait else self.answer()
        return self

    def go(self, address):
        return self.send(routes.Follow(parse_form(address)))

    def open(self, dialog):
        return self.send(Open(dialog))

    def prefer(self, **settings):
        return self.send(routes.Prefer(settings))

    def drop_file(self, *contents):
        return self.send(routes.OpenFiles(tuple(map(File, contents))))

    def type(self, *commands):
        return self.send(*map(Command, commands))

    def tap(self, *areas):
        return self.send(*(Tap(str(area)) for area in areas))

    def drag(self, source, target):
        return self.send(Lift(str(source)), Drop(str(target)))

    def press(self, *labels):
        """Each is a live button's name, or its first line."""
        for label in labels:
            found = [message for names, message in self.buttons() if label in names]
            assert found, f"{label!r} is not among {[names for names, _ in self.buttons()]}"
            self.send(found[0])
        return self

    def live_markup(self):
        parts = self.page.html
        names = (
            ["sheet"]
            if parts["sheet"]
            else ["screen", "places"]
            if parts["screen"]
            else _BESIDE_THE_BOARD
        )
        shown = (parts[name] for name in (*names, "notice"))
        return "".join(part for part in shown if not part.startswith("<fieldset disabled"))

    def buttons(self):
        found = []
        for message, rest, face in _BUTTON.findall(self.live_markup()):
            if " disabled" not in rest:
                names = re.findall(r'aria-label="([^"]*)', rest) + re.findall(
                    r"(?:^|>)([^<]+)", face
                )
                found.append((list(map(html.unescape, names)), decode(html.unescape(message))))
        return found

    # What time and the host do.

    def answer(self):
        """Lets all replies through but the engine's."""
        while task := next((task for task in self.host.tasks if not task.needs_engine), None):
            self.step(task)
        return self

    def step(self, task, error=None):
        self.host.tasks.remove(task)
        if task.step(error):
            self.host.tasks.append(task)
        if self.host.faults:
            raise self.host.faults.pop()
        return self

    def think(self, until=None, error=None):
        """Lets the engine answer: once, or until this holds."""
        while self.answer().host.tasks:
            self.step(self.host.tasks[0], error).answer()
            if until is None or until():
                break
        return self

    def settle(self):
        """Until the engine has answered and the screen has caught up. No time passes."""
        while True:
            if self.host.faults:
                raise self.host.faults.pop()
            frames = [timer for timer in self.answer().host.timers if _ends_frame(timer[1])]
            if frames:
                self.fire(frames[0])
            elif self.host.kernel and self.host.tasks:
                self.think()
            else:
                return self

    def fire(self, timer):
        self.host.timers.remove(timer)
        timer[1]()

    def wait(self, seconds):
        host = self.host
        end = host.now + round(1000 * seconds)
        while host.timers and (timer := min(host.timers, key=lambda timer: timer[0]))[0] <= end:
            host.now = max(host.now, timer[0])
            self.fire(timer)
            self.settle()
        host.now = end
        return self

    # What there is to see.

    @property
    def model(self):
        return self.runner.model

    @property
    def page(self):
        return self.runner.page

    @property
    def mode(self):
        return self.model.mode

    @property
    def session(self):
        return self.mode.subject() or self.mode.table.session

    @property
    def saves(self):
        """Those that are listed, by id."""
        profile = self.host.profile
        deleted = {key for key, text in profile.texts("summary").items() if '"deleted":' in text}
        return {key: text for key, text in profile.texts("save").items() if key not in deleted}

    @property
    def save(self):
        return self.saves[self.session.id]

    @property
    def steps(self):
        return [(step.source, step.target) for step in self.session.turn.steps]

    @property
    def sheet(self):
        return self.page.attributes["root", "data-sheet"]

    @property
    def phase(self):
        return self.page.attributes["board", "data-phase"]

    @property
    def position(self):
        return self.page.attributes["board", "data-position"]

    @property
    def status(self):
        return self.page.status.text

    @property
    def refusal(self):
        return self.status if self.page.status.tone == "refused" else None

    @property
    def markup(self):
        return "".join([*self.page.html.values(), *self.page.svg.values()])


def read_save(text, identity="saved"):
    return finish(reading_save(identity, text))


def _stored(profile, save):
    """Puts a save into a profile as its release would have, and gives its id."""
    if save.startswith('{"save":2'):
        identity = json.loads(save).get("origins", ["saved"])[0]
        profile.put(Item(Key(identity, "save"), save))
        return identity
    profile.released.append(json.dumps({"match": {"id": "saved", "updated": 1, "text": save}}))
    return "saved"


def _ends_frame(work):
    return any(isinstance(argument, FrameOver) for argument in getattr(work, "args", ()))
