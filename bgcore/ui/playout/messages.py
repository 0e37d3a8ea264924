"""The messages and the dialog of playing out."""

from bgcore.analysis.playouts import Score
from bgcore.ui.app import routes
from bgcore.ui.app.messages import Dialog, Message
from bgcore.ui.app.values import Form


class ChooseLevel(Message):
    form: Form


class Play(Message):
    """Goes on with this side's unfinished game against the chosen level, or else begins one."""

    side: int


class OpenGame(Message):
    """An unfinished one at the table, and a finished one at the desk."""

    identity: str


class Stop(Message):
    """Ends the game on the table at the equity that it has reached."""


class ShowMore(Message):
    pass


class Clear(Message):
    position: str


class Valued(Message):
    position: str
    equity: float


class Scored(Message):
    identity: str
    ended: int
    """Another tab's end of the game may have replaced the one that was scored."""
    score: Score


class Clearing(Dialog):
    pass


PlayoutMessage = (
    routes.Follow
    | routes.PlayOut
    | ChooseLevel
    | Play
    | OpenGame
    | Stop
    | ShowMore
    | Clear
    | Valued
    | Scored
)
