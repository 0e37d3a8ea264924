"""An exercise: a question on the board, and what each kind of exercise has to supply."""

from functools import lru_cache
from typing import ClassVar

from bgcore.analysis.advice import NO_DOUBLE
from bgcore.analysis.judging.judgement import Judgement, judge_among
from bgcore.formats import format_action
from bgcore.learning.collections.answers import Answer
from bgcore.learning.collections.kept_position import KeptPosition
from bgcore.rules import Action, Game
from bgcore.ui.app.addresses import format_form
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Mode, Model
from bgcore.ui.app.scene import Table
from bgcore.ui.app.values import Form, Value, replace
from bgcore.ui.board import move_input
from bgcore.ui.exercise import wording
from bgcore.ui.shared import notices

_judged = lru_cache(maxsize=8)(judge_among)


class Question(Value):
    kept: KeptPosition
    """The position, with its name, note and rollout if it has them."""
    table: Table
    given: tuple[Action | None] | None = None
    """What the player chose. None as the action is No double."""
    judging: bool = False
    answer: Answer | None = None
    booked: bool = False
    """An answer has been counted, so a reload must not count it again."""
    option: int = 0
    """The one whose arrows are on the board."""
    theme: str = ""
    """For the link to a lesson, where the answer was right."""

    @classmethod
    def of(cls, kept: KeptPosition, solver: str = "") -> "Question":
        return cls(kept, Table(Session.posing(kept.position, solver, black=kept.black)))

    @property
    def judgement(self) -> Judgement | None:
        """Of the choice that is shown, or while that is the best, of the player's own."""
        answer = self.answer
        if not (answer and answer.judgement):
            return None
        # A rollout's options have only an equity, which is too little for a reason.
        if answer.trials or self.option in (0, answer.made) or self.option >= len(answer.options):
            return answer.judgement
        return _judged(self.kept.game, answer.judgement.advice, answer.options[self.option].action)

    def with_play(self, action: Action | None) -> "Question":
        return replace(self, table=move_input.with_play(self.table, action), given=(action,))

    def with_checkers_back(self) -> "Question":
        return replace(self, table=Table(self.table.session.as_it_stood(0, 0)))


class Exercise(Mode):
    """It has no subject, so that nobody can look the answer up.

    A subclass is a source of questions (`next_question`), and books the answers (`book`).
    """

    repeats: ClassVar[bool] = True
    question: Question

    @property
    def table(self) -> Table:
        return self.question.table

    @property
    def is_open(self) -> bool:
        """Whether it waits for the player's answer."""
        return not (self.question.judging or self.question.answer)

    def focus(self) -> Game:
        return self.table.session.game

    def address(self) -> str:
        form, given = self.form(), self.question.given
        if given and self.question.booked:
            form |= {"answer": format_action(given[0]) if given[0] else NO_DOUBLE}
        return format_form(form)

    def form(self) -> Form:
        """The fields of an address that brings this question back."""
        raise NotImplementedError

    def heading(self, model: Model) -> tuple[str, str]:
        """The title, and how far the player has come."""
        raise NotImplementedError

    def next_question(self, model: Model) -> Model:
        raise NotImplementedError

    def is_last(self, model: Model) -> bool:
        """Whether going on leaves the exercise."""
        return False

    def submit(self, model: Model, action: Action | None) -> Model:
        """Hands a legal action to the judge."""
        return self.update(model, replace(self.question.with_play(action), judging=True)).say("")

    def judged(self, model: Model, answer: Answer) -> Model:
        question = replace(self.question, judging=False, answer=answer, booked=True)
        mode = replace(self, question=question.with_checkers_back())
        model = model.with_mode(mode).say(mode.status())
        if self.question.booked:
            return model
        return mode.book(model, answer).play_sound("end" if answer.right else "")

    def not_judged(self, model: Model, cause: str) -> Model:
        question = replace(self.question.with_checkers_back(), given=None, judging=False)
        return notices.engine_trouble(self.update(model, question), cause)

    def book(self, model: Model, answer: Answer) -> Model:
        """Records the first answer to this question."""
        return model

    def status(self) -> str:
        return wording.verdict(self.question.answer) if self.question.answer else ""

    def update(self, model: Model, question: Question) -> Model:
        return model.with_mode(replace(self, question=question))
