from contextlib import suppress

import pytest

from bgcore.engine.calls import together
from bgcore.rules import VARIANTS
from bgcore.ui.app.jobs import Job, Rank
from bgcore.ui.shell.job_queue import JobQueue
from tests.ui.fake_host import FakeHost


class Answer:
    """A request that a worker has, until the test answers it."""

    def __init__(self, request):
        self.request = request

    def __await__(self):
        return (yield self)


class Workers(FakeHost):
    def __init__(self, workers):
        super().__init__()
        self.workers, self.fresh, self.busy, self.told = workers, [], {}, []
        self.queue = JobQueue(self, self.told.append)

    def spawn(self, work):
        self.fresh.append(work)

    def judge(self, worker, net, request):
        return Answer(request)

    def run(self, work=None, step=None):
        while work or self.fresh:
            work = work or self.fresh.pop(0)
            with suppress(StopIteration):
                self.busy[(step(work) if step else work.send(None)).request] = work
            work = step = None
        return sorted(self.busy)

    def want(self, *jobs):
        self.queue.want(jobs)
        return self.run()

    def answer(self, request):
        return self.run(self.busy.pop(request), lambda work: work.send(request.upper()))

    def crash(self, request):
        return self.run(self.busy.pop(request), lambda work: work.throw(OSError("crash")))


def ask(request):
    return (yield request)


def job(letters, rank=Rank.REVIEW):
    def task():
        return together(ask(letter.encode()) for letter in letters)

    return Job(letters, rank, VARIANTS["standard"], (), task, b"".join, str)


def test_one_job_uses_every_worker_and_keeps_its_order():
    host = Workers(2)
    assert host.want(job("abc")) == [b"a", b"b"]
    assert host.answer(b"b") == [b"a", b"c"]
    host.answer(b"c")
    assert not host.told
    host.answer(b"a")
    assert host.told == [b"ABC"]


def test_a_move_has_the_next_free_worker():
    host = Workers(2)
    host.want(job("abc"))
    host.want(job("abc"), job("m", Rank.MOVE))
    assert host.answer(b"a") == [b"b", b"m"]


@pytest.mark.parametrize(("rank", "asked"), [(Rank.REVIEW, 4), (Rank.BACKGROUND, 1)])
def test_background_work_holds_back_during_a_game(rank, asked):
    host = Workers(4)
    host.want(job("m", Rank.MOVE))
    host.answer(b"m")
    assert len(host.want(job("abcdefg", rank))) == asked
    for _, timer in list(host.timers):
        timer()
    assert len(host.answer(b"a")) == 4


def test_after_a_crash_a_job_begins_again_and_late_replies_do_not_count():
    host = Workers(2)
    host.want(job("ab"))
    assert host.crash(b"a") == [b"b"]
    host.queue.wake()
    host.run()
    assert host.answer(b"b") == [b"a", b"b"]
    host.answer(b"a")
    assert not host.told
    host.answer(b"b")
    assert host.told == [b"AB"]
