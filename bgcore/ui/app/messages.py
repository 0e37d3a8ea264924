"""What can happen to the page. A feature's own messages lie in its folder."""

import json
from typing import Any

from bgcore.ui.app.values import KINDS, Value, fields_of


class Message(Value):
    def needs(self) -> tuple[str, ...]:
        """The bundles to load before it is handled, beside its own feature's."""
        return ()


class Dialog(Value):
    """What lies over a mode until it is closed."""


class Open(Message, feature="shell"):
    dialog: Dialog

    def needs(self) -> tuple[str, ...]:
        return (self.dialog.feature,)


class Back(Message, feature="shell"):
    """Closes the top dialog, or else leaves the mode."""


class CloseDialogs(Message, feature="shell"):
    pass


class Notify(Message, feature="shell"):
    """A notice for the screen that earlier messages lead to."""

    text: str
    button: str = ""
    message: Message | None = None


class Dismiss(Message, feature="shell"):
    text: str = ""
    """A timer names the notice that it was set for, and leaves a later one alone."""


class EngineFailed(Message, feature="shell"):
    cause: str


class RetryJobs(Message, feature="shell"):
    pass


class InstallApp(Message, feature="shell"):
    pass


class Failed(Message, feature="shell"):
    cause: str


class Unfetched(Message, feature="shell"):
    """A bundle or a catalogue did not arrive."""

    cause: str


_ENCODER = json.JSONEncoder(
    default=lambda each: {each.kind: fields_of(each)}, separators=(",", ":")
)


def encode(value: Value) -> str:
    """For a button or a form. The fields must be plain JSON, tuples or values."""
    return _ENCODER.encode(value)


def decode(text: str, **named: Any) -> Message:
    """What the DOM or a script sends. A form's message is given its `form` here."""
    message = _revived(json.loads(text))
    if not isinstance(message, Message):
        raise TypeError(f"{text} is no message")
    return type(message)(**vars(message) | named)


def _revived(stored: object) -> object:
    match stored:
        case dict() if len(stored) == 1 and (kind := next(iter(stored))) in KINDS:
            return KINDS[kind](*map(_revived, stored[kind]))
        case list():
            return tuple(map(_revived, stored))
    return stored
