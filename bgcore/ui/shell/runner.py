"""The loop: a message updates the model, the page is drawn, and the effects are carried out."""

import json
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from functools import partial
from typing import Any, assert_never

from bgcore.language import _, speak, spoken
from bgcore.storage.kind import Kind
from bgcore.ui.app import effects, routes
from bgcore.ui.app.addresses import parse_form
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.host import Host
from bgcore.ui.app.jobs import Job, Rank
from bgcore.ui.app.messages import CloseDialogs, Failed, Message, Notify, Unfetched
from bgcore.ui.app.model import World
from bgcore.ui.play.state import on_table
from bgcore.ui.shared import fair_play
from bgcore.ui.shell import way_back
from bgcore.ui.shell.features import AT_START, FEATURES, feature, needed
from bgcore.ui.shell.job_queue import JobQueue
from bgcore.ui.shell.messages import ItemsRead, Started, Translated
from bgcore.ui.shell.page import BLANK, Page, view
from bgcore.ui.shell.startup import last_match, open_store
from bgcore.ui.shell.store_writer import StoreWriter
from bgcore.ui.shell.stored_items import StoredItems
from bgcore.ui.shell.update import first_model, meant, update

_PATIENCE = 60_000
"""Input waits so long for a bundle or the store, and then goes on without it."""


def _sent(caused: tuple[effects.Effect, ...]) -> list[Message]:
    return [effect.message for effect in caused if isinstance(effect, effects.Send)]


class Runner:
    def __init__(self, host: Host, world: World, draw: Callable[[Page, Page], object]) -> None:
        """`draw` is given the last page and the next."""
        self.host, self._draw = host, draw
        self.model, self.page = first_model(world), BLANK
        self.jobs = JobQueue(host, self.send)
        self._on_ready: list[Callable[[], object]] = []
        self._started: dict[str, Feature] = {name: feature(name) for name in ("shell", *AT_START)}
        self._items = StoredItems(host, self.send)
        self._writer = StoreWriter(host, self.send, lambda: self.model, self._items)
        self._inbox: deque[Message] = deque()
        self._after_answers: deque[Message] = deque()
        """Each of these waits until the host has answered all questions."""
        self._working = True
        self._fetching: object = None
        self._questions = 0
        self._place: tuple[str | None, str, bool] | None = None
        self._depth = 0
        self._refused: set[object] = set()

    async def start(
        self,
        match: str,
        arrive: Callable[[], object],
        on_ready: Callable[[], object],
        *,
        reopened: bool = False,
    ) -> None:
        """Brings back this match, lets `arrive` send what the page was opened for, and calls back
        once all of that and its answers are dealt with. `reopened` is a new visit, not a reload."""
        told = await open_store(self.host, self.model.world.device)
        # Changes nothing, and has the first page drawn.
        self._inbox.appendleft(CloseDialogs())
        self._inbox.extendleft(reversed(await self._items.read(feature("shell").reads)))
        if last := await last_match(self.host, match) if match else None:
            self._inbox.append(last)
        if reopened and isinstance(last, routes.Resume) and last.session.game.result:
            # Nobody comes back to look at the last result.
            self._inbox.append(routes.Follow({"home": "on"}))
        arrive()
        if match and not last:
            # Or each start would hold back home for a match that is gone.
            self.host.bookmark("", "", False)
        self._after_answers += told
        self._on_ready += [partial(self.host.later, 0, partial(self.send, Started())), on_ready]
        self._working = False
        self._work()

    def open_addresses(self, addresses: str) -> None:
        """Opens a mode for each line, one over the other. A mode may have to read a file first."""
        follows = [routes.Follow(form) for form in map(parse_form, addresses.split("\n")) if form]
        self._after_answers += follows[1:]
        if follows:
            self.send(follows[0])

    def send(self, message: Message) -> bool:
        """Handles a message, and tells whether it was accepted."""
        self._inbox.append(meant(message))
        self._work()
        return bool(self._inbox) or self.model.status.tone != "refused"

    def _work(self) -> None:
        """Takes the messages in order. All wait while one needs a bundle or stored items."""
        if self._working or self._fetching:
            return
        self._working = True
        try:
            while self._inbox:
                bundles = needed(self.model, self._inbox[0])
                if missing := [name for name in bundles if not self.host.has(name)]:
                    self._fetch(partial(self._load, missing))
                    return
                new = [name for name in bundles if name in FEATURES and name not in self._started]
                started = self._started | {name: feature(name) for name in new}
                if unread := self._unread(started):
                    self._fetch(partial(self._items.read, unread, is_first=True))
                    return
                self._take(self._inbox.popleft(), started)
        finally:
            self._working = False
        self._follow()

    def _unread(self, features: dict[str, Feature]) -> list[Kind[Any]]:
        """The kinds that these features read, and that are not in the model yet."""
        if isinstance(self._inbox[0], ItemsRead):
            return []
        kinds = (kind for each in features.values() for kind in each.reads)
        return list(dict.fromkeys(kind for kind in kinds if kind.name not in self.model.items))

    def _take(self, message: Message, started: dict[str, Feature]) -> None:
        try:
            model, caused = update(self.model, message, started.values())
            sent = _sent(caused)
            # There is no need to draw what the next message replaces at once.
            page = self.page if self._is_passing(sent) else view(model, self.page)
            self._started = started
        except Exception as error:
            # A fault of ours. The match stays as it was, and the player is told.
            self.host.report(error)
            model, caused = update(self.model, Failed(self.host.cause(error)), ())
            sent, page = _sent(caused), view(model, self.page)
        preferences = self.model.preferences
        self.model, old, self.page = model, self.page, page
        if page is not old:
            self._draw(old, page)
        self._inbox.extendleft(reversed(sent))
        for effect in caused:
            self._carry_out(effect)
        if model.preferences is not preferences:
            self.host.remember_looks(json.dumps(asdict(model.preferences)))
        if model.preferences.language != preferences.language:
            self._spawn(partial(self._translate, model.preferences.language), Unfetched)

    def _is_passing(self, sent: list[Message]) -> bool:
        following = sent or self._inbox
        return bool(following) and all(map(self.host.has, needed(self.model, following[0])))

    def _follow(self) -> None:
        """Brings the engine, the browser's history and the bookmark in line with the model."""
        if self._after_answers and not self._questions:
            self.send(self._after_answers.popleft())
            return
        model, state = self.model, on_table(self.model)
        if (depth := way_back.steps(model)) != self._depth:
            self._depth = depth
            self.host.set_depth(depth)
        addresses = "\n".join(mode.address() for mode in model.modes[1:])
        place = state.session.id if state else None, addresses, bool(state and state.is_finished)
        # At the start, the old bookmark stays until all of its modes are open again.
        if not (self._on_ready and self._questions):
            if place != self._place:
                self._place = place
                self.host.bookmark(*place)
            while self._on_ready:
                self._on_ready.pop()()
        features = self._started.values()
        self._items.want(kind for each in features for kind in (*each.reads, *each.lists(model)))
        self._ask_engine([job for each in features for job in each.jobs(model)])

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

    def _fetch(self, work: Callable[[], Awaitable[list[Message]]]) -> None:
        """Holds all messages back until `work` has given those that have to come first."""
        self._fetching = attempt = object()

        def go_on(first: list[Message], cause: str = "") -> None:
            if self._fetching is attempt:
                self._fetching = None
                if cause:
                    self._inbox[0] = Unfetched(cause)
                self._inbox.extendleft(reversed(first))
                self._work()

        async def fetch() -> None:
            try:
                first = await work()
            except Exception as error:
                go_on([], self.host.cause(error))
            else:
                go_on(first)

        self.host.spawn(fetch())
        self.host.later(_PATIENCE, lambda: go_on([], _("no answer")))

    async def _load(self, bundles: list[str]) -> list[Message]:
        for name in bundles:
            await self.host.load(name)
        return []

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
            case effects.SaveMatch(session):
                self._writer.save_match(session)
            case effects.Save(kind, values):
                self._writer.save(kind, values)
            case effects.Sound(name, audible, buzzes):
                host.sound(name, audible, buzzes)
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
