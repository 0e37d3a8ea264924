"""Keeps the run of wins or losses at one level, and suggests the next when it is long."""

from dataclasses import replace

from bgcore.engine.levels import LEVELS
from bgcore.language import _
from bgcore.rules import Game
from bgcore.ui.app.match.seats import opponent_in
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Model, Notice
from bgcore.ui.app.routes import Follow
from bgcore.ui.app.values import Value
from bgcore.ui.shared import narration

_RUN = 3


class _Counted(Value):
    """The game that was counted last, and the run before it."""

    game: Game | None = None
    run: int = 0
    level: str = ""


def counted(model: Model, session: Session) -> Model:
    """After each action."""
    result, level = session.game.result, opponent_in(session.seats)
    decided = session.match.winner is not None or not session.game.settings.length
    if result is None or not decided or session.computer is None:
        return model
    step = -1 if result.winner == session.computer else 1
    preferences = model.preferences
    model = model.with_state(_Counted(session.game, preferences.run, preferences.run_level))
    same = preferences.run_level == level and preferences.run * step > 0
    run = preferences.run + step if same else step
    model = replace(model, preferences=replace(preferences, run=run, run_level=level))
    names = list(LEVELS)
    index = names.index(level) + step
    if run % _RUN or index not in range(len(names)):
        return model
    text = (
        _("You have won {count} in a row.")
        if step > 0
        else _("The computer has won {count} in a row.")
    )
    offer = _("Try {level}").format(level=_(narration.OPPONENTS[names[index]]))
    return model.notify(Notice(text.format(count=abs(run)), offer, Follow({"new": names[index]})))


def uncounted(model: Model, session: Session) -> Model:
    """When the end of this game is taken back."""
    last = model.state_of(_Counted)
    if last.game is not session.game:
        return model
    if model.notice and isinstance(model.notice.message, Follow):
        model = model.notify(None)
    preferences = replace(model.preferences, run=last.run, run_level=last.level)
    return replace(model, preferences=preferences)
