"""Goes through a lesson, step by step."""

from bgcore.errors import FormatError, excerpt
from bgcore.language import _
from bgcore.learning.course.answers import is_right
from bgcore.learning.course.chapters import LESSONS, lesson_on, next_lesson
from bgcore.learning.course.lesson import Count, Show, Task
from bgcore.rules import Action
from bgcore.ui.app import inputs, routes
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Table
from bgcore.ui.app.values import Form, replace
from bgcore.ui.board import move_input
from bgcore.ui.learn import answering
from bgcore.ui.learn.learner import keep_progress, learner_of
from bgcore.ui.learn.messages import GoToStep
from bgcore.ui.learn.state import InLesson


def follow(model: Model, form: Form) -> Model:
    """A lesson is named by its key, its number, or a theme that it teaches."""
    name, step = form["lesson"].strip().lower(), form.get("step", "")
    numbered = {str(number): lesson for number, lesson in enumerate(LESSONS.values(), 1)}
    lesson = LESSONS.get(name) or numbered.get(name) or lesson_on(name)
    if lesson is None:
        raise FormatError("no-lesson", _("There is no lesson “{name}”."), name=excerpt(name))
    numbers = {str(number + 1): number for number in range(len(lesson.steps))}
    return go_to(model, lesson.key, numbers.get(step, 0))


def go_to(model: Model, key: str, number: int) -> Model:
    position = LESSONS[key].steps[number].position
    return model.enter(InLesson(Table(Session.posing(position)), key, number))


def is_open(mode: InLesson) -> bool:
    """Whether the step waits for an answer."""
    return not (mode.solved or isinstance(mode.step, Show))


def onward(model: Model, mode: InLesson) -> Message:
    if mode.number + 1 < len(mode.lesson.steps):
        return GoToStep(mode.key, mode.number + 1)
    following = next_lesson(learner_of(model).progress.done, after=mode.key)
    return GoToStep(following.key) if following else routes.Follow({"learn": "on"})


def take(model: Model, mode: InLesson, given: inputs.Input) -> Model:
    match given := answering.meant(given):
        case inputs.Key("ArrowLeft") if mode.number:
            return go_to(model, mode.key, mode.number - 1)
        case inputs.Proceed() | inputs.Key("ArrowRight") if not is_open(mode):
            return model.send(onward(model, mode))
        case inputs.Tap() | inputs.Lift() if isinstance(mode.step, Show):
            return model.say(_("Press Next to try it yourself."))
        case inputs.Decide(text) if isinstance(mode.step, Count):
            return pick(model, mode, int(text) if text.isdecimal() and len(text) < 9 else -1)
    if is_open(mode) and isinstance(mode.step, Task):
        return answering.take(model, mode, given, _answer)
    return model


def pick(model: Model, mode: InLesson, number: int) -> Model:
    if not (isinstance(mode.step, Count) and is_open(mode)):
        return model
    if number == mode.step.answer:
        return _solved(model, mode)
    return model.with_mode(replace(mode, missed=True)).refuse(_("Not quite. Try again."))


def _answer(model: Model, mode: InLesson, action: Action | None) -> Model:
    task = mode.step
    assert isinstance(task, Task)
    if is_right(task, mode.focus(), action):
        return _solved(model, replace(mode, table=move_input.with_play(mode.table, action)))
    mode = replace(mode, table=answering.afresh(mode.table), missed=True, judgement=None)
    if task.guide:
        words = _("That is allowed, but the lesson asks for something else. Try again.")
        return model.with_mode(mode).refuse(words)
    mode = replace(mode, answer=(action,) if model.device.has_engine else None)
    return model.with_mode(mode).refuse(_("There is a better choice. Make it to go on."))


def _solved(model: Model, mode: InLesson) -> Model:
    model = model.with_mode(replace(mode, solved=True, answer=None, judgement=None))
    if mode.number + 1 < len(mode.lesson.steps):
        return model.say(_("Right."))
    progress = learner_of(model).progress.with_lesson(mode.key)
    return keep_progress(model, progress).play_sound("end").say(_("Right. Lesson done."))
