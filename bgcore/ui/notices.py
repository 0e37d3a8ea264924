"""What several parts of the page have to tell the player."""

from dataclasses import replace

from bgcore.errors import IllegalActionError
from bgcore.language import _
from bgcore.ui.effects import Intent, Later
from bgcore.ui.model import Model, Notice

_GLANCE = 3000


def need_engine(model: Model) -> None:
    if not model.has_engine:
        raise IllegalActionError("no-engine", _("That needs a browser with WebAssembly SIMD."))


def engine_trouble(cause: str, retry: str = "") -> Notice:
    text = _("The computer could not think ({cause}). Your match is kept.").format(
        cause=cause.rstrip(".")
    )
    return Notice(text, _("Try again") if retry else "", retry)


def glance(model: Model, text: str) -> Model:
    """A notice that goes by itself."""
    return replace(model, notice=Notice(text)).causing(Later(_GLANCE, Intent("dismiss", text)))
