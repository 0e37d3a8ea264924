"""The list of drills, a round of one, the match equity table, and their messages."""

from typing import ClassVar

from bgcore.language import N_, _
from bgcore.learning.collections.kept_position import KeptPosition
from bgcore.learning.drills.answers import Mark, mark
from bgcore.learning.drills.questions import IN_PERCENT, Drill, right_figure
from bgcore.ui.app import routes
from bgcore.ui.app.addresses import format_form
from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Mode, Model
from bgcore.ui.app.values import Form
from bgcore.ui.exercise import wording
from bgcore.ui.exercise.quiz import dotted
from bgcore.ui.exercise.state import Exercise, Question

NAMES: dict[Drill, str] = {
    "pips": N_("Pip counts"),
    "shots": N_("Shots"),
    "takes": N_("Take points"),
    "equities": N_("Match equities"),
}
SKIPPED = "none"
"""In an address, for a question that was given up."""


class Drills(Mode):
    def address(self) -> str:
        return "drills"


class Equities(Mode):
    crawford: bool = False
    """It shows the scores at match point, in the Crawford game and after it."""
    first: int = 1
    """On a narrow screen, the opponent's points to go in the first column."""
    score: tuple[int, ...] = ()
    """The points to go of the cell that is marked."""
    after: bool = False
    """That score is one after the Crawford game."""

    def address(self) -> str:
        form = {"equities": "crawford" if self.crawford else "on", "from": str(self.first)}
        form |= {"after": "on"} if self.after else {}
        return format_form(form | {"away": dotted(self.score)})


class Round(Exercise):
    repeats: ClassVar[bool] = False
    drill: Drill
    positions: tuple[str, ...]
    at: int = 0
    """The place in the round."""
    times: tuple[int, ...] = ()
    """The milliseconds of each right answer so far."""
    spent: int = 0
    """On this question, up to `since`."""
    since: int | None = None
    """When the clock last started. None while it stands."""
    typed: str = ""
    given: float | None = None
    """The answer, once the question is booked."""

    @classmethod
    def of(
        cls, drill: Drill, positions: tuple[str, ...], at: int = 0, times: tuple[int, ...] = ()
    ) -> "Round":
        return cls(Question.of(KeptPosition(positions[at])), drill, positions, at, times)

    @property
    def is_open(self) -> bool:
        return not self.question.booked

    @property
    def counted(self) -> int:
        """Whose pips are asked for: one's own and the other side's in turn."""
        return self.focus().decider ^ self.at % 2

    @property
    def right(self) -> float:
        return right_figure(self.drill, self.focus(), self.counted)

    @property
    def mark(self) -> Mark:
        return mark(self.drill, self.given, self.right)

    def form(self) -> Form:
        form = {"drills": self.drill, "positions": " ".join(self.positions), "at": str(self.at)}
        form |= {"times": dotted(self.times), "spent": str(self.spent)}
        return form if self.is_open else form | {"answer": self._answer()}

    def _answer(self) -> str:
        """As it could be typed."""
        if self.given is None:
            return SKIPPED
        return f"{self.given:g}%" if self.drill in IN_PERCENT else f"{self.given:g}"

    def is_last(self, model: Model) -> bool:
        return self.at + 1 == len(self.positions)

    def next_question(self, model: Model) -> Model:
        if self.is_last(model):
            return model.send(routes.Follow({"drills": self.drill}))
        return model.enter(Round.of(self.drill, self.positions, self.at + 1, self.times))

    def heading(self, model: Model) -> tuple[str, str]:
        return _(NAMES[self.drill]), wording.place(self.at, len(self.positions))

    def status(self) -> str:
        if self.is_open:
            return ""
        return (
            wording.close_enough()
            if self.mark == "close"
            else wording.right_or_wrong(self.mark == "right")
        )


class Gathered(Message):
    drill: Drill
    positions: tuple[str, ...]
    asked_from: tuple[str, int]
    """The mode in front and the number of modes, when the round was asked for."""


class Typed(Message):
    form: Form


class Submit(Message):
    form: Form


class GiveUp(Message):
    at: int


class Onward(Message):
    after: int
    """The place in the round, so that a double tap goes on only once."""


class Tick(Message):
    since: int


class ChooseTable(Message):
    form: Form


DrillMessage = routes.Follow | Gathered | Typed | Submit | GiveUp | Onward | Tick | ChooseTable
