"""`update(model, intent) -> (model, effects)`: the page's one entry point."""

from dataclasses import replace

from bgcore.analysis.practice import write_practice
from bgcore.errors import BackgammonError
from bgcore.ui import (
    backups,
    computer,
    decisions,
    editing,
    exchange,
    exercises,
    hints,
    matches,
    moving,
    reading,
    reviewing,
    shell,
    study,
    timing,
    tutor,
)
from bgcore.ui.effects import Call, Change, Effect, Intent, Later, Store, Translate
from bgcore.ui.model import Handler, Model
from bgcore.ui.preferences import write_preferences
from bgcore.ui.session import UNSAVED


def _next_frame(model: Model, beat: str) -> Model:
    return replace(model, frames=model.frames[1:]) if beat == str(model.beat) else model


_PLAYING = decisions.HANDLERS | moving.HANDLERS
_OTHERS = (
    backups,
    computer,
    editing,
    exchange,
    exercises,
    hints,
    matches,
    reading,
    reviewing,
    shell,
    study,
    timing,
    tutor,
)
_HANDLERS: dict[str, Handler] = {
    name: handler for module in _OTHERS for name, handler in module.HANDLERS.items()
}
_HANDLERS["frame"] = _next_frame
_TYPED = ("hint", "pause", "read", "review")
"""Commands that are no part of play, and so work in a replay too."""
_RESTORING = ("preferences", "practice")


def _handled(model: Model, intent: Intent) -> Model:
    name, value = intent
    if name == "command" and (word := value.strip().lower()) in _TYPED:
        name, value = word, ""
    if name not in _PLAYING:
        return _HANDLERS[name](model, value)
    # The board and the keys mean something else in each mode.
    if model.editor:
        return editing.tap(model, value) if name == "tap" else model
    if model.exercise and model.exercise.solved is not None:
        return model
    if model.studying and name in ("proceed", "undo"):
        return study.step(model, "on" if name == "proceed" else "back")
    if model.check:
        if name != "command" and model.check.judgement is None:
            return model
        model = replace(model, check=None)
    return _PLAYING[name](study.ready_to_play(model), value)


def update(before: Model, intent: Intent | Change) -> tuple[Model, list[Effect]]:
    name = intent.name if isinstance(intent, Intent) else ""
    timed = timing.checked(before)
    try:
        model = _handled(timed, intent) if isinstance(intent, Intent) else intent(timed)
    except BackgammonError as error:
        # The match stays as it was. A checker that a tap picked up stays up.
        selected = before.selected if name == "tap" else None
        model = replace(timed.refusing(str(error)), frames=(), selected=selected)
    model = hints.followed(computer.asked(computer.count_result(before.session, model)))
    model = timing.followed(before, model)
    effects = [*model.effects, *([] if name in _RESTORING else _saving(before, model))]
    if model.preferences.language != before.preferences.language:
        effects.append(Translate(model.preferences.language))
    sound = ""
    if not model.frames:
        sound, model = model.sound, replace(model, sound="")
    elif not before.frames or model.frames[0] is not before.frames[0]:
        sound, model = model.frames[0].sound, replace(model, beat=model.beat + 1)
        effects.append(Later(model.frames[0].milliseconds, Intent("frame", str(model.beat))))
    if sound and model.preferences.sound:
        effects.append(Call("sound", (sound,)))
    return replace(model, effects=()), effects


def _saving(before: Model, model: Model) -> list[Effect]:
    effects: list[Effect] = []
    if model.session and model.session is not before.session and model.session.id != UNSAVED:
        effects.append(Store(model.session))
    if model.preferences != before.preferences:
        effects.append(Call("keep", ("preferences", write_preferences(model.preferences))))
    if model.practice is not before.practice:
        effects.append(Call("keep", ("practice", write_practice(model.practice))))
    return effects
