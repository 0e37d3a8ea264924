"""Review all. The queue is in the store, so that it outlasts the page and all tabs share it."""

from typing import NamedTuple

from bgcore.errors import BackgammonError
from bgcore.storage.database import StorageError
from bgcore.storage.kinds.profile import ONLY, QUEUE, SCORE
from bgcore.ui.app.effects import Listen
from bgcore.ui.app.host import Host
from bgcore.ui.app.match.saves import load_match
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import replace
from bgcore.ui.review import messages as m
from bgcore.ui.review import running
from bgcore.ui.review.stored import dequeue
from bgcore.ui.shared.reviews import Reviews


class Queue(NamedTuple):
    active: bool = False
    looking: bool = False
    """The storage has been asked for the next match."""
    again: bool = False
    """More have been queued since."""


def run(model: Model) -> Model:
    queue = model.state_of(Queue)
    model = model.with_state(Queue(True, queue.looking, True))
    return model if queue.active else go_on(model)


def go_on(model: Model) -> Model:
    queue = model.state_of(Queue)
    if not queue.active or queue.looking:
        return model
    return model.with_state(Queue(True, looking=True)).with_effect(Listen(_next, m.Unstored))


def take(model: Model, session: Session | None, order: str) -> Model:
    queue = model.state_of(Queue)
    model = model.with_state(queue._replace(looking=False))
    if queue.active and session:
        order = order if model.device.has_engine else SCORE
        return running.load(model, session, order, queued=True)
    if queue.active and queue.again:
        return go_on(model)
    return stop(model)


def stop(model: Model) -> Model:
    """A review that the player waits for goes on."""
    for review in model.state_of(Reviews).values():
        if review.queued and review.asked:
            model = running.with_review(model, replace(review, queued=False))
        elif review.queued:
            model = running.stop(model, review)
    return model.with_state(Queue()).with_effect(Listen(_leave))


async def _next(host: Host, send: running.Send) -> None:
    await (await host.script("library")).takeQueue()
    await host.store.flush()
    while queue := await host.store.change(lambda transaction: transaction.get(QUEUE, ONLY)):
        identity, order = next(iter(queue.items()))
        try:
            session = await load_match(host, identity)
        except StorageError:
            raise
        except BackgammonError:
            session = None
        if session and session.id == identity:
            send(m.NextInQueue(session, order))
            return
        await dequeue(host.store, identity)
    send(m.NextInQueue(None))


async def _leave(host: Host, _send: running.Send) -> None:
    (await host.script("library")).leaveQueue()
