import pickle
import random
from dataclasses import replace
from functools import partial
from queue import SimpleQueue

import pytest

from bgcore.api.runner import Runner
from bgcore.engine.calls import Depth, EngineError, Query, judge, together
from bgcore.engine.checker_play import rank_plays
from bgcore.engine.levels import LEVELS
from bgcore.engine.stakes import stakes_for
from bgcore.engine.subtasks import Subtasks
from bgcore.errors import FormatError
from bgcore.formats import parse_position
from bgcore.rules.variant import STANDARD


def tree(name, depth):
    """Asks, waits for three smaller trees, and asks again."""
    first = yield name.encode()
    parts = yield from together(tree(name + letter, depth - 1) for letter in "abc"[: 3 * depth])
    return first, parts, (yield name.encode() + b"!")


def expected(name, depth):
    parts = [expected(name + letter, depth - 1) for letter in "abc"[: 3 * depth]]
    return name.upper().encode(), parts, name.upper().encode() + b"!"


@pytest.mark.parametrize("width", [1, 2, 7])
def test_replies_may_come_in_any_order(width):
    subtasks, asked, chance, most = Subtasks(tree("x", 3)), [], random.Random(width), 0
    while not subtasks.done:
        while len(asked) < width and (taken := subtasks.take()):
            asked.append(taken)
        most = max(most, len(asked))
        subtask, request = asked.pop(chance.randrange(len(asked)))
        subtasks.give(subtask, request.upper())
    assert (subtasks.result, most) == (expected("x", 3), width)


def test_a_thinking_that_asks_nothing_is_done_at_once():
    subtasks = Subtasks(together([together([]), together([])]))
    assert (subtasks.take(), subtasks.done, subtasks.result) == (None, True, [[], []])


def tasks():
    """More than a process takes at once."""
    for text in (
        "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5:43",
        "dutch:handx13,22,20:handx15:21",
        "standard:6,5,3x2,2:6,4,3,1:21:length=5",
        "standard:11,8,6x13:5x2,3x3:21",
    ) * 5:
        game = parse_position(text)
        yield game.settings.variant, partial(rank_plays, game, LEVELS["world-class"])
    ask = partial(judge, stakes=stakes_for(game, 0))
    yield STANDARD, partial(ask, [game.position] * 9, depth=Depth(0), query=Query.TRIAL)
    yield STANDARD, partial(ask, [game.position], depth=Depth(3, tail=1))


def by_requests(runner):
    return [runner.spread(variant, begin()) for variant, begin in tasks()]


def by_tasks(runner):
    return list(runner.each(tasks()))


@pytest.mark.usefixtures("kernel")
def test_any_number_of_jobs_gives_the_same(monkeypatch):
    # So the workers take over in the middle of the work.
    monkeypatch.setattr("bgcore.api.runner._WORTH_SHARING", 1e-9)
    assert by_requests(Runner(jobs=2)) == by_tasks(Runner(jobs=2)) == by_tasks(Runner())


@pytest.mark.usefixtures("kernel")
def test_a_failure_on_another_core_is_raised(tmp_path, monkeypatch):
    monkeypatch.setattr("bgcore.api.runner._WORTH_SHARING", 0)
    (weights := tmp_path / "net.bin").write_bytes(b"no net")
    runner = Runner(weights, jobs=2)
    for results in (by_requests, by_tasks):
        with pytest.raises(EngineError, match=r"(?s)damaged.*In a worker process"):
            results(runner)


def test_an_error_crosses_to_another_process_whole():
    error = FormatError("odd", "No {thing}.", thing="{brace}").at("Line 3")
    crossed = pickle.loads(pickle.dumps(error))
    assert (type(crossed), str(crossed)) == (FormatError, "Line 3: No {brace}.")
    assert (crossed.code, crossed.values, crossed.args) == (error.code, error.values, error.args)


def test_a_rule_set_of_ones_own_is_not_taken_for_the_known_one():
    assert pickle.loads(pickle.dumps(STANDARD)) is STANDARD
    assert pickle.loads(pickle.dumps(replace(STANDARD, checkers=9))).checkers == 9


@pytest.mark.usefixtures("kernel")
def test_long_work_starts_its_workers_before_it_is_handed_out(monkeypatch):
    started = SimpleQueue()
    monkeypatch.setattr(
        "bgcore.api.workers._Worker._ask", lambda worker, _call: started.put(worker)
    )
    alone, shared = Runner(jobs=1), Runner(jobs=2)
    alone.expect_long_work(STANDARD)
    assert alone._workers is None
    shared.expect_long_work(STANDARD)
    assert all(started.get(timeout=60) for _job in range(2))
    shared.close()
