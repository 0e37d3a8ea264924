"""Problems as an exercise: where they come from, and how an answer is booked."""

from typing import assert_never

from bgcore.analysis.advice import has_decision
from bgcore.analysis.themes import CUBE_ERRORS
from bgcore.errors import IllegalActionError
from bgcore.formats.fields import parse_number
from bgcore.language import _, figure
from bgcore.learning import problem_bank
from bgcore.learning.collections.answers import Answer
from bgcore.learning.collections.kept_position import KeptPosition
from bgcore.learning.practice import answered, due_problems, with_miss
from bgcore.learning.problem_bank import GRADES, Puzzle
from bgcore.learning.progress import UNRATED, Attempt, Progress
from bgcore.ui.app import routes
from bgcore.ui.app.messages import Back, Notify
from bgcore.ui.app.model import Model
from bgcore.ui.app.values import Form, Value, replace
from bgcore.ui.exercise import wording
from bgcore.ui.exercise.input import begin
from bgcore.ui.exercise.state import Exercise, Question
from bgcore.ui.learn.learner import keep_problems, keep_progress, learner_of
from bgcore.ui.shared import notices


class Daily(Value):
    day: int
    """The answer counts for this day, even if it comes after midnight."""


class Rated(Value):
    theme: str
    grade: str


class Due(Value):
    player: str


class Listed(Value):
    title: str
    positions: tuple[str, ...]
    index: int = 0
    right: int = 0
    again: bool = False
    """The player has just got this wrong in a game."""


Source = Daily | Rated | Due | Listed


class Solving(Exercise, feature="exercise"):
    source: Source
    puzzle: Puzzle | None = None
    problem: str = ""
    """Its id, where it is one of those that are due."""
    gained: int | None = None
    """What the answer did to the rating."""

    def form(self) -> Form:
        # Once an answer is booked, the source alone would lead to the next problem.
        key = self.puzzle.key if self.puzzle else self.problem
        which = {"id": key} if self.question.booked else {}
        match self.source:
            case Daily():
                return {"daily": "on"} | which
            case Rated(theme, grade):
                return {"problem": "on", "theme": theme, "grade": grade} | which
            case Due(player):
                return {"practise": player} | which
            case Listed(again=True):
                return {"problem": self.question.kept.position, "again": "on"}
            case Listed(title, positions, index, right) if len(positions) > 1:
                whole = {"set": " ".join(positions), "title": title, "right": str(right)}
                return {"problem": positions[index]} | whole
        return {"problem": self.question.kept.position}

    def heading(self, model: Model) -> tuple[str, str]:
        learner = learner_of(model)
        rating = _("Problem rating {rating}").format(rating=str(learner.progress.rating))
        if self.gained is not None:
            rating += f" ({figure(self.gained, '+d')})"
        match source := self.source:
            case Daily():
                return _("Daily problem"), rating
            case Rated():
                grade = _(GRADES[self.puzzle.grade]) if self.puzzle else ""
                return _("Problems"), f"{grade} · {rating}"
            case Due(player):
                due = len(due_problems(learner.practice, player, model.world.today()))
                return _("Your errors"), _("Due: {count}").format(count=due)
            case Listed(title, positions, index):
                count = len(positions)
                untitled = _("Second try") if source.again else _("Problems")
                return title or untitled, wording.place(index, count) if count > 1 else ""
            case _:
                assert_never(source)

    def next_question(self, model: Model) -> Model:
        source, answer = self.source, self.question.answer
        if isinstance(source, Listed):
            right = source.right + bool(answer and answer.right)
            source = replace(source, index=source.index + 1, right=right)
        return pose(model, Rated("", "") if isinstance(source, Daily) else source, {})

    def is_last(self, model: Model) -> bool:
        match self.source:
            case Due(player):
                return not due_problems(learner_of(model).practice, player, model.world.today())
            case Listed(_title, positions, index):
                return index + 1 == len(positions)
        return False

    def book(self, model: Model, answer: Answer) -> Model:
        before, today = learner_of(model), model.world.today()
        if attempt := self._attempt(before.progress, today, answer.right):
            progress = before.progress.with_attempt(attempt)
            is_rated = attempt in progress.rated
            gained = progress.rating - before.progress.rating if is_rated else None
            model = keep_progress(model, progress).with_mode(replace(self, gained=gained))
        practice = before.practice
        if self.problem:
            practice = answered(practice, self.problem, answer.right, today)
        elif answer.judgement and not answer.right:
            practice = with_miss(practice, self.focus(), answer.judgement, today)
        return keep_problems(model, practice)

    def _attempt(self, progress: Progress, today: int, right: bool) -> Attempt | None:
        source, puzzle = self.source, self.puzzle
        day, daily = (source.day, True) if isinstance(source, Daily) else (today, False)
        if puzzle is None or (daily and progress.on_day(day)):
            return None
        is_given_away = isinstance(source, Rated) and source.theme in CUBE_ERRORS
        difficulty = UNRATED if is_given_away else puzzle.difficulty
        return Attempt(day, len(progress.attempts), puzzle.key, difficulty, right, daily)

    def status(self) -> str:
        is_missed = self.question.answer and not self.question.answer.right
        return super().status() + (" " + _("It comes back tomorrow.") if is_missed else "")


def listed(form: Form) -> Listed:
    """The problem that an address names, in its set if it has one. Raises a BackgammonError."""
    position, positions = form["problem"], tuple(form.get("set", "").split())
    if position not in positions:
        return Listed("", (position,), again="again" in form)
    index, right = positions.index(position), parse_number("right", form.get("right", "0"))
    return Listed(form.get("title", ""), positions, index, min(right, index))


def pose(model: Model, source: Source, form: Form) -> Model:
    """The answered problem that the address names, or the source's next one, or the way back."""
    notices.need_engine(model)
    learner, today = learner_of(model), model.world.today()
    named = form.get("id") if "answer" in form else None
    match source:
        case Daily(day):
            daily = problem_bank.daily(learner.bank, learner.progress, day)
            return _pose_puzzle(model, source, daily, form)
        case Rated(theme, grade):
            puzzle = next((each for each in learner.bank if named and each.key == named), None)
            puzzle = puzzle or problem_bank.next_puzzle(
                learner.bank, learner.progress, theme, grade
            )
            if puzzle is None:
                raise IllegalActionError("no-problem", _("There are no problems on this theme."))
            return _pose_puzzle(model, source, puzzle, form)
        case Due(player):
            found = [each for each in learner.practice.problems if each.id == named]
            if due := found or due_problems(learner.practice, player, today):
                question = Question.of(KeptPosition(due[0].position), player)
                return begin(
                    model, Solving(question, source, None, due[0].id), form if found else {}
                )
            return model.send(routes.Follow({"learn": "on"}))
        case Listed():
            return _pose_listed(model, source, form)
        case _:
            assert_never(source)


def _pose_puzzle(model: Model, source: Source, puzzle: Puzzle, form: Form) -> Model:
    question = replace(Question.of(KeptPosition(puzzle.position)), theme=puzzle.theme)
    # Yesterday's answer is not one to today's problem.
    is_same = form.get("id") == puzzle.key
    return begin(model, Solving(question, source, puzzle), form if is_same else {})


def _pose_listed(model: Model, source: Listed, form: Form) -> Model:
    positions = source.positions
    if source.index >= len(positions):
        model = model.send(Back()) if positions else model
        score = wording.score(source.right, len(positions))
        return model.send(Notify(score)) if len(positions) != 1 else model
    kept = KeptPosition(positions[source.index])
    if has_decision(kept.game):
        return begin(model, Solving(Question.of(kept), source), form)
    if len(positions) == 1:
        raise IllegalActionError("no-decision", _("There is nothing to decide here."))
    rest = tuple(each for each in positions if each != kept.position)
    return _pose_listed(model, replace(source, positions=rest), {})
