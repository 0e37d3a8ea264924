"""A fixed list of questions with a score at the end: a collection's quiz, or the opening drill."""

import re
from collections.abc import Iterable
from hashlib import sha256

from bgcore.analysis.advice import has_decision
from bgcore.learning.collections.answers import Answer
from bgcore.learning.collections.kept_position import KeptPosition
from bgcore.ui.app.html import EMPTY, Markup
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import Form, replace
from bgcore.ui.exercise import wording
from bgcore.ui.exercise.input import begin
from bgcore.ui.exercise.state import Exercise, Question
from bgcore.ui.shared import notices


class Quiz(Exercise, feature="exercise"):
    title: str
    positions: tuple[KeptPosition, ...]
    source: Form
    """The fields of the address that name the positions."""
    offer: Markup = EMPTY
    """A button for the end."""
    order: tuple[int, ...] = ()
    """The indexes of the positions to ask."""
    at: int = 0
    """The place in that order."""
    missed: tuple[int, ...] = ()

    @property
    def is_over(self) -> bool:
        return self.at >= len(self.order)

    @property
    def is_open(self) -> bool:
        return super().is_open and not self.is_over

    def form(self) -> Form:
        in_turn = self.order == tuple(range(len(self.positions)))
        order = {} if in_turn else {"order": dotted(self.order)}
        return self.source | order | {"at": str(self.at), "missed": dotted(self.missed)}

    def heading(self, model: Model) -> tuple[str, str]:
        return self.title, wording.place(min(self.at, len(self.order) - 1), len(self.order))

    def next_question(self, model: Model) -> Model:
        return model if self.is_over else begin(model, self.asking(self.at + 1), {})

    def book(self, model: Model, answer: Answer) -> Model:
        missed = self.missed if answer.right else (*self.missed, self.order[self.at])
        return model.with_mode(replace(self, missed=missed))

    def status(self) -> str:
        count = len(self.order)
        return wording.score(count - len(self.missed), count) if self.is_over else super().status()

    def asking(self, at: int) -> "Quiz":
        """Past the end, the last position stays on the board."""
        question = Question.of(self.positions[self.order[: at + 1][-1]])
        if not has_decision(question.kept.game):
            # There is only its note to read.
            question = replace(question, answer=Answer(()))
        return replace(self, question=question, at=at)


def begin_quiz(
    model: Model,
    title: str,
    positions: tuple[KeptPosition, ...],
    form: Form,
    offer: Markup = EMPTY,
) -> Model:
    """At the place that the address names, or else at the first position."""
    notices.need_engine(model)
    count = len(positions)
    order = _indexes(form.get("order", ""), count) or tuple(range(count))
    at = min(max(_indexes(form.get("at", ""), 1000), default=0), len(order))
    answered = order[: at + ("answer" in form)]
    missed = tuple(each for each in _indexes(form.get("missed", ""), count) if each in answered)
    source = {key: form[key] for key in form if key not in ("order", "at", "missed", "answer")}
    quiz = Quiz(Question.of(positions[0]), title, positions, source, offer, order, at, missed)
    return begin(model, quiz.asking(at), form)


def repeat_missed(model: Model, quiz: Quiz) -> Model:
    return begin(model, replace(quiz, order=quiz.missed, missed=()).asking(0), {})


def shuffled(model: Model, count: int) -> list[int]:
    secret = model.world.secret()
    return sorted(range(count), key=lambda index: sha256(f"{secret}:{index}".encode()).digest())


def dotted(indexes: Iterable[int]) -> str:
    """As they stand in an address: `3.0.2`."""
    return ".".join(map(str, indexes))


def _indexes(text: str, count: int) -> tuple[int, ...]:
    numbers = dict.fromkeys(map(int, re.findall("[0-9]{1,3}", text)))
    return tuple(number for number in numbers if number < count)
