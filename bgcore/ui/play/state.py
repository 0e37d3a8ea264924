"""The modes of play: home, the start screen, and a match on the table."""

from typing import NamedTuple, Self

from bgcore.errors import IllegalActionError
from bgcore.language import _
from bgcore.rules import Game, Phase
from bgcore.rules.cube import against_offering
from bgcore.ui.app.addresses import format_form
from bgcore.ui.app.match.seats import Computer, DiceSource, Remote, turn_in
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Mode, Model
from bgcore.ui.app.routes import CatchUp
from bgcore.ui.app.scene import Status, Table
from bgcore.ui.app.values import Form, replace


class Home(Mode):
    """The lowest mode, or else it lies on the match on the table."""

    def address(self) -> str:
        return "home"


class SettingUp(Mode):
    """The start screen, where a new match's game, opponent and length are chosen."""

    changes: Form
    """What differs from the choices with which the last match began."""

    def address(self) -> str:
        return format_form({"new": self.changes.get("opponent", "on")})


class Frame(NamedTuple):
    """A moment that has passed, held on the screen so that it can be followed.

    The match never waits for a timer: it runs ahead, and the screen catches up frame by frame.
    """

    session: Session
    status: Status
    milliseconds: int
    sound: str = ""
    skippable: bool = True


class Ticking(NamedTuple):
    """A clock that runs."""

    player: int
    move: int
    since: int


class Playing(Mode):
    """The only mode that adds to a match. It is always the lowest, and the others lie over it.

    ui/playout extends it into a second table, which lies over the others.
    """

    table: Table
    frames: tuple[Frame, ...] = ()
    sound: str = ""
    """To be played once the frames have run."""
    not_doubling: Game | None = None
    """The moment at which the computer has decided to roll."""
    ticking: Ticking | None = None
    shared: CatchUp | None = None
    """The latest news of a match with a distant friend."""
    confirmed: Game | None = None
    """The finished game at which Enter has been pressed once."""
    put_aside: Game | None = None
    """The finished game whose result is hidden, to show the board."""

    @property
    def session(self) -> Session:
        return self.table.session

    @property
    def computer_decides(self) -> bool:
        game = self.session.game
        if not isinstance(self.session.seat, Computer):
            return False
        if game.phase is Phase.ROLL:
            return against_offering(game) is None and self.not_doubling is not game
        return game.phase not in (Phase.OPENING, Phase.OVER)

    @property
    def waits(self) -> bool:
        """Whether it waits for a distant friend's decision, or their part of the dice."""
        session = self.session
        if session.dice is not DiceSource.SHARED or session.game.phase is Phase.OVER:
            return False
        return isinstance(session.seat, Remote) or not (self.shared and self.shared.to_act)

    @property
    def shows_result(self) -> bool:
        game = self.session.game
        return game.result is not None and self.put_aside is not game

    @property
    def is_finished(self) -> bool:
        """Whether the match is won, and no distant friend still has to hear of that."""
        return self.session.match.winner is not None and not turn_in(self.session.seats)

    def name(self) -> str:
        """Tells what is played here from all else that has been."""
        return self.session.id

    def instead_of_next_game(self) -> Message | None:
        return None

    def subject(self) -> Session:
        return self.session

    def with_subject(self, session: Session) -> Self:
        return replace(self, table=self.table._replace(session=session))


def on_table(model: Model) -> Playing | None:
    """The match in play, even while another mode is in front."""
    return model.modes[0] if isinstance(model.modes[0], Playing) else None


def tables(model: Model) -> list[Playing]:
    """The match in play, and a position that is being played out."""
    return [mode for mode in model.modes if isinstance(mode, Playing)]


def playing(model: Model) -> Playing:
    if isinstance(model.mode, Playing):
        return model.mode
    raise no_match()


def no_match() -> IllegalActionError:
    return IllegalActionError("no-match", _("Start a match first."))


def deciding(model: Model) -> Session:
    """The session, if its next decision is a person's."""
    if playing(model).computer_decides:
        raise IllegalActionError("not-your-turn", _("It is the computer's turn."))
    if playing(model).waits and turn_in(playing(model).session.seats):
        raise IllegalActionError("not-your-turn", _("It is your friend's turn."))
    if playing(model).waits:
        raise IllegalActionError("match-over", _("The match is over."))
    return playing(model).session


def with_table(model: Model, table: Table) -> Model:
    return model.with_mode(replace(playing(model), table=table))


def with_session(model: Model, session: Session) -> Model:
    """At a new decision, where nothing is picked up or half entered."""
    return with_table(model, Table(session))
