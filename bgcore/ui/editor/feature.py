"""Hands each of the editor's messages to its handler."""

from typing import assert_never

from bgcore.formats import parse_position
from bgcore.storage.kinds.profile import DRAFT
from bgcore.ui.app import inputs, routes
from bgcore.ui.app.addresses import read_position
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.messages import Open
from bgcore.ui.app.model import Model
from bgcore.ui.editor import editing, keys, view
from bgcore.ui.editor.messages import Analyse, Change, EditorMessage, OpenIfValid, PlayItOut, Reset
from bgcore.ui.editor.state import DRAFT_ID, Editing


def update(model: Model, message: EditorMessage) -> Model:
    mode = model.mode
    if isinstance(message, routes.Follow):
        if message.form["edit"] == DRAFT_ID:
            return editing.resume(model)
        given = message.form["edit"] not in ("", "on")
        return editing.begin(model, read_position(message.form, "edit")[0] if given else None)
    if isinstance(message, routes.Edit):
        if isinstance(mode, Editing):
            return model.with_dialogs()
        return editing.begin(model, mode.focus() if mode.subject() else None)
    if not isinstance(mode, Editing):
        return model
    match message:
        case Change(form):
            return editing.drafted(editing.change(model, mode, form))
        case Reset(empty):
            return editing.drafted(editing.reset(model, mode, empty))
        case Analyse():
            return model.send(routes.Analyse(mode.game()))
        case PlayItOut():
            mode.game()
            return model.send(routes.PlayOut())
        case OpenIfValid(dialog):
            mode.game()
            return model.send(Open(dialog))
        case _:
            assert_never(message)


def take(model: Model, mode: Editing, given: inputs.Input) -> Model:
    match given:
        case inputs.Tap(area):
            editor = editing.tapped(mode, area, mode.form["tool"])
            return editing.drafted(editing.checked(model, editor))
        case inputs.Key(name):
            return editing.drafted(keys.press(model, mode, name))
        case inputs.Command(text) if text.strip():
            return editing.begin(model, parse_position(text))
    return model


FEATURE = Feature(
    update=update,
    take=take,
    scene=view.scene,
    revive=editing.checked,
    reads=(DRAFT,),
)
