"""Times a question, for as long as it is open and in plain view."""

from bgcore.ui.app.effects import Later
from bgcore.ui.app.match.clock import SECOND
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import replace
from bgcore.ui.drills.state import Round, Tick


def stopped(model: Model, mode: Round) -> Round:
    if mode.since is None:
        return mode
    return replace(mode, spent=mode.spent + model.world.now() - mode.since, since=None)


def tick(model: Model, mode: Round, since: int) -> Model:
    """The time goes into the address, so that a reload gives none back. `follow` starts again."""
    return model.with_mode(stopped(model, mode)) if mode.since == since else model


def follow(_before: Model, model: Model) -> Model:
    """Starts and stops the clock."""
    mode = next((each for each in model.modes if isinstance(each, Round)), None)
    if mode is None:
        return model
    if model.device.hidden or model.dialogs or model.mode is not mode or not mode.is_open:
        return model if mode.since is None else model.with_mode(stopped(model, mode))
    if mode.since is not None:
        return model
    now = model.world.now()
    wake = Later(SECOND - mode.spent % SECOND, Tick(now))
    return model.with_mode(replace(mode, since=now)).with_effect(wake)
