"""Has the engine find the position's equity, and the luck of each game that has ended."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from bgcore.analysis import playouts
from bgcore.storage.kinds.playouts import PLAYOUT
from bgcore.ui.app.jobs import Job, Rank
from bgcore.ui.app.messages import EngineFailed
from bgcore.ui.app.model import Model
from bgcore.ui.playout import games
from bgcore.ui.playout.messages import Scored, Valued
from bgcore.ui.playout.state import Equities, Tally, position_of, tally_in

_DIGITS = 4


def jobs(model: Model) -> Iterator[Job[Any]]:
    tally = tally_in(model)
    if tally is None or not model.device.has_engine:
        return
    start = tally.session.game
    position, variant = position_of(start), start.settings.variant
    if position not in model.state_of(Equities):
        task, done = partial(playouts.equity, start, start.turn), partial(Valued, position)
        yield Job(("playout", position), Rank.HINT, variant, (start,), task, done, EngineFailed)
    yield from _next_game(model, tally)


def _next_game(model: Model, tally: Tally) -> Iterator[Job[playouts.Score]]:
    for identity, game in games.at(model, position_of(tally.session.game)).items():
        if game.ended and not game.score and (session := games.readable(game)):
            log = session.log
            # In the background, a game that fair play holds back waits without a word.
            yield Job(
                ("playout", identity, game.ended),
                Rank.BACKGROUND,
                log.start.settings.variant,
                (log.start, *(entry.after for entry in log.entries)),
                partial(playouts.score, log, session.bottom),
                partial(Scored, identity, game.ended),
                EngineFailed,
            )
            return


def valued(model: Model, found: Valued) -> Model:
    return model.with_state(Equities(model.state_of(Equities) | {found.position: found.equity}))


def scored(model: Model, found: Scored) -> Model:
    game = model.stored(PLAYOUT).get(found.identity)
    if game is None or game.ended != found.ended:
        return model
    score = round(found.score.result, _DIGITS), round(found.score.luck, _DIGITS)
    return model.store(PLAYOUT, {found.identity: game._replace(score=score)})
