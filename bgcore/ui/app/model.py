"""Everything the page knows. What only one screen needs lies in its mode, and goes with it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from time import gmtime, strftime
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from bgcore.rules import Game
from bgcore.storage.kind import Kind
from bgcore.storage.kinds.profile import NAMES, ONLY, Names
from bgcore.ui.app.effects import Effect, Save, Send, Sound
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.messages import Dialog, Message
from bgcore.ui.app.preferences import Preferences
from bgcore.ui.app.scene import Status
from bgcore.ui.app.values import Value

T = TypeVar("T")
DAY = 86400
"""In seconds."""
_NO_ITEMS: Mapping[str, Any] = {}
_NO_NAMES = Names()


class Mode(Value):
    """What the page is being used for. One is in front, and takes all input."""

    repeats: ClassVar[bool] = False
    """Whether the stack may hold it more than once. See `Model.enter`."""

    def subject(self) -> Session | None:
        """The match that can be shared, reviewed or listed from here."""
        return None

    def with_subject(self, session: Session) -> Self:
        raise NotImplementedError

    def focus(self) -> Game | None:
        """The moment that hints, links and scripts refer to."""
        session = self.subject()
        return session.game if session else None

    def address(self) -> str:
        """Opens this mode again after a reload, once those below it are open."""
        return ""


class Aside(Value):
    """What one feature shows beside another's board. It ends with the decision that it is about."""

    game: Game

    def holds(self) -> bool:
        """Whether the decision has been made, and waits for this."""
        return False

    def on_enter(self) -> Message | None:
        """What Enter does while this holds the decision."""
        return None


class Notice(NamedTuple):
    """News from outside the game, perhaps with a button."""

    text: str
    button: str = ""
    message: Message | None = None
    lasting: bool = False
    """It is about the whole page, and so outlasts the mode."""
    passing: bool = False
    """It goes by itself."""


class World(NamedTuple):
    """What an update may read of the outside."""

    secret: Callable[[], str]
    """Makes a new unguessable token, for a seed or a match's id."""
    today: Callable[[], int]
    """The days since 1970, by the player's clock."""
    now: Callable[[], int]
    """Milliseconds, from any start."""
    time: Callable[[], int]
    """Milliseconds since 1970."""
    device: str
    """Tells this browser from the player's others."""
    address: str = ""
    """The page's own, for links."""

    def date(self) -> str:
        """Today, as a record has it."""
        return strftime("%Y-%m-%d", gmtime(DAY * self.today()))


class Device(NamedTuple):
    has_engine: bool = True
    hidden: bool = False
    """The page is out of sight."""
    offline_ready: bool = False
    installable: bool = False
    started: bool = False
    """The page takes input, so what the start must not wait for can begin."""
    aspect: float = 1.36
    """The width of the space for the board, over its height."""
    upright: bool = False
    """The screen is so narrow that the board stands on end."""
    window: tuple[int, int] = (1366, 768)
    """Its width and height in pixels."""


@dataclass(frozen=True, slots=True)
class Model:
    world: World
    modes: tuple[Mode, ...]
    """Never empty. The last is in front, and the others wait for Back."""
    dialogs: tuple[Dialog, ...] = ()
    """Over the mode in front. The last is on top."""
    aside: Aside | None = None
    status: Status = field(default_factory=Status)
    notice: Notice | None = None
    preferences: Preferences = field(default_factory=Preferences)
    device: Device = field(default_factory=Device)
    memory: Mapping[type, object] = field(default_factory=dict)
    """Features' state that outlasts their modes, by its class. See `state_of`."""
    items: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """The stored values that features read, by kind and id. The runner keeps them up to date."""
    effects: tuple[Effect, ...] = ()
    """Gathered during one update."""

    @property
    def mode(self) -> Mode:
        return self.modes[-1]

    @property
    def dialog(self) -> Dialog | None:
        return self.dialogs[-1] if self.dialogs else None

    @property
    def depth(self) -> int:
        """How many dialogs and modes lie over the lowest mode."""
        return len(self.modes) - 1 + len(self.dialogs)

    def with_mode(self, mode: Mode) -> "Model":
        """Replaces the topmost mode of this class. Nothing happens if it has been closed."""
        for index in reversed(range(len(self.modes))):
            if type(self.modes[index]) is type(mode):
                return replace(self, modes=(*self.modes[:index], mode, *self.modes[index + 1 :]))
        return self

    def enter(self, mode: Mode) -> "Model":
        """Puts a mode in front. It replaces an earlier one of its class, and closes all over that.

        A mode that `repeats` replaces only the one in front, so Close leads to where it was opened.
        """
        start = len(self.modes) - 1 if mode.repeats else 0
        return self.show_only(*_stacked(self.modes, mode, start))

    def show_only(self, *modes: Mode) -> "Model":
        """Replaces the stack of modes, and drops the last screen's dialogs, status and notice."""
        notice = self.notice if self.notice and self.notice.lasting else None
        return replace(self, modes=modes, dialogs=(), aside=None, status=Status(), notice=notice)

    def open(self, dialog: Dialog) -> "Model":
        """Puts a dialog on top. It replaces an open one of its class, and closes all over that."""
        return self.with_dialogs(*_stacked(self.dialogs, dialog))

    def close(self) -> "Model":
        return self.with_dialogs(*self.dialogs[:-1])

    def with_dialogs(self, *dialogs: Dialog) -> "Model":
        status = self.status if self.status.tone == "plain" else Status()
        return replace(self, dialogs=dialogs, status=status)

    def with_aside(self, aside: Aside | None) -> "Model":
        return replace(self, aside=aside)

    def map_session(self, identity: str, change: Callable[[Session], Session]) -> "Model":
        """Applies a change, such as a new note, to this match in every mode that holds it.

        What is unsaved has no id to be known by, so it changes only in front.
        """
        modes = tuple(
            mode.with_subject(change(held))
            if (held := mode.subject()) and held.id == identity and (identity or mode is self.mode)
            else mode
            for mode in self.modes
        )
        return replace(self, modes=modes)

    def session_of(self, identity: str) -> Session | None:
        """The match with this id, if a mode holds it. It may be newer than its save."""
        held = (mode.subject() for mode in self.modes)
        return next((each for each in held if each and identity and each.id == identity), None)

    def state_of(self, kind: type[T]) -> T:
        """What `with_state` last kept of this class, or else a new instance."""
        found = self.memory.get(kind)
        return found if isinstance(found, kind) else kind()

    def with_state(self, value: object) -> "Model":
        return replace(self, memory={**self.memory, type(value): value})

    def stored(self, kind: Kind[T]) -> Mapping[str, T]:
        """The stored values by id. A feature names the kinds that it needs in `Feature.reads`."""
        return self.items.get(kind.name, _NO_ITEMS)

    def store(self, kind: Kind[T], values: Mapping[str, T | None]) -> "Model":
        """Saves each value, merged with the stored one of its id. None deletes the item."""
        if not values:
            return self
        stored = self.stored(kind)
        merged = {
            identity: None if value is None else kind.merged(stored.get(identity), value)
            for identity, value in values.items()
        }
        return self.with_items(kind, merged).with_effect(Save(kind, merged))

    def with_items(self, kind: Kind[T], values: Mapping[str, T | None]) -> "Model":
        """Like `store`, but changes only the model, and neither merges nor saves."""
        items = {**self.stored(kind), **values}
        for identity in [identity for identity, value in values.items() if value is None]:
            del items[identity]
        return replace(self, items={**self.items, kind.name: items})

    @property
    def names(self) -> Names:
        return self.stored(NAMES).get(ONLY, _NO_NAMES)

    def with_effect(self, effect: Effect) -> "Model":
        return replace(self, effects=(*self.effects, effect))

    def send(self, message: Message) -> "Model":
        return self.with_effect(Send(message))

    def play_sound(self, name: str, *, touched: bool = False) -> "Model":
        """A phone buzzes for what the finger has done, and for what must not be missed."""
        buzzes = self.preferences.buzz and (touched or name in ("hit", "cube", "win"))
        sound = Sound(name, self.preferences.sound, buzzes)
        return self.with_effect(sound) if name and (sound.audible or buzzes) else self

    def say(self, text: str) -> "Model":
        return replace(self, status=Status(text))

    def refuse(self, text: str) -> "Model":
        return replace(self, status=Status(text, "refused"))

    def notify(self, notice: Notice | None) -> "Model":
        return replace(self, notice=notice)


def _stacked(stack: tuple[T, ...], top: T, start: int = 0) -> tuple[T, ...]:
    """Cuts the stack off at the first of `top`'s class from index `start`, and puts `top` on it."""
    kinds = [*map(type, stack), type(top)]
    return *stack[: kinds.index(type(top), start)], top
