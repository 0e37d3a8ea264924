"""The computer's seat: asks the engine when it has a decision, and plays the answer."""

from dataclasses import replace

from bgcore.engine.levels import LEVELS
from bgcore.engine.player import decide
from bgcore.language import _
from bgcore.rules import Action, Move
from bgcore.rules.hops import resolve
from bgcore.ui import flow, narration, notices
from bgcore.ui.effects import Intent, Later, Think
from bgcore.ui.model import Handler, Model, Notice
from bgcore.ui.session import Session

_PONDER = 550
_RETRY = 500
_TRIES = 3
_RUN = 3
"""So many wins or losses in a row suggest another level."""


def asked(model: Model) -> Model:
    """Sets the engine thinking, if it has a decision that it has not been given yet."""
    session = model.session
    if session is None or not model.computer_decides or model.asked is session.game:
        return model
    game = session.game

    def wanted(now: Model) -> bool:
        return now.asked is game and now.focus is game and now.computer_decides

    thinking = decide(game, LEVELS[session.opponent])
    effect = Think(game.settings.variant, thinking, wanted, _thought, _failed)
    return replace(model, asked=game).causing(effect)


def _thought(model: Model, action: Action | None) -> Model:
    session = flow.playing(model)
    model = replace(model, failures=0, asked=None)
    if action is None:
        return flow.settle(replace(model, not_doubling=session.game))
    if isinstance(action, Move) and session.turn:
        model = flow.show_steps(model, session.turn, resolve(session.turn, action.hops).steps)
    else:
        model = flow.hold(model, flow.paced(model, _PONDER))
    # With no animation, neither the dice nor the words for them have been seen yet.
    unseen = isinstance(action, Move) and not flow.paced(model, _PONDER) and session.log.entries
    told = narration.happened(session.log.entries[-1], session.match.players) if unseen else ""
    model = flow.record(model.saying(told), action)
    # Its double or its answer has to be read before the next tap can count.
    return flow.settle(
        model if isinstance(action, Move) else flow.hold(model, flow.GUARD, skippable=False)
    )


def _failed(model: Model, cause: str) -> Model:
    model = replace(model, failures=model.failures + 1)
    if model.failures < _TRIES:
        return model.causing(Later(_RETRY, Intent("ask-again")))
    return replace(model, notice=notices.engine_trouble(cause, "ask-again"))


def ask_again(model: Model, _value: str) -> Model:
    notice = None if model.notice and model.notice.intent == "ask-again" else model.notice
    return replace(model, asked=None, notice=notice)


def count_result(before: Session | None, model: Model) -> Model:
    """Keeps the run of wins or losses at one level, and suggests the next when it is long."""
    session = model.session
    if not before or not session or before.id != session.id or session.computer is None:
        return model
    result = session.game.result
    decided = session.match.winner is not None or not session.game.settings.length
    if result is None or before.game.result or not decided:
        return model
    step = -1 if result.winner == session.computer else 1
    preferences = model.preferences
    same = preferences.run_level == session.opponent and preferences.run * step > 0
    run = preferences.run + step if same else step
    model = replace(model, preferences=replace(preferences, run=run, run_level=session.opponent))
    names = list(LEVELS)
    index = names.index(session.opponent) + step
    if run % _RUN or index not in range(len(names)):
        return model
    text = (
        _("You have won {count} in a row.")
        if step > 0
        else _("The computer has won {count} in a row.")
    )
    offer = _("Try {level}").format(level=_(narration.OPPONENTS[names[index]]))
    return replace(model, notice=Notice(text.format(count=abs(run)), offer, "level", names[index]))


def suggest_level(model: Model, level: str) -> Model:
    return replace(model, form=model.form | {"opponent": level}, sheet="start", notice=None)


HANDLERS: dict[str, Handler] = {
    "ask-again": ask_again,
    "level": suggest_level,
    "no-engine": lambda model, _value: replace(model, has_engine=False),
}
