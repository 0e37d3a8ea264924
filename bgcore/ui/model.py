"""Everything the page knows."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bgcore.analysis.practice import Practice
from bgcore.formats.documents import Document
from bgcore.rules import Game, Phase
from bgcore.rules.cube import against_offering
from bgcore.ui.effects import Call, Effect
from bgcore.ui.modes import Check, Consult, Editor, Exercise, Moment, Review, Ticking
from bgcore.ui.preferences import Preferences
from bgcore.ui.session import HUMAN, Session
from bgcore.ui.setup import DEFAULTS, Form


class Status(NamedTuple):
    text: str = ""
    tone: str = "plain"
    """plain, refused, or long"""


class Frame(NamedTuple):
    """A moment that has passed, held on the screen so that it can be followed.

    The match never waits for a timer: it runs ahead, and the screen catches up frame by frame.
    """

    session: Session
    status: Status
    milliseconds: int
    sound: str = ""
    skippable: bool = True


class Notice(NamedTuple):
    """News from outside the game, perhaps with a button that sends `intent`."""

    text: str
    button: str = ""
    intent: str = ""
    value: str = ""


@dataclass(frozen=True, slots=True)
class Model:
    secret: Callable[[], str]
    """Makes a new unguessable token, for a seed or a match's id."""
    today: Callable[[], int]
    """The days since 1970, by the player's clock."""
    now: Callable[[], int]
    """Milliseconds, from any start."""
    preferences: Preferences = field(default_factory=Preferences)
    practice: Practice = field(default_factory=Practice)

    session: Session | None = None
    status: Status = field(default_factory=Status)
    frames: tuple[Frame, ...] = ()
    beat: int = 0
    """Numbers the frames' timers, so that a late one is recognised."""
    sound: str = ""
    """To be played once the frames have run."""

    selected: int | None = None
    """The place of the checker that is picked up."""
    swapped: bool = False
    """The lower die is on the left."""
    first_die: int | None = None
    """Half of a manual roll."""

    ticking: Ticking | None = None
    time: int = 0
    """When the running clock was last read."""
    hidden: bool = False
    """The page is out of sight."""

    has_engine: bool = True
    asked: Game | None = None
    """The computer's decision that the engine was last given."""
    failures: int = 0
    not_doubling: Game | None = None
    """The moment at which the computer has decided to roll."""

    cursor: Moment = (0, 0)
    """Where a match that is being studied is shown."""
    review: Review = field(default_factory=Review)
    consult: Consult | None = None
    check: Check | None = None
    exercise: Exercise | None = None
    editor: Editor | None = None

    sheet: str = "start"
    """What lies over the game: start, menu, settings, rules/dutch, and so on; or nothing."""
    form: Form = field(default_factory=DEFAULTS.copy)
    shelf: tuple[Document, ...] | None = None
    """The stored matches' summaries, once they have been fetched."""
    notice: Notice | None = None
    offline_ready: bool = False
    installable: bool = False
    address: str = ""
    """The page's own, for links."""
    aspect: float = 1.36
    """The width of the space for the board, over its height."""
    upright: bool = False
    """The screen is so narrow that the board stands on end."""

    effects: tuple[Effect, ...] = ()
    """Gathered during one update."""

    @property
    def studying(self) -> bool:
        return bool(self.session and self.session.studying)

    @property
    def focus(self) -> Game | None:
        """The moment that hints, links and scripts refer to."""
        if self.session is None or not self.session.studying:
            return self.session.game if self.session else None
        log, index = self.session.match.games[self.cursor[0]], self.cursor[1]
        return log.entries[index - 1].after if index else log.start

    @property
    def shown(self) -> Session | None:
        if self.session and self.session.studying:
            return self.session.as_it_stood(*self.cursor)
        return self.frames[0].session if self.frames else self.session

    @property
    def computer_decides(self) -> bool:
        session = self.session
        if (
            session is None
            or session.studying
            or self.editor
            or session.computer != session.game.decider
        ):
            return False
        game = session.game
        if game.phase is Phase.ROLL:
            return against_offering(game) is None and self.not_doubling is not game
        return game.phase not in (Phase.OPENING, Phase.OVER)

    @property
    def start_form(self) -> Form:
        """The start screen's choices, with a person for an opponent where the engine cannot run."""
        return self.form if self.has_engine else self.form | {"opponent": HUMAN}

    def causing(self, effect: Effect) -> "Model":
        return replace(self, effects=(*self.effects, effect))

    def calling(self, function: str, *arguments: str, reply: str = "") -> "Model":
        return self.causing(Call(function, arguments, reply))

    def saying(self, text: str) -> "Model":
        return replace(self, status=Status(text))

    def refusing(self, text: str) -> "Model":
        return replace(self, status=Status(text, "refused"))


Handler = Callable[[Model, str], Model]
