"""`update(model, intent) -> (model, effects)`: the page's one entry point."""

from dataclasses import replace

from bgcore.errors import BackgammonError
from bgcore.ui import computer, decisions, matches, moving, shell
from bgcore.ui.effects import Call, Effect, Intent, Later, Store
from bgcore.ui.model import Handler, Model, Status
from bgcore.ui.preferences import write_preferences


def _next_frame(model: Model, beat: str) -> Model:
    return replace(model, frames=model.frames[1:]) if beat == str(model.beat) else model


_HANDLERS: dict[str, Handler] = {
    "frame": _next_frame,
    **computer.HANDLERS,
    **decisions.HANDLERS,
    **moving.HANDLERS,
    **matches.HANDLERS,
    **shell.HANDLERS,
}


def update(before: Model, intent: Intent) -> tuple[Model, list[Effect]]:
    try:
        model = _HANDLERS[intent.name](before, intent.value)
    except BackgammonError as error:
        # The match stays as it was. A checker that a tap picked up stays up.
        selected = before.selected if intent.name == "tap" else None
        model = replace(before, status=Status(str(error), "refused"), frames=(), selected=selected)
    model = computer.asked(computer.count_result(before.session, model))
    effects = list(model.effects)
    if model.session and model.session is not before.session:
        effects.append(Store(model.session))
    if model.preferences != before.preferences:
        effects.append(Call("storePreferences", (write_preferences(model.preferences),)))
    sound = ""
    if not model.frames:
        sound, model = model.sound, replace(model, sound="")
    elif not before.frames or model.frames[0] is not before.frames[0]:
        sound, model = model.frames[0].sound, replace(model, beat=model.beat + 1)
        effects.append(Later(model.frames[0].milliseconds, Intent("frame", str(model.beat))))
    if sound and model.preferences.sound:
        effects.append(Call("sound", (sound,)))
    return replace(model, effects=()), effects
