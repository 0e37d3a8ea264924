"""A player's errors come back as problems, at growing intervals. See docs/learning.md."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from hashlib import sha256

from bgcore.analysis.judging.judgement import Judgement
from bgcore.analysis.review.finding import Finding
from bgcore.analysis.review.match_review import totals
from bgcore.analysis.themes import THEMES
from bgcore.engine.stakes import unit
from bgcore.formats import format_position
from bgcore.formats.documents import Document, checked, clean, member
from bgcore.formats.positions.text import parse_position
from bgcore.formats.stored_values import natural, number, one_of
from bgcore.rules import Game, Match
from bgcore.rules.variant import variant_named

WAITS = (1, 3, 7, 16, 35, 80, 180)
"""The days until a problem returns, by its streak of right answers."""
ANYONE = ""
"""The player of a problem that was missed in practice, not in a match."""


@dataclass(frozen=True, slots=True)
class Problem:
    id: str
    player: str
    position: str
    theme: str
    loss: float
    made: str
    """The label of what was done in the match."""
    due: int
    """Days are counted from any fixed day, as by `date.toordinal`."""
    streak: int = 0
    asked: int = 0
    """When its schedule was last changed, in milliseconds."""


@dataclass(frozen=True, slots=True)
class Result:
    match_id: str
    player: str
    day: int
    pr: float
    decisions: int
    themes: dict[str, float]
    """Losses on the scale of standard backgammon, so that those of all rule sets add up."""
    reviewed: int = 0
    """In milliseconds."""


@dataclass(frozen=True, slots=True)
class Practice:
    problems: tuple[Problem, ...] = ()
    results: tuple[Result, ...] = ()


def with_review(
    practice: Practice,
    match_id: str,
    match: Match,
    findings: Sequence[Finding],
    players: Iterable[int],
    today: int,
) -> Practice:
    """With these players' errors and results. A match reviewed again keeps its day and schedule."""
    problems = {each.id: each for each in practice.problems}
    results = {(each.match_id, each.player): each for each in practice.results}
    scale = unit(match.settings.variant)
    for player in players:
        name, total = match.players[player], totals(findings, match, player)
        if total.pr is None:
            continue
        earlier = results.get((match_id, name))
        for problem in _problems(match, findings, player, today):
            # An old error made again in another match starts over.
            if not earlier or problem.id not in problems:
                problems[problem.id] = problem
        themes = {theme: round(loss / scale, 4) for theme, loss in total.themes.items()}
        day = earlier.day if earlier else today
        results[match_id, name] = Result(
            match_id, name, day, round(total.pr, 2), total.decisions, themes
        )
    return Practice(tuple(problems.values()), tuple(results.values()))


def with_miss(practice: Practice, game: Game, judged: Judgement, today: int) -> Practice:
    """With a problem that was answered wrongly. A known one has its schedule reset."""
    missed = _problem(game, judged, ANYONE, today)
    twins = [each.id for each in practice.problems if each.position == missed.position]
    if not twins:
        practice = replace(practice, problems=(*practice.problems, missed))
    return answered(practice, twins[0] if twins else missed.id, False, today)


def due_problems(practice: Practice, name: str, today: int) -> list[Problem]:
    """The costliest first."""
    due = (each for each in practice.problems if each.player == name and each.due <= today)
    return sorted(due, key=_cost, reverse=True)


def answered(practice: Practice, problem_id: str, correct: bool, today: int) -> Practice:
    def rescheduled(problem: Problem) -> Problem:
        streak = problem.streak + 1 if correct else 0
        return replace(problem, streak=streak, due=today + _wait(streak))

    problems = (rescheduled(each) if each.id == problem_id else each for each in practice.problems)
    return replace(practice, problems=tuple(problems))


def history(practice: Practice, name: str) -> list[Result]:
    """The oldest first."""
    own = (each for each in practice.results if each.player == name)
    return sorted(own, key=lambda result: result.day)


def costliest_themes(practice: Practice, name: str) -> list[tuple[str, float]]:
    losses: dict[str, float] = defaultdict(float)
    for result in history(practice, name):
        for theme, loss in result.themes.items():
            losses[theme] += loss
    return sorted(losses.items(), key=lambda theme: -theme[1])


def united(problems: Iterable[Problem], results: Iterable[Result]) -> Practice:
    """A problem that was missed in practice gives way to the same one from a player's match."""
    every = list(problems)
    owned = {each.position for each in every if each.player != ANYONE}
    kept = (each for each in every if each.player != ANYONE or each.position not in owned)
    return Practice(tuple(kept), tuple(sorted(results, key=lambda each: each.reviewed)))


def problem_document(problem: Problem) -> Document:
    return asdict(problem)


def result_document(result: Result) -> Document:
    """It is stored under its match's id, which may change."""
    return {name: value for name, value in asdict(result).items() if name != "match_id"}


def _wait(streak: int) -> int:
    return WAITS[min(streak, len(WAITS) - 1)]


def _cost(problem: Problem) -> float:
    return problem.loss / unit(variant_named(problem.position.partition(":")[0]))


def _problems(
    match: Match, findings: Iterable[Finding], player: int, today: int
) -> Iterator[Problem]:
    name = match.players[player]
    for finding in findings:
        judged = finding.judgement
        if judged and judged.grade and judged.player == player:
            game = match.games[finding.game].entries[finding.index].before
            yield _problem(game, judged, name, today)


def _problem(game: Game, judged: Judgement, name: str, today: int) -> Problem:
    position, made = format_position(game), judged.advice.options[judged.made].label
    key = sha256(f"{position} {name}".encode(errors="replace")).hexdigest()[:16]
    return Problem(key, name, position, judged.theme, round(judged.loss, 4), made, today)


def read_problem(value: object) -> Problem:
    """Raises a BackgammonError."""
    stored = checked(value, dict, "problem")
    key, player, position, made = (
        clean(stored.get(name), name) for name in ("id", "player", "position", "made")
    )
    return Problem(
        key,
        player,
        format_position(parse_position(position)),
        one_of(stored.get("theme"), THEMES, "theme"),
        number(stored.get("loss"), "loss", 0),
        made,
        natural(stored.get("due"), "due"),
        natural(stored.get("streak"), "streak"),
        member(stored, "asked", int, 0),
    )


def read_result(value: object) -> Result:
    """Without its match's id. Raises a BackgammonError."""
    stored = checked(value, dict, "result")
    return Result(
        "",
        clean(stored.get("player"), "player"),
        natural(stored.get("day"), "day"),
        number(stored.get("pr"), "pr", 0),
        natural(stored.get("decisions"), "decisions"),
        {
            one_of(theme, THEMES, "theme"): number(loss, "loss", 0)
            for theme, loss in member(stored, "themes", dict).items()
        },
        member(stored, "reviewed", int, 0),
    )
