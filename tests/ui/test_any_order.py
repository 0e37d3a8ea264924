"""Whatever a player presses, and whatever becomes of the replies, the page stays sound."""

import random
from collections import deque
from enum import Enum
from operator import is_

import pytest
from hypothesis import Phase as Stage
from hypothesis import seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from bgcore.rules import Imported, Phase
from bgcore.ui.app import routes
from bgcore.ui.app.inputs import Command, Key
from bgcore.ui.app.messages import Back, Dismiss
from bgcore.ui.library.messages import EndImport
from bgcore.ui.play.messages import ChangeSetup, Continue
from bgcore.ui.play.state import Home, Playing, on_table
from bgcore.ui.shell import runner
from tests.ui import monkey
from tests.ui.driver import Driver, File, read_save

CHANCE = st.integers(0, 2**32).map(random.Random)
UNFINISHED = "5 point match\nGame 1\nAnn : 0   Ben : 0\n1) 31: 8/5 6/5\n"
BEGINNINGS = [
    [],
    [routes.Follow({"new": "on"}), ChangeSetup({"play": "acey-deucey"})],
    [
        routes.Follow({"play": "standard", "opponent": "casual", "dice": "manual"}),
        Command("roll 1 3"),
    ],
    [routes.OpenFiles((File(UNFINISHED),)), Back(), Key("End"), Command("double")],
]


def played(session):
    """A match without what may be said about it."""
    return [(log.start, log.entries) for log in session.match.games]


def parts(model):
    """Every object that the model holds, in order. The rules' values are frozen throughout."""
    found = [model.modes, model.dialogs, model.aside, model.notice, model.memory, model.items]
    for each in found:
        kind = type(each)
        if isinstance(each, dict):
            found += *each, *each.values()
        elif not kind.__module__.startswith(("bgcore.rules", "bgcore.analysis.review")):
            if isinstance(each, list | tuple | set | deque):
                found += each
            elif kind.__module__.startswith("bgcore.") and not isinstance(each, Enum):
                names = getattr(each, "__dict__", None) or getattr(kind, "__slots__", ())
                found += (getattr(each, name) for name in names)
    return found


def watched_update(update, faults):
    """Notes each message that mutates the model, or changes a match that is not in play."""

    def watching(before, message, started):
        held = parts(before)
        model, effects = update(before, message, started)
        if len(after := parts(before)) != len(held) or not all(map(is_, held, after)):
            faults.append(("mutates", message))
        in_play = {m.mode.session.id for m in (before, model) if isinstance(m.mode, Playing)}
        for now in filter(None, (mode.subject() for mode in model.modes)):
            earlier = before.session_of(now.id)
            changed = earlier and earlier is not now and played(earlier) != played(now)
            if changed and (now.id not in in_play or now.imported):
                faults.append(message)
        return model, effects

    return watching


class Page(RuleBasedStateMachine):
    kernel, changes = None, ()

    def __init__(self):
        super().__init__()
        self.page, self.sent = Driver(kernel=self.kernel), []

    def send(self, message):
        self.sent.append(message)
        self.page.runner.send(message)

    @initialize(messages=st.sampled_from(BEGINNINGS))
    def a_visit_begins(self, messages):
        for message in messages:
            self.send(message)
            self.page.answer()

    @rule(chance=CHANCE)
    def a_player_goes_on(self, chance):
        for _ in range(8):
            self.send(monkey.any_message(self.page, chance))
            monkey.let_something_happen(self.page, chance)

    @rule(chance=CHANCE)
    def a_player_does_not_wait(self, chance):
        self.send(monkey.any_message(self.page, chance))

    @rule(chance=CHANCE)
    def something_comes_from_outside(self, chance):
        self.send(monkey.from_outside(self.page, chance))
        self.page.answer()

    @rule(chance=CHANCE)
    def a_message_of_any_other_moment_comes(self, chance):
        """The buttons of other modes among them, and so every message meets every mode."""
        for message in chance.sample(self.sent, min(len(self.sent), 5)):
            self.send(message)

    @rule(chance=CHANCE, error=st.sampled_from([OSError("cut off"), MemoryError("no room")]))
    def replies_fail(self, chance, error):
        for _ in range(chance.randrange(1, 9)):
            if awaited := [task for task in self.page.host.tasks if task.awaited]:
                self.page.step(chance.choice(awaited), error)
            if chance.random() < 0.2:
                monkey.let_something_happen(self.page, chance)

    @rule(chance=CHANCE)
    def a_reply_is_lost(self, chance):
        if awaited := [task for task in self.page.host.tasks if task.awaited]:
            self.page.host.tasks.remove(chance.choice(awaited))

    @rule()
    def the_engine_is_down_for_a_while(self):
        page = self.page
        page.host.kernel = None
        for _ in range(4):
            for task in [task for task in page.answer().host.tasks if task.needs_engine]:
                page.step(task, OSError("down"))
            page.wait(1)
        page.host.kernel = self.kernel

    @rule()
    def the_notice_is_closed(self):
        self.send(Dismiss())

    @rule()
    def the_page_is_reloaded(self):
        self.page.host.kernel = None
        self.page = self.page.reloaded()
        self.page.host.kernel = self.kernel

    @invariant()
    def nothing_has_raised_or_mutated_and_matches_change_only_in_play(self):
        assert self.page.host.faults == []
        assert self.changes == []

    @invariant()
    def no_form_has_two_answers_to_one_question(self):
        for _sends, controls in monkey.forms(self.page):
            names = {(each["name"], each.get("type") == "radio" or id(each)) for each in controls}
            assert len(names) == len({name for name, _control in names})

    def teardown(self):
        page = self.page
        page.host.kernel = None
        page.wait(61)
        for _ in range(page.host.depth + 1):
            page.send(Back())
        assert (page.mode, page.model.dialogs, page.host.depth) == (Home(), (), 0)
        page.send(Continue())
        page.host.kernel = self.kernel
        # Longer than the queue waits for a worker.
        page.settle().wait(150)
        if (state := on_table(page.model)) is page.mode:
            game = state.session.game
            assert page.phase != "thinking"
            assert game.decider != state.session.computer or game.phase in _WAITS_FOR_A_PERSON
        for identity, text in page.saves.items():
            assert read_save(text, identity).match.games


_WAITS_FOR_A_PERSON = (Phase.OPENING, Phase.ROLL, Phase.OVER)


@pytest.mark.parametrize(
    "number", [0, *(pytest.param(n, marks=pytest.mark.full) for n in range(1, 4))]
)
def test_any_messages_in_any_order(kernel, monkeypatch, number):
    changes = []
    monkeypatch.setattr(runner, "update", watched_update(runner.update, changes))
    machine = type("Page", (Page,), {"kernel": kernel, "changes": changes})
    # Shrinking would take minutes, and finds little in a seed.
    plan = settings(max_examples=40, stateful_step_count=25, phases=[Stage.generate])
    run_state_machine_as_test(seed(number)(machine), settings=plan)


def test_adding_to_an_import_and_cancelling_it_mutate_nothing(monkeypatch):
    faults, files = [], routes.OpenFiles((File(UNFINISHED), File("no match")))
    monkeypatch.setattr(runner, "update", watched_update(runner.update, faults))
    page = Driver("library")
    for message in (files, files, EndImport()):
        page.runner.send(message)
    page.settle()
    assert (faults, page.host.faults) == ([], [])


@pytest.mark.full
def test_real_files_can_be_looked_at_wherever_they_are_odd(reference):
    odd = 0
    for file in sorted((reference / "matches").iterdir()):
        page = Driver().drop_file(file.read_bytes())
        for number, log in enumerate(page.session.match.games):
            for index, entry in enumerate(log.entries):
                if isinstance(entry.action, Imported):
                    odd += 1
                    assert page.send(routes.Look((number, index))).status, file.name
        assert read_save(page.save).match == page.session.match
    assert odd > 20
