"""A lesson as an exercise. It knows its own answers, and a wrong one must be put right."""

from bgcore.errors import FormatError, excerpt
from bgcore.language import _
from bgcore.learning.collections.answers import Answer
from bgcore.learning.collections.kept_position import KeptPosition
from bgcore.learning.course.answers import is_right
from bgcore.learning.course.chapters import LESSONS, lesson_on, next_lesson
from bgcore.learning.course.lesson import Count, Lesson, Show, Step, Task
from bgcore.rules import Action
from bgcore.ui.app import inputs, routes
from bgcore.ui.app.messages import Message
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import Form, replace
from bgcore.ui.board.move_input import with_turn
from bgcore.ui.exercise import input as exercise_input
from bgcore.ui.exercise import wording
from bgcore.ui.exercise.state import Exercise, Question
from bgcore.ui.learn.guidance import has_strayed
from bgcore.ui.learn.learner import keep_progress, learner_of
from bgcore.ui.learn.messages import GoToStep
from bgcore.ui.shared.typed_lines import word_in


class InLesson(Exercise):
    key: str
    number: int
    """Of the step, from 0."""
    solved: bool = False
    missed: bool = False
    answered: tuple[tuple[int, Question], ...] = ()
    """The steps solved since the lesson was opened, by number."""

    @property
    def lesson(self) -> Lesson:
        return LESSONS[self.key]

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.number]

    @property
    def is_last_step(self) -> bool:
        return self.number + 1 == len(self.lesson.steps)

    @property
    def is_open(self) -> bool:
        return not (self.solved or isinstance(self.step, Show))

    def form(self) -> Form:
        return {"lesson": self.key, "step": str(self.number + 1)}

    def heading(self, model: Model) -> tuple[str, str]:
        return _(self.lesson.title), wording.place(self.number, len(self.lesson.steps))

    def onward(self, model: Model) -> Message:
        if not self.is_last_step:
            return GoToStep(self.key, self.number + 1)
        lesson = next_lesson(learner_of(model).progress.done, after=self.key)
        return GoToStep(lesson.key) if lesson else routes.Follow({"learn": "on"})

    def next_question(self, model: Model) -> Model:
        return model.send(self.onward(model))

    def submit(self, model: Model, action: Action | None) -> Model:
        task = self.step
        assert isinstance(task, Task)
        if is_right(task, self.focus(), action):
            return _solved(model, replace(self, question=self.question.with_play(action)))
        # The engine is asked only for its reason.
        judging = model.device.has_engine and not task.guide
        question = replace(Question.of(self.question.kept), given=(action,), judging=judging)
        words = _("There is a better choice. Make it to go on.")
        if task.guide:
            words = _("That is allowed, but the lesson asks for something else. Try again.")
        return _missed(model, replace(self, question=question), words)

    def judged(self, model: Model, answer: Answer) -> Model:
        return self.update(model, replace(self.question, judging=False, answer=answer))

    def not_judged(self, model: Model, cause: str) -> Model:
        """The lesson's own reason is enough."""
        return self.update(model, replace(self.question, judging=False))

    def status(self) -> str:
        done = _("Lesson done.") if self.is_last_step else ""
        return wording.right_or_wrong(True, done) if self.solved else ""


def follow(model: Model, form: Form) -> Model:
    """A lesson is named by its key, its number, or a theme that it teaches."""
    name, step = form["lesson"].strip().lower(), form.get("step", "")
    numbered = {str(number): lesson for number, lesson in enumerate(LESSONS.values(), 1)}
    lesson = LESSONS.get(name) or numbered.get(name) or lesson_on(name)
    if lesson is None:
        raise FormatError("no-lesson", _("There is no lesson “{name}”."), name=excerpt(name))
    numbers = {str(number + 1): number for number in range(len(lesson.steps))}
    return _open(model, lesson.key, numbers.get(step, 0), form)


def _open(model: Model, key: str, number: int, form: Form) -> Model:
    step = LESSONS[key].steps[number]
    mode = InLesson(_question(step), key, number)
    return exercise_input.begin(model, mode, form if isinstance(step, Task) else {})


def _question(step: Step) -> Question:
    question = Question.of(KeptPosition(step.position))
    turn, slip = question.table.session.turn, step.slip if isinstance(step, Task) else None
    slipped = turn.then(slip.source, slip.die) if turn and slip else None
    return replace(question, table=with_turn(question.table, slipped)) if slipped else question


def turn_to(model: Model, key: str, number: int) -> Model:
    """Within a lesson, the steps that have been solved stay solved."""
    mode = model.mode
    answered = mode.answered if isinstance(mode, InLesson) and mode.key == key else ()
    solved = dict(answered).get(number)
    question = solved or _question(LESSONS[key].steps[number])
    turned = InLesson(question, key, number, solved=solved is not None, answered=answered)
    return exercise_input.begin(model, turned, {})


def take(model: Model, mode: InLesson, given: inputs.Input) -> Model:
    step = mode.step
    match given:
        case inputs.Key("ArrowLeft") if mode.number:
            return turn_to(model, mode.key, mode.number - 1)
        case inputs.Tap() | inputs.Lift() if isinstance(step, Show):
            return model.say(_("Press Next to try it yourself."))
        case inputs.Decide(text) | inputs.Command(text) if isinstance(step, Count) and mode.is_open:
            if text.strip() == str(step.answer):
                return _solved(model, mode)
            return model if word_in(text) else _missed(model, mode, _("Try again."))
        case _ if isinstance(step, Count) and mode.is_open:
            return model
    model = exercise_input.take(model, mode, given)
    return _unless_astray(model) if model.status.tone == "plain" else model


def _unless_astray(model: Model) -> Model:
    """The status line must not ask to confirm a play that the guide asks to undo."""
    mode = model.mode
    if isinstance(mode, InLesson) and isinstance(task := mode.step, Task) and task.guide:
        return model.say("") if has_strayed(task, mode.table.session.turn) else model
    return model


def _missed(model: Model, mode: InLesson, words: str) -> Model:
    return model.with_mode(replace(mode, missed=True)).refuse(wording.right_or_wrong(False, words))


def _solved(model: Model, mode: InLesson) -> Model:
    question = replace(mode.question, judging=False, answer=None, booked=True)
    answered = (*mode.answered, (mode.number, question))
    mode = replace(mode, question=question, solved=True, answered=answered)
    if mode.is_last_step:
        progress = learner_of(model).progress.with_lesson(mode.key)
        model = keep_progress(model, progress).play_sound("end")
    return model.with_mode(mode).say(mode.status())
