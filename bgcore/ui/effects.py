"""What comes in from the browser (intents), and what is asked of it (effects)."""

from dataclasses import dataclass
from typing import NamedTuple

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


Effect = Store | Later | Call
