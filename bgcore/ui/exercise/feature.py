"""Has the engine judge an answer, and hands the result to the exercise."""

from collections.abc import Iterator
from functools import partial
from typing import Any, assert_never

from bgcore.learning.collections.answers import marked
from bgcore.ui.app.feature import Feature
from bgcore.ui.app.jobs import Job, Rank
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import replace
from bgcore.ui.exercise import messages as m
from bgcore.ui.exercise.input import take
from bgcore.ui.exercise.quiz import Quiz, repeat_missed
from bgcore.ui.exercise.state import Exercise
from bgcore.ui.exercise.view import scene
from bgcore.ui.shared import reasons


def update(model: Model, message: m.ExerciseMessage) -> Model:
    mode = model.mode
    if not isinstance(mode, Exercise):
        return model
    question = mode.question
    match message:
        case m.Judged(game, answer):
            is_awaited = question.judging and game == mode.focus()
            return mode.judged(model, answer) if is_awaited else model
        case m.JudgeFailed(cause) if question.judging:
            return mode.not_judged(model, cause)
        case m.ShowOption(index):
            return mode.update(model, replace(question, option=index))
        case m.NextQuestion(after) if isinstance(mode, Quiz) and mode.at == after:
            return mode.next_question(model) if question.answer else model
        case m.RepeatMissed() if isinstance(mode, Quiz) and mode.missed:
            return repeat_missed(model, mode)
        case m.JudgeFailed() | m.NextQuestion() | m.RepeatMissed():
            return model
        case _:
            assert_never(message)


def revive(model: Model, mode: Exercise) -> Model:
    return model.say(mode.status())


def jobs(model: Model) -> Iterator[Job[Any]]:
    if not isinstance(model.mode, Exercise):
        return
    question, game = model.mode.question, model.mode.focus()
    if question.judging and question.given:
        task, done = partial(marked, question.kept, *question.given), partial(m.Judged, game)
        key = "exercise", question.kept, question.given
        yield Job(key, Rank.MOVE, game.settings.variant, (game,), task, done, m.JudgeFailed)
    elif judgement := question.judgement:
        yield from reasons.jobs(model, game, judgement)


FEATURE = Feature(update=update, take=take, scene=scene, revive=revive, jobs=jobs)
