"""Runs the page's logic with no browser, as web/page/app.py does with one."""

from itertools import count

from bgcore.ui.effects import Call, Intent, Later, Store, Think
from bgcore.ui.model import Model
from bgcore.ui.saves import write_save
from bgcore.ui.update import update
from bgcore.ui.views.page import BLANK, view


class Driver:
    def __init__(self, address=None, kernel=None):
        secrets = (f"secret{number}" for number in count())
        self.model = Model(lambda: next(secrets), lambda: self.day, lambda: self.now)
        self.day, self.now = 20_000, 0
        self.page, self.tick = BLANK, None
        self.kernel = kernel
        self.saves, self.calls, self.timers, self.thoughts, self.seen = {}, [], [], [], []
        if address:
            self.send("address", address)

    def send(self, name, value="", *, wait=True):
        return self.handle(Intent(name, value), wait=wait)

    def handle(self, intent, *, wait=True):
        self.model, effects = update(self.model, intent)
        self.page = view(self.model, self.page)
        self.seen.append(self.status)
        for effect in effects:
            match effect:
                case Store(session):
                    self.saves[session.id] = write_save(session)
                case Call():
                    self.calls.append(effect)
                case Later(milliseconds, Intent("tick") as tick):
                    self.tick = self.now + milliseconds, tick
                case Later():
                    self.timers.append(effect.intent)
                case Think():
                    self.thoughts.append(effect)
        while wait and (self.timers or (self.kernel and self.thoughts)):
            self.handle(self.timers.pop(0) if self.timers else self.think(), wait=False)
        return self

    def wait(self, seconds):
        end = self.now + round(1000 * seconds)
        while self.tick and self.tick[0] <= end:
            (self.now, intent), self.tick = self.tick, None
            self.handle(intent)
        self.now = end
        return self

    def think(self):
        effect = self.thoughts.pop(0)
        wanted = effect.wanted(self.model)
        return effect.concluded(self.kernel.think(effect.thinking) if wanted else None)

    def type(self, *commands):
        for command in commands:
            self.send("command", command)
        return self

    def tap(self, *areas):
        for area in areas:
            self.send("tap", str(area))
        return self

    def drag(self, source, target):
        return self.send("lift", str(source)).send("drop", str(target))

    @property
    def session(self):
        return self.model.session

    @property
    def steps(self):
        return [(step.source, step.target) for step in self.session.turn.steps]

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
        return self.status if self.model.status.tone == "refused" else None

    @property
    def markup(self):
        return "".join([*self.page.html.values(), *self.page.svg.values()])

    def called(self, function):
        return [call.arguments for call in self.calls if call.function == function]
