"""Progress in the course, problems to practise, and how each reviewed match was played."""

from dataclasses import astuple

from bgcore.formats.documents import member
from bgcore.learning import practice, progress
from bgcore.learning.practice import Problem, Result
from bgcore.learning.progress import Progress
from bgcore.storage.kind import Kind

COURSE = Kind[Progress](
    "course",
    1,
    read=progress.read_step,
    write=progress.step_document,
    # Two devices can have given two answers under one id. The first try is what counts.
    merge=lambda first, second: min(first, second, key=lambda each: each.attempts),
)
"""One finished lesson, or one answer to a problem of the bank."""

PRACTICE = Kind[Problem](
    "practice",
    2,
    read=lambda stored: practice.read_problem(stored.get("problem")),
    write=lambda problem: {"problem": practice.problem_document(problem)},
    merge=lambda *both: max(both, key=lambda each: (each.asked, -each.streak, astuple(each))),
    migrations=("documents_1.problem",),
)
"""One problem. The copy that was answered last stands."""


def _merge_results(first: tuple[Result, ...], second: tuple[Result, ...]) -> tuple[Result, ...]:
    """For each player, the result of the later review."""
    ranked = sorted((*first, *second), key=lambda each: (each.decisions, each.reviewed, repr(each)))
    return tuple(dict(sorted({each.player: each for each in ranked}.items())).values())


RESULTS = Kind[tuple[Result, ...]](
    "results",
    1,
    read=lambda stored: tuple(map(practice.read_result, member(stored, "players", list))),
    write=lambda results: {"players": list(map(practice.result_document, results))},
    merge=_merge_results,
)
"""Under a match's id."""
