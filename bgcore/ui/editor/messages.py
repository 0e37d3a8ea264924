"""The editor's messages."""

from bgcore.ui.app import routes
from bgcore.ui.app.messages import Dialog, Message
from bgcore.ui.app.values import Form


class Change(Message):
    form: Form


class Reset(Message):
    empty: bool


class Analyse(Message):
    pass


class PlayItOut(Message):
    pass


class OpenIfValid(Message):
    """Opens a dialog about the position. An impossible position is refused with its cause."""

    dialog: Dialog


EditorMessage = routes.Follow | routes.Edit | Change | Reset | Analyse | PlayItOut | OpenIfValid
