"""What several features have to tell the player."""

from bgcore.errors import IllegalActionError
from bgcore.language import _
from bgcore.ui.app.effects import Later
from bgcore.ui.app.messages import Dismiss, Message
from bgcore.ui.app.model import Model, Notice

_GLANCE = 3000


def need_engine(model: Model) -> None:
    if not model.device.has_engine:
        raise IllegalActionError("no-engine", _("That needs a browser with WebAssembly SIMD."))


def engine_trouble(model: Model, cause: str, retry: Message | None = None) -> Model:
    text = _("The computer could not think ({cause}). Your match is kept.")
    button = _("Try again") if retry else ""
    return model.notify(Notice(text.format(cause=cause.rstrip(".")), button, retry))


def show_briefly(model: Model, text: str) -> Model:
    """A notice that goes by itself, and never takes the place of one that does not."""
    if model.notice and not model.notice.passing:
        return model
    return model.notify(Notice(text, passing=True)).with_effect(Later(_GLANCE, Dismiss(text)))
