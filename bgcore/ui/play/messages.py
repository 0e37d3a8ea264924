"""The messages and dialogs of play."""

from bgcore.rules import Action, Game
from bgcore.ui.app import routes
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.messages import Dialog, Message
from bgcore.ui.app.values import Form
from bgcore.ui.play.state import Frame, Ticking


class ChangeSetup(Message):
    form: Form


class Start(Message):
    form: Form


class Continue(Message):
    """Goes back to the unfinished match that home offers."""


class Fetched(Message):
    """That match, where it had to be read from the store."""

    session: Session


class StartHere(Message):
    opponent: str


class EnterDie(Message):
    """One die of a manual roll."""

    face: int


class NextGame(Message):
    pass


class Rematch(Message):
    pass


class ToggleResult(Message):
    """Puts the result aside to show the board, or brings it back."""


class SwitchTable(Message):
    pass


class Pause(Message):
    pass


class Tick(Message):
    run: Ticking


class FrameOver(Message):
    frame: Frame


class Decided(Message):
    """By the computer. No action is to roll."""

    game: Game
    action: Action | None


class Moves(Dialog):
    pass


class Resigning(Dialog):
    pass


PlayMessage = (
    routes.Follow
    | routes.Resume
    | routes.CarryOut
    | routes.ThinkAgain
    | routes.CatchUp
    | ChangeSetup
    | Start
    | Continue
    | Fetched
    | StartHere
    | EnterDie
    | NextGame
    | Rematch
    | ToggleResult
    | SwitchTable
    | Pause
    | Tick
    | FrameOver
    | Decided
)
PlayDialog = routes.PlayFrom | Moves | Resigning
