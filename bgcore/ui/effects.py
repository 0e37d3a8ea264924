"""What comes in from the browser (intents), and what is asked of it (effects)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from bgcore.engine.calls import Thinking
from bgcore.rules import Variant
from bgcore.ui.session import Session

if TYPE_CHECKING:
    from bgcore.ui.model import Model


class Intent(NamedTuple):
    name: str
    value: str = ""


Change = Callable[["Model"], "Model"]
"""An intent that carries more than text: a file's bytes, or the engine's conclusion."""


@dataclass(frozen=True, slots=True)
class Store:
    session: Session


@dataclass(frozen=True, slots=True)
class Later:
    milliseconds: int
    intent: Intent


@dataclass(frozen=True, slots=True)
class Call:
    """Calls a function of web/js/host.js. Its result comes back as the intent `reply`."""

    function: str
    arguments: tuple[str, ...] = ()
    reply: str = ""


@dataclass(frozen=True, slots=True)
class Think:
    """Has the engine answer `thinking`, for as long as the model still wants that."""

    variant: Variant
    thinking: Thinking[Any]
    wanted: Callable[["Model"], bool]
    then: Callable[["Model", Any], "Model"]
    failed: Callable[["Model", str], "Model"]

    def concluded(self, conclusion: object) -> Change:
        return lambda model: self.then(model, conclusion) if self.wanted(model) else model

    def broke(self, cause: str) -> Change:
        return lambda model: self.failed(model, cause) if self.wanted(model) else model


@dataclass(frozen=True, slots=True)
class Translate:
    """Fetches a language's catalogue, and then sends the intent `translated`."""

    language: str


Effect = Store | Later | Call | Think | Translate
