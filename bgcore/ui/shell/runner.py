"""The loop: a message updates the model, the page is drawn, and the effects are carried out."""

from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, assert_never

from bgcore.language import _, speak, spoken
from bgcore.ui.app import effects, fair_play
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.host import Host
from bgcore.ui.app.jobs import Job, Rank
from bgcore.ui.app.messages import CloseDialogs, Failed, Message, Notify, Unfetched
from bgcore.ui.app.model import World
from bgcore.ui.play.state import on_table
from bgcore.ui.shell.features import AT_START, FEATURES, feature, needed
from bgcore.ui.shell.job_queue import JobQueue
from bgcore.ui.shell.messages import Translated
from bgcore.ui.shell.page import BLANK, Page, view
from bgcore.ui.shell.update import first_model, meant, update

_PATIENCE = 60_000
"""Input waits so long for a bundle, and then goes on without it."""


def _sent(caused: tuple[effects.Effect, ...]) -> list[Message]:
    return [effect.message for effect in caused if isinstance(effect, effects.Send)]


class Runner:
    def __init__(self, host: Host, world: World, draw: Callable[[Page, Page], object]) -> None:
        """`draw` is given the last page and the next."""
        self.host, self._draw = host, draw
        self.model, self.page = first_model(world), BLANK
        self.jobs = JobQueue(host, self.send)
        self._on_ready: list[Callable[[], object]] = []
        self._started: dict[str, Feature] = {name: feature(name) for name in AT_START}
        self._inbox: deque[Message] = deque()
        self._working = True
        self._fetching: object = None
        self._questions = 0
        self._place: tuple[str, str] | None = None
        self._depth = 0
        self._refused: set[object] = set()

    def start(self, on_ready: Callable[[], object]) -> None:
        """Takes the messages so far, and calls back once they and their answers are dealt with."""
        self._on_ready.append(on_ready)
        # Changes nothing, and has the first page drawn.
        self._inbox.appendleft(CloseDialogs())
        self._working = False
        self._work()

    def send(self, message: Message) -> bool:
        """Handles a message, and tells whether it was accepted."""
        self._inbox.append(meant(message))
        self._work()
        return bool(self._inbox) or self.model.status.tone != "refused"

    def _work(self) -> None:
        """Takes the messages in order. All wait while one of them needs a bundle."""
        if self._working or self._fetching:
            return
        self._working = True
        try:
            while self._inbox:
                bundles = needed(self.model, self._inbox[0])
                if missing := [name for name in bundles if not self.host.has(name)]:
                    self._fetch(missing)
                    return
                new = [name for name in bundles if name in FEATURES and name not in self._started]
                self._take(self._inbox.popleft(), new)
        finally:
            self._working = False
        self._follow()

    def _take(self, message: Message, new: list[str]) -> None:
        try:
            started, model = self._started, self.model
            for name in new:
                started = started | {name: feature(name)}
                model = started[name].start(model)
            model, caused = update(model, message, started.values())
            sent = _sent(caused)
            # There is no need to draw what the next message replaces at once.
            page = self.page if self._is_passing(sent) else view(model, self.page)
            self._started = started
        except Exception as error:
            # A fault of ours. The match stays as it was, and the player is told.
            self.host.report(error)
            model, caused = update(self.model, Failed(self.host.cause(error)), ())
            sent, page = _sent(caused), view(model, self.page)
        language = self.model.preferences.language
        self.model, old, self.page = model, self.page, page
        if page is not old:
            self._draw(old, page)
        self._inbox.extendleft(reversed(sent))
        for effect in caused:
            self._carry_out(effect)
        if model.preferences.language != language:
            self._spawn(partial(self._translate, model.preferences.language), Unfetched)

    def _is_passing(self, sent: list[Message]) -> bool:
        following = sent or self._inbox
        return bool(following) and all(map(self.host.has, needed(self.model, following[0])))

    def _follow(self) -> None:
        """Brings the engine, the browser's history and the bookmark in line with the model."""
        model, state = self.model, on_table(self.model)
        if model.depth != self._depth:
            self._depth = model.depth
            self.host.set_depth(model.depth)
        place = state.session.id if state else "", model.mode.address()
        # At the start, an answer may yet lead back to where the last bookmark points.
        if not (self._on_ready and self._questions):
            if place != self._place:
                self._place = place
                self.host.bookmark(*place)
            while self._on_ready:
                self._on_ready.pop()()
        self._ask_engine([job for each in self._started.values() for job in each.jobs(model)])

    def _ask_engine(self, jobs: list[Job[Any]]) -> None:
        """A refused job fails once, and runs when it is allowed, if it is still wanted then."""
        model, told = self.model, self._refused
        refused = {job.key: job for job in jobs if fair_play.forbids(model, job)}
        self._refused = set(refused)
        self.jobs.want(job for job in jobs if job.key not in refused)
        for key, job in refused.items():
            if key not in told and job.rank is not Rank.BACKGROUND:
                self._inbox += job.failed(_(fair_play.REFUSAL)), Notify(_(fair_play.REFUSAL))
        if self._inbox:
            self._work()

    def _fetch(self, bundles: list[str]) -> None:
        self._fetching = attempt = object()

        def go_on(cause: str = "") -> None:
            if self._fetching is attempt:
                self._fetching = None
                if cause:
                    self._inbox[0] = Unfetched(cause)
                self._work()

        async def fetch() -> None:
            try:
                for name in bundles:
                    await self.host.load(name)
            except Exception as error:
                go_on(self.host.cause(error))
            else:
                go_on()

        self.host.spawn(fetch())
        self.host.later(_PATIENCE, lambda: go_on(_("no answer")))

    def _carry_out(self, effect: effects.Effect) -> None:
        host = self.host
        match effect:
            case effects.Send():
                pass
            case effects.Later(milliseconds, message):
                host.later(milliseconds, partial(self.send, message))
            case effects.Ask():
                self._ask(effect)
            case effects.Listen(work, failed):
                self._spawn(partial(work, host, self.send), failed)
            case effects.Store(session):
                host.store(session)
            case effects.Keep(name, text):
                host.keep(name, text)
            case effects.SetAside(name):
                host.set_aside(name)
            case effects.Sound(name):
                host.sound(name)
            case effects.Download(name, content):
                host.download(name, content)
            case effects.Install():
                host.install()
            case effects.Update():
                host.update()
            case effects.WakeJobs():
                self.jobs.wake()
            case _:
                assert_never(effect)

    def _ask(self, effect: effects.Ask[Any]) -> None:
        # Asked at once, since the clipboard wants the tap to be recent.
        answer = effect.question(self.host)

        async def wait() -> None:
            try:
                message = effect.then(await answer)
            except Exception as error:
                message = effect.failed(self.host.cause(error))
            self._questions -= 1
            self._inbox.extend([message] if message else [])
            self._work()

        self._questions += 1
        self.host.spawn(wait())

    def _spawn(self, work: Callable[[], Awaitable[None]], failed: Callable[[str], Message]) -> None:
        async def guarded() -> None:
            try:
                await work()
            except Exception as error:
                self.send(failed(self.host.cause(error)))

        self.host.spawn(guarded())

    async def _translate(self, setting: str) -> None:
        code, catalogue = await self.host.catalogue(setting)
        if setting == self.model.preferences.language and code != spoken():
            speak(code, catalogue)
            self.send(Translated())
