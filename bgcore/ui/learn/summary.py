"""Tells the home screen where the learner stands."""

from bgcore.learning.course.chapters import LESSONS, next_lesson
from bgcore.ui.app.model import Model
from bgcore.ui.learn.learner import learner_of
from bgcore.ui.shared.learning_summary import LearningSummary


def follow(_before: Model, model: Model) -> Model:
    if model.mode.address() != "home":
        return model
    progress, today = learner_of(model).progress, model.world.today()
    attempt, lesson = progress.on_day(today), next_lesson(progress.done)
    summary = LearningSummary(
        progress.streak(today),
        attempt.right if attempt else None,
        lesson.key if lesson else "",
        lesson.title if lesson else "",
        len(progress.done & LESSONS.keys()),
        len(LESSONS),
    )
    return model if summary == model.state_of(LearningSummary) else model.with_state(summary)
