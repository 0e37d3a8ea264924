"""The computer's seat: wants the engine for as long as it has a decision, and plays the answer."""

from collections.abc import Iterator
from functools import partial
from hashlib import sha256

from bgcore.engine.calls import EngineTask
from bgcore.engine.levels import LEVELS
from bgcore.rules import Action, Game, Move
from bgcore.rules.hops import resolve
from bgcore.ui.app.jobs import Job, Rank
from bgcore.ui.app.match.seats import Computer
from bgcore.ui.app.messages import EngineFailed, RetryJobs
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import replace
from bgcore.ui.play import animation, flow
from bgcore.ui.play.messages import Decided
from bgcore.ui.play.state import Playing, on_table
from bgcore.ui.shared import narration

_PONDER = 550


def jobs(model: Model) -> Iterator[Job[Action | None]]:
    state = model.mode
    if isinstance(state, Playing) and state.computer_decides:
        session, seat = state.session, state.session.seat
        assert isinstance(seat, Computer)
        game, key = session.game, ("computer", state.name(), session.end, session.game)
        task = partial(_decision, state, seat.level)
        done = partial(Decided, game)
        # In a match it plays for itself. In a play-out it can be given any side of any position.
        about = () if state is on_table(model) else (game,)
        yield Job(
            key, Rank.MOVE, game.settings.variant, about, task, done, EngineFailed, ("computer",)
        )


def _decision(state: Playing, level: str) -> EngineTask[Action | None]:
    from bgcore.engine.player import decide

    # Each game has its own, which a reload keeps and which tells nothing of the dice.
    seed = sha256(f"{state.name()} {len(state.session.match.games)}".encode()).digest()
    return decide(state.session.game, LEVELS[level], int.from_bytes(seed[:4]))


def decided(model: Model, game: Game, action: Action | None) -> Model:
    state = model.mode
    if not (isinstance(state, Playing) and state.computer_decides and state.session.game == game):
        return model
    session, pause = state.session, animation.paced(model, _PONDER)
    if model.notice and model.notice.message == RetryJobs():
        model = model.notify(None)
    if action is None:
        return flow.settle(model.with_mode(replace(state, not_doubling=session.game)))
    if isinstance(action, Move) and session.turn:
        model = animation.show_steps(model, session.turn, resolve(session.turn, action.hops).steps)
    else:
        model = animation.hold(model, pause)
    # With no animation, neither the dice nor the words for them have been seen yet.
    unseen = isinstance(action, Move) and not pause and session.log.entries
    told = narration.happened(session.log.entries[-1], session.names) if unseen else ""
    model = flow.record(model.say(told), action)
    return flow.settle(model if isinstance(action, Move) else animation.hold_decision(model))
