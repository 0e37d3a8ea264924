"""The end of a game."""

from collections.abc import Callable
from contextlib import suppress

from bgcore.language import _
from bgcore.ui.app import routes
from bgcore.ui.app.effects import Listen
from bgcore.ui.app.host import Host
from bgcore.ui.app.html import EMPTY, Markup
from bgcore.ui.app.inputs import Undo
from bgcore.ui.app.markup import button, icon_button, row
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import Value
from bgcore.ui.board import scores
from bgcore.ui.play.messages import NextGame, Rematch, ToggleResult
from bgcore.ui.play.state import Playing, on_table


class _Watched(Value):
    asked: bool = False


def follow(before: Model, model: Model) -> Model:
    """Has the match judged from its first play on. Should that fail, a game's end tries again."""
    state, earlier = on_table(model), on_table(before)
    if state is None or not model.device.has_engine:
        return model
    ended = state.session.game.result and not (earlier and earlier.session.game.result)
    if ended or (not model.state_of(_Watched).asked and state.session.log.plays):
        return model.with_state(_Watched(True)).with_effect(Listen(_watch))
    return model


async def _watch(host: Host, send: Callable[[Message], object]) -> None:
    # Input waits for a bundle that a message needs, so this one is fetched beforehand.
    with suppress(Exception):
        await host.load(routes.WatchPlay.feature)
    if host.has(routes.WatchPlay.feature):
        send(routes.WatchPlay())


def card(state: Playing, session: Session) -> Markup:
    if state.put_aside is session.game:
        return EMPTY
    return scores.result(session, icon_button(_("Show the board"), "close", ToggleResult()))


def buttons(model: Model, session: Session, may_undo: bool) -> Markup:
    onward = button(_("Next game"), NextGame(), style="primary")
    if session.match.winner is not None:
        onward = button(_("Rematch"), Rematch(), style="primary")
    review = button(_("Review"), routes.Review(), symbol="chart", enabled=model.device.has_engine)
    return row(icon_button(_("Undo"), "undo", Undo()) if may_undo else EMPTY, review, onward)
