"""The messages and dialogs of the desk and the hint."""

from bgcore.analysis.rollouts.rollout import Rollout
from bgcore.rules.dice import Dice
from bgcore.ui.app import routes
from bgcore.ui.app.match.session import Moment
from bgcore.ui.app.messages import Dialog, Message
from bgcore.ui.app.values import Form
from bgcore.ui.desk.state import Tab


class Answered(Message):
    key: object
    answer: object


class Pick(Message):
    action: str


class Step(Message):
    way: str
    """back or on, with -game or -error for a longer step; or first, or last."""


class Seek(Message):
    """The slider on the graph."""

    form: Form


class ResumeMatch(Message):
    pass


class StopReview(Message):
    pass


class ShowTab(Message):
    tab: Tab


class Deepen(Message):
    level: str


class Compare(Message):
    form: Form


class FollowChoice(Message):
    pass


class FollowRoll(Message):
    dice: Dice


class FollowReply(Message):
    """A play, and the roll that comes after it."""

    action: str
    dice: Dice


class BeforeRoll(Message):
    pass


class Return(Message):
    legs: int
    """How many of the line stay."""


class SetScore(Message):
    mover: int
    opponent: int
    crawford: bool


class SetCube(Message):
    value: int
    owner: int | None


class MoveChecker(Message):
    player: int
    source: int
    target: int


class TypeScore(Message):
    form: Form


class TypeMove(Message):
    form: Form


class SaveNote(Message):
    at: Moment
    form: Form


class ToggleRollout(Message):
    pass


class StartRollout(Message):
    """With the settings of the dialog."""

    form: Form


class ShowRollout(Message):
    engine: str
    settings: tuple[int, ...]


class CopyRollout(Message):
    text: str


class Copied(Message):
    pass


class RolledOut(Message):
    rollout: Rollout


class Rollouts(Dialog):
    """The settings of a rollout, and those that the position has."""


class Report(Dialog):
    pass


class Moves(Dialog):
    pass


class Note(Dialog):
    seen: str = "[]"
    """The texts that were there when it opened, as JSON."""


VariationMessage = (
    FollowChoice
    | FollowRoll
    | FollowReply
    | BeforeRoll
    | Return
    | SetScore
    | SetCube
    | MoveChecker
    | TypeScore
    | TypeMove
)
StudyMessage = Step | Seek | ResumeMatch | StopReview | ShowTab | Deepen | Compare | SaveNote
RolloutMessage = ToggleRollout | StartRollout | ShowRollout | CopyRollout | Copied | RolledOut
DeskMessage = (
    routes.Follow
    | routes.Study
    | routes.Analyse
    | routes.Look
    | routes.Review
    | routes.Consult
    | Answered
    | Pick
    | VariationMessage
    | StudyMessage
    | RolloutMessage
)
