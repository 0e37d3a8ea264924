"""Sets problems from each source, and books the answers."""

from typing import assert_never

from bgcore.analysis.advice import has_decision
from bgcore.analysis.judging.judgement import Judgement
from bgcore.errors import IllegalActionError
from bgcore.language import _
from bgcore.learning import problem_bank
from bgcore.learning.practice import answered, due_problems, with_miss
from bgcore.learning.progress import Attempt
from bgcore.rules import Action
from bgcore.ui.app import inputs, routes
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.messages import Back, Notify
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Table
from bgcore.ui.app.values import replace
from bgcore.ui.board import move_input
from bgcore.ui.learn import answering
from bgcore.ui.learn.learner import keep_problems, keep_progress, learner_of
from bgcore.ui.learn.state import Daily, Due, Listed, Rated, Solving, Source
from bgcore.ui.shared import notices


def pose(model: Model, source: Source) -> Model:
    """The next problem of this source, or the way back if it has no more."""
    notices.need_engine(model)
    learner, today = learner_of(model), model.world.today()
    match source:
        case Daily():
            puzzle = problem_bank.daily(learner.bank, today)
            return _enter(model, puzzle.position, source, puzzle)
        case Rated(theme, grade):
            chosen = problem_bank.next_puzzle(learner.bank, learner.progress, theme, grade)
            if chosen is None:
                raise IllegalActionError("no-problem", _("There are no problems on this theme."))
            return _enter(model, chosen.position, source, chosen)
        case Due(player):
            if due := due_problems(learner.practice, player, today):
                return _enter(model, due[0].position, source, problem=due[0].id, solver=player)
            return model.send(routes.Follow({"learn": "on"}))
        case Listed(_title, positions, index, right):
            if index < len(positions):
                return _enter(model, positions[index], source)
            model = model.send(Back()) if positions else model
            words = _("Solved: {right} of {count}.").format(right=right, count=len(positions))
            return model.send(Notify(words)) if len(positions) != 1 else model
        case _:
            assert_never(source)


def following(model: Model, solving: Solving) -> Model:
    match source := solving.source:
        case Daily():
            return pose(model, Rated("", ""))
        case Listed(title, positions, index, right):
            return pose(model, Listed(title, positions, index + 1, right + is_solved(solving)))
    return pose(model, source)


def is_solved(solving: Solving) -> bool:
    return bool(solving.judgement and not solving.judgement.grade)


def take(model: Model, solving: Solving, given: inputs.Input) -> Model:
    given = answering.meant(given)
    if solving.judgement:
        return following(model, solving) if isinstance(given, inputs.Proceed) else model
    return model if solving.answer else answering.take(model, solving, given, _answer)


def marked(model: Model, solving: Solving, judgement: Judgement) -> Model:
    before, today = learner_of(model), model.world.today()
    right, puzzle, gained = not judgement.grade, solving.puzzle, None
    daily = isinstance(solving.source, Daily)
    if puzzle and not (daily and before.progress.on_day(today)):
        count = len(before.progress.attempts)
        attempt = Attempt(today, count, puzzle.key, puzzle.difficulty, right, daily)
        progress = before.progress.with_attempt(attempt)
        model = keep_progress(model, progress)
        gained = progress.rating - before.progress.rating
    practice = before.practice
    if solving.problem:
        practice = answered(practice, solving.problem, right, today)
    elif not right:
        practice = with_miss(practice, solving.focus(), judgement, today)
    table = answering.afresh(solving.table)
    solving = replace(solving, table=table, answer=None, judgement=judgement, gained=gained)
    model = keep_problems(model, practice).with_mode(solving)
    if right:
        return model.play_sound("end").say(_("Right."))
    return model.say(_("Not the best. It comes back tomorrow."))


def _enter(
    model: Model,
    position: str,
    source: Source,
    puzzle: problem_bank.Puzzle | None = None,
    problem: str = "",
    solver: str = "",
) -> Model:
    session = Session.posing(position, solver)
    if has_decision(session.game):
        return model.enter(Solving(Table(session), source, puzzle, problem))
    if isinstance(source, Listed) and len(source.positions) > 1:
        rest = tuple(each for each in source.positions if each != position)
        return pose(model, Listed(source.title, rest, source.index, source.right))
    raise IllegalActionError("no-decision", _("There is nothing to decide here."))


def _answer(model: Model, solving: Solving, action: Action | None) -> Model:
    table = move_input.with_play(solving.table, action)
    return model.with_mode(replace(solving, table=table, answer=(action,))).say("")
