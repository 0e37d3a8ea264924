"""The end of a game."""

from collections.abc import Callable
from contextlib import suppress

from bgcore.analysis.ladder import WINS_TO_CLIMB
from bgcore.language import _, figure
from bgcore.ui.app import routes
from bgcore.ui.app.effects import Listen
from bgcore.ui.app.host import Host
from bgcore.ui.app.html import EMPTY, Markup, html
from bgcore.ui.app.inputs import Undo
from bgcore.ui.app.markup import button, chip, icon_button, row, text
from bgcore.ui.app.match.seats import opponent_in
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.messages import Message, Open
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import Value
from bgcore.ui.board import scores
from bgcore.ui.play.messages import NextGame, Rematch, ToggleResult
from bgcore.ui.play.state import Playing, on_table
from bgcore.ui.shared import ladder, narration, results

_TROPHY = Markup(
    '<svg class="trophy" viewBox="0 0 64 64" aria-hidden="true">'
    '<path fill="none" stroke="#e0a32e" stroke-width="4" d="M18 13H8c0 11 4 17 14 18m24-18h10'
    'c0 11-4 17-14 18"/><path fill="#c98c1f" d="M29 38h6l2 12H27z"/>'
    '<path fill="#f7cf62" d="M16 6h32v15c0 12-7 19-16 19s-16-7-16-19zm7 43h18l2 5H21z"/>'
    '<path fill="#e5b03f" d="M40 6h8v15c0 12-7 19-16 19 5-4 8-10 8-19z"/>'
    '<path fill="#8a5a2b" d="M18 54h28v6H18z"/>'
    '<path fill="#fff8e0" d="M31 12l2.4 5.2 5.6.6-4.2 3.8 1.2 5.6-5-2.8'
    '-5 2.8 1.2-5.6-4.2-3.8 5.6-.6z"/></svg>'
)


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


def card(model: Model, state: Playing, session: Session) -> Markup:
    game, you = session.game, results.you(session)
    if game.result is None or state.put_aside is game:
        return EMPTY
    winner, level = game.result.winner, opponent_in(session.seats)
    is_over, is_won = session.match.winner is not None, you in (None, winner)
    if you is None:
        words = scores.verdict(session)
    else:
        score = f"{session.match.score[you]}–{session.match.score[1 - you]}"
        words = text("h2", headline(is_won, is_over)) + text("b", score, "tally")
    face = chip(winner) if is_won or session.computer is None else ladder.emblem(level)
    template = '<div class="card outcome{}{}"><div class="crest">{}{}{}{}{}</div>{}</div>'
    return html(
        template,
        " won" if is_won else "",
        " final" if is_over else "",
        icon_button(_("Share the result"), "open", Open(routes.ShareResult())),
        icon_button(_("Show the board"), "close", ToggleResult()),
        _TROPHY if is_won and is_over else face,
        words,
        text("p", narration.arithmetic(game, game.result)),
        _rating(model, session, is_won) if is_over and session.computer is not None else EMPTY,
    )


def headline(is_won: bool, is_over: bool) -> str:
    if is_over:
        return _("You won the match") if is_won else _("You lost the match")
    return _("You won the game") if is_won else _("You lost the game")


def _rating(model: Model, session: Session, is_won: bool) -> Markup:
    standing, level = results.rated(model, session), opponent_in(session.seats)
    if standing is None:
        why = results.never_rated(session) or results.no_longer_rated(session)
        return text("p", why, "unrated") if why else EMPTY
    face = html(
        "{}<span><small>{}</small>{}</span>"
        '<span><small>{}</small><b>{}</b> <b class="{}">{}</b></span>',
        ladder.emblem(level),
        ladder.name(level),
        ladder.stars(standing.stars(level)),
        _("Rating"),
        round(standing.rating),
        "up" if is_won else "down",
        figure(results.rating_change(standing), "+d"),
    )
    rating = button("", routes.Follow({"ladder": "on"}), style="rated", face=face)
    onward = standing.next_level
    if not is_won or standing.wins.get(level) != WINS_TO_CLIMB or onward == level:
        return rating
    offer = _("A rung climbed! Try {level}").format(level=ladder.name(onward))
    return rating + button(offer, ladder.challenge(onward), style="primary")


def buttons(model: Model, session: Session, may_undo: bool) -> Markup:
    onward = button(_("Next game"), NextGame(), style="primary")
    if session.match.winner is not None:
        onward = button(_("Rematch"), Rematch(), style="primary")
    review = button(_("Review"), routes.Review(), symbol="chart", enabled=model.device.has_engine)
    return row(icon_button(_("Undo"), "undo", Undo()) if may_undo else EMPTY, review, onward)
