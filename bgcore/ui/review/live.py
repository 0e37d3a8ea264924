"""Reviews the match in play as it goes, so that a game's result is ready when the game ends.

This review is not in `Reviews`, so no screen shows a finding of a game that is still being played.
"""

from collections.abc import Iterator
from functools import partial

from bgcore.analysis.review.finding import Finding
from bgcore.analysis.review.match_review import moments_of
from bgcore.engine.levels import DEFAULT
from bgcore.ui.app.jobs import Job
from bgcore.ui.app.match.seats import turn_in
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Aside, Model
from bgcore.ui.app.scene import Scene
from bgcore.ui.app.values import Value, replace
from bgcore.ui.review import messages as m
from bgcore.ui.review import result_card, running
from bgcore.ui.shared.reviews import MatchReview

_AT_ONCE = 8


class LiveReview(Value):
    is_on: bool = False
    review: MatchReview | None = None
    open_games: frozenset[int] = frozenset()
    """Those that may have moments left to judge."""
    played_here: frozenset[int] = frozenset()
    """Those whose findings are to be stored."""
    version: int = 0
    """Grows when a move is taken back, so that a late finding is dropped."""


class Ended(Aside):
    pass


def follow(_before: Model, model: Model) -> Model:
    session, live = _in_play(model), model.state_of(LiveReview)
    if session is None:
        return model
    if session.game.result and model.aside is None and len(model.modes) == 1:
        model = model.with_aside(Ended(session.game))
    review = live.review
    if review is None or review.session.id != session.id:
        last = len(session.match.games) - 1
        # The result of a money game is of that game alone.
        games = frozenset(range(0 if session.match.settings.length else last, last + 1))
        live = LiveReview(True, open_games=games, version=live.version + 1)
        return _plan(model, live, MatchReview(session, {}, DEFAULT))
    if review.session.match.games is session.match.games:
        return model
    return _plan(model, *_caught_up(live, review, session))


def jobs(model: Model) -> Iterator[Job[list[Finding]]]:
    live, is_in_sight = model.state_of(LiveReview), len(model.modes) == 1
    if live.review and is_in_sight and not model.device.hidden and _in_play(model):
        done = partial(m.FoundInPlay, live.version)
        yield from running.jobs(live.review, live.version, done, m.FailedInPlay)


def found(model: Model, version: int, findings: list[Finding]) -> Model:
    live = model.state_of(LiveReview)
    if live.review is None or version != live.version:
        return model
    return _plan(model, live, running.with_findings(live.review, findings))


def beside(model: Model, _ended: Ended, scene: Scene) -> Scene:
    session, review = _in_play(model), model.state_of(LiveReview).review
    # The result waits for the last play to be shown, and so does this.
    if session is None or review is None or not scene.result:
        return scene
    return scene._replace(
        result=scene.result + result_card.summary(model, session, review.findings)
    )


def _in_play(model: Model) -> Session | None:
    """A match with a distant friend is kept from the engine until it is over."""
    lowest, is_on = model.modes[0], model.state_of(LiveReview).is_on
    session = lowest.subject() if is_on and lowest.feature == "play" else None
    return None if session is None or turn_in(session.seats) else session


def _caught_up(
    live: LiveReview, review: MatchReview, session: Session
) -> tuple[LiveReview, MatchReview]:
    """Opens the games that have changed, and forgets what was taken back."""
    old, new = ([log.entries for log in each.match.games] for each in (review.session, session))
    changed = {game for game, entries in enumerate(new) if [entries] != old[game : game + 1]}
    if len(new) < len(old) or any(
        now[: len(was)] != was for was, now in zip(old, new, strict=False)
    ):
        findings = {
            (game, index): finding
            for (game, index), finding in review.findings.items()
            if game < len(new) and new[game][index : index + 1] == (old[game][index],)
        }
        review = replace(review, findings=findings, pending=())
        live = replace(live, version=live.version + 1)
    games = frozenset(game for game in live.open_games | changed if game < len(new))
    return replace(live, open_games=games), replace(review, session=session)


def _plan(model: Model, live: LiveReview, review: MatchReview) -> Model:
    """Picks the next moments, the latest game first, and stores each game that is done."""
    session, logs = review.session, review.session.match.games
    if session.game.result is None:
        live = replace(live, played_here=live.played_here | {len(logs) - 1})
    for game in sorted(live.open_games, reverse=True):
        if review.pending:
            break
        moments = [(game, index) for index in moments_of(logs[game])]
        if missing := [moment for moment in moments if moment not in review.findings]:
            review = replace(review, pending=tuple(missing[:_AT_ONCE]))
        elif logs[game].entries and logs[game].entries[-1].after.result:
            if game in live.played_here:
                model = running.adopt(model, session, (review.findings[each] for each in moments))
            games, played = live.open_games - {game}, live.played_here - {game}
            live = replace(live, open_games=games, played_here=played)
            if not session.match.settings.length:
                # A money session has no end, so its earlier games' findings are let go.
                wanted = {*games, len(logs) - 1}
                findings = {at: each for at, each in review.findings.items() if at[0] in wanted}
                review = replace(review, findings=findings)
    review = replace(review, asked=session.game.result is not None)
    return model.with_state(replace(live, review=review))
