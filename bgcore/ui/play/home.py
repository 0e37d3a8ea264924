"""Going home and back to the table, and what home has to fetch."""

from collections.abc import Callable
from contextlib import suppress

from bgcore.errors import BackgammonError
from bgcore.ui.app import routes
from bgcore.ui.app.effects import Ask, Listen
from bgcore.ui.app.host import Host
from bgcore.ui.app.match.saves import open_match
from bgcore.ui.app.messages import Message, Notify
from bgcore.ui.app.model import Model
from bgcore.ui.play import flow, unfinished
from bgcore.ui.play.messages import Fetched
from bgcore.ui.play.state import Home, on_table
from bgcore.ui.shared.learning_summary import LearningSummary


def go_home(model: Model) -> Model:
    """Closes every screen. A match on the table stays there, below home."""
    state = on_table(model)
    return model.show_only(state, Home()) if state else model.show_only(Home())


def to_table(model: Model) -> Model:
    if state := unfinished.at_the_table(model):
        return flow.revive(model.show_only(state))
    stored = unfinished.in_the_store(model)
    if stored is None:
        return model

    async def fetch(host: Host) -> Message:
        try:
            return Fetched(await open_match(host, stored.id))
        except BackgammonError as error:
            return Notify(str(error))

    return model.with_effect(Ask(fetch, lambda answer: answer))


def follow(before: Model, model: Model) -> Model:
    """The streak and the next lesson need the course, which the start must not wait for."""
    if _is_home(model) and not _is_home(before) and not model.state_of(LearningSummary).lessons:
        return model.with_effect(Listen(_fetch_summary))
    return model


def _is_home(model: Model) -> bool:
    return isinstance(model.mode, Home) and model.device.started


async def _fetch_summary(host: Host, send: Callable[[Message], object]) -> None:
    # Without it home shows what a newcomer sees, and Learn tells of the failure when it is opened.
    with suppress(Exception):
        steps, _has_more = await host.store.database.page("course", "")
        if steps:
            # Input waits for a bundle that a message needs, so these are fetched beforehand.
            await host.load("exercise")
            await host.load(routes.SummariseLearning.feature)
            send(routes.SummariseLearning())
