"""Coroutines that a test steps by hand, so that a reply can come late, fail, or be lost."""

from inspect import getcoroutinelocals, iscoroutine

from bgcore.storage.database import StorageError

_begun = []
"""Kept until the test ends, so that the garbage collector never runs the rest of a lost task."""


class Reply:
    """What a fake host gives to be awaited. `answer` is called when the reply is let through."""

    def __init__(self, answer, *, from_engine=False):
        self.answer, self.from_engine = answer, from_engine

    def __await__(self):
        return (yield self)


class Task:
    def __init__(self, work):
        self.work, self.awaited = work, None
        _begun.append(work)

    @property
    def needs_engine(self):
        return bool(self.awaited and self.awaited.from_engine)

    def step(self, error=None):
        """Goes on to the next reply, and tells whether there is one."""
        answer = None
        if self.awaited and not error:
            try:
                answer = self.awaited.answer()
            except (OSError, StorageError) as failure:
                error = failure
        try:
            self.awaited = self.work.throw(error) if error else self.work.send(answer)
        except StopIteration:
            return False
        return True


def close_all():
    while _begun:
        work = _begun.pop()
        # A task that has not started may hold a question that it was going to await.
        held = filter(iscoroutine, getcoroutinelocals(work).values())
        _begun.extend(held)
        work.close()
