"""What is known of the learner, from the store. See docs/learning.md."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from bgcore.learning import progress as progresses
from bgcore.learning.practice import Practice, Problem, Result, united, with_review
from bgcore.learning.problem_bank import Puzzle
from bgcore.learning.progress import Progress
from bgcore.storage.kinds.learning import COURSE, PRACTICE, RESULTS
from bgcore.ui.app.caching import cached_by_identity
from bgcore.ui.app.match.session import Session
from bgcore.ui.app.model import Model
from bgcore.ui.shared.reviews import in_order, review_of

READS = COURSE, PRACTICE, RESULTS
MOST_WAITING = 500
"""Review all adds no more problems while so many are due. A season's errors would be thousands."""


class Bank(NamedTuple):
    puzzles: tuple[Puzzle, ...] = ()


class Learner(NamedTuple):
    progress: Progress
    practice: Practice
    bank: tuple[Puzzle, ...]


def learner_of(model: Model) -> Learner:
    practice = _practice(model.stored(PRACTICE), model.stored(RESULTS))
    return Learner(_progress(model.stored(COURSE)), practice, model.state_of(Bank).puzzles)


@cached_by_identity
def _progress(steps: Mapping[str, Progress]) -> Progress:
    return progresses.merged(steps.values())


@cached_by_identity
def _practice(
    problems: Mapping[str, Problem], results: Mapping[str, tuple[Result, ...]]
) -> Practice:
    played = (replace(each, match_id=key) for key, both in results.items() for each in both)
    return united(problems.values(), played)


def keep_progress(model: Model, progress: Progress) -> Model:
    stored = model.stored(COURSE)
    steps = progresses.steps(progress).items()
    return model.store(COURSE, {key: step for key, step in steps if key not in stored})


def keep_problems(model: Model, practice: Practice) -> Model:
    stored, now, today = model.stored(PRACTICE), model.world.time(), model.world.today()

    def stamped(problem: Problem) -> Problem:
        if old := stored.get(problem.id):
            return replace(problem, asked=max(now, old.asked + 1))
        # One that has never been set gives way to a copy that has been answered elsewhere.
        return replace(problem, asked=now) if problem.due > today else problem

    changed = (each for each in practice.problems if each is not stored.get(each.id))
    return model.store(PRACTICE, {each.id: stamped(each) for each in changed})


def keep_review(model: Model, session: Session, in_bulk: bool) -> Model:
    if not session.id:
        # A match from a link leaves nothing behind until it is kept.
        return model
    before, today = learner_of(model).practice, model.world.today()
    findings = in_order(review_of(model, session).findings)
    practice = with_review(before, session.id, session.match, findings, session.own, today)
    if not (in_bulk and sum(each.due <= today for each in before.problems) >= MOST_WAITING):
        model = keep_problems(model, practice)
    own = {session.match.players[player] for player in session.own}
    results = tuple(
        replace(each, match_id="", reviewed=model.world.time())
        for each in practice.results
        if each.match_id == session.id and each.player in own
    )
    return model.store(RESULTS, {session.id: results}) if results else model
