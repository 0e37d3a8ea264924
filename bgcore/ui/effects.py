"""What comes in from the browser (intents), and what is asked of it (effects)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from bgcore.engine.calls import Thinking
from bgcore.rules import Variant
from bgcore.ui.session import Session


class Intent(NamedTuple):
    name: str
    value: str = ""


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
    """Has the engine answer `thinking`. A failure comes back as the intent `failed`, with its cause."""

    variant: Variant
    thinking: Thinking[Any]
    answer: Callable[[Any], Intent]
    failed: str


Effect = Store | Later | Call | Think
