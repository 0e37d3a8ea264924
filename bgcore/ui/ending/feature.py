"""Keeps the findings up with the match on the table, and shows them when a game ends."""

from collections.abc import Iterator
from functools import partial
from typing import assert_never

from bgcore.ui.app import routes
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.jobs import Job, Rank
from bgcore.ui.app.match.seats import turn_in
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Aside, Model
from bgcore.ui.app.scene import Scene
from bgcore.ui.app.values import replace
from bgcore.ui.ending import view
from bgcore.ui.ending.watching import Progress, Watch, judged_further
from bgcore.ui.shared.reviews import KeepFindings


class Ended(Aside):
    pass


class Advanced(Message):
    identity: str
    game: int
    progress: Progress


class EngineFailed(Message):
    cause: str


def _on_table(model: Model) -> Session | None:
    """A match with a distant friend is kept from the engine until it is over."""
    lowest = model.modes[0]
    session = lowest.subject() if lowest.feature == "play" else None
    return None if session is None or turn_in(session.seats) else session


def update(model: Model, message: routes.WatchPlay | Advanced | EngineFailed) -> Model:
    watch = model.state_of(Watch)
    match message:
        case routes.WatchPlay():
            return model.with_state(replace(watch, failed=False))
        case Advanced(identity, game, progress):
            games = {**watch.games, game: progress} if identity == watch.identity else watch.games
            return model.with_state(replace(watch, games=games, steps=watch.steps + 1))
        case EngineFailed():
            # Nobody has asked for this, so nobody is troubled with it.
            return model.with_state(replace(watch, failed=True))
        case _:
            assert_never(message)


def follow(_before: Model, model: Model) -> Model:
    session, watch = _on_table(model), model.state_of(Watch)
    if session is None:
        return model
    if watch.identity != session.id:
        watch = Watch(session.id, steps=watch.steps + 1)
        model = model.with_state(watch)
    last = len(session.match.games) - 1
    if session.game.result is None:
        if last not in watch.unkept:
            model = model.with_state(replace(watch, unkept=watch.unkept | {last}))
    elif model.aside is None and len(model.modes) == 1:
        model = model.with_aside(Ended(session.game))
    return _keeping(model, session)


def _keeping(model: Model, session: Session) -> Model:
    """Hands a finished game's findings to the review, which then need not judge them again."""
    watch, match = model.state_of(Watch), session.match
    for game in watch.unkept:
        log = match.games[game] if game < len(match.games) else None
        if log and log.entries and log.entries[-1].after.result and watch.is_done(match, game):
            # The end of a money game speaks of that game alone.
            games = {
                at: each for at, each in watch.games.items() if match.settings.length or at >= game
            }
            model = model.with_state(replace(watch, games=games, unkept=watch.unkept - {game}))
            return model.send(KeepFindings(session, watch.progress(match, game).findings))
    return model


def jobs(model: Model) -> Iterator[Job[Progress]]:
    session, watch = _on_table(model), model.state_of(Watch)
    in_sight = len(model.modes) == 1 and not model.device.hidden
    if session is None or watch.identity != session.id or watch.failed or not in_sight:
        return
    if (game := watch.waiting(session)) is not None:
        match = session.match
        yield Job(
            ("ending", watch.steps, game),
            Rank.REVIEW if session.game.result else Rank.BACKGROUND,
            match.settings.variant,
            tuple(entry.before for entry in match.games[game].entries),
            partial(judged_further, match, game, watch.progress(match, game)),
            partial(Advanced, session.id, game),
            EngineFailed,
        )


def beside(model: Model, _ended: Ended, scene: Scene) -> Scene:
    session, watch = _on_table(model), model.state_of(Watch)
    # The result waits for the last play to be shown, and so does this.
    if session is None or not scene.result or watch.failed:
        return scene
    return scene._replace(result=scene.result + view.summary(session, watch))


FEATURE = Feature(update=update, follow=follow, jobs=jobs, beside=beside)
