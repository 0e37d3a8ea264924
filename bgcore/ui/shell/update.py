"""`update(model, message) -> (model, effects)`: the page's one entry point."""

from collections.abc import Iterable
from dataclasses import replace

from bgcore.errors import BackgammonError
from bgcore.ui.app import inputs, routes
from bgcore.ui.app.effects import Effect
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.messages import Back, Message, Open
from bgcore.ui.app.model import Model, World
from bgcore.ui.play.state import Home
from bgcore.ui.shared.typed_lines import Word, word_in
from bgcore.ui.shell.features import feature, owner
from bgcore.ui.shell.messages import ItemsRead, Keys, MatchChanged, Menu, Read
from bgcore.ui.shell.saving import changes_saved

_KEYS: dict[str, Message] = {
    "Enter": inputs.Proceed(),
    " ": inputs.Proceed(),
    "Escape": Back(),
    "Backspace": inputs.Undo(),
    "u": inputs.Undo(),
    "h": inputs.Hint(),
    "r": Read(),
    "m": Open(Menu()),
    "?": Open(Keys()),
}
_WORDS: dict[Word | None, Message] = {Word.READ: Read(), Word.REVIEW: routes.Review()}


def first_model(world: World) -> Model:
    return Model(world, (Home(),))


def meant(message: Message) -> Message:
    """What a key or a typed word stands for in every mode."""
    match message:
        case inputs.Key(name):
            return _KEYS.get(name, message)
        case inputs.Command(text):
            return _WORDS.get(word_in(text), message)
    return message


def update(
    before: Model, message: Message, started: Iterable[Feature]
) -> tuple[Model, tuple[Effect, ...]]:
    try:
        model = _handled(before, message)
    except BackgammonError as error:
        model = before.refuse(str(error))
    if model.aside and model.aside.game is not model.mode.focus():
        model = model.with_aside(None)
    while model.dialog and feature(model.dialog.feature).sheet(model, model.dialog) is None:
        model = model.close()
    for each in started:
        model = each.follow(before, model)
    if not isinstance(message, ItemsRead | MatchChanged):
        # What has come from the store is not written back to it.
        model = changes_saved(before, model)
    return replace(model, effects=()) if model.effects else model, model.effects


def _handled(model: Model, message: Message) -> Model:
    handler = feature(owner(model, message))
    if not isinstance(message, inputs.Input):
        return handler.update(model, message)
    # Nothing under a dialog takes input, except a typed line, which closes the dialogs.
    if model.dialogs and not isinstance(message, inputs.Command):
        return model
    return handler.take(model.with_dialogs() if model.dialogs else model, model.mode, message)
