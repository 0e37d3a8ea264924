"""Reviews a match entry by entry, and adds up what was found. See docs/analysis.md."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from bgcore.analysis.judging.judgement import Judgement, judge_action
from bgcore.analysis.judging.luck import luck_of
from bgcore.analysis.match_chances import chance_after, match_winning_chance
from bgcore.analysis.review.finding import Finding
from bgcore.engine.calls import Chances, EngineTask
from bgcore.engine.levels import Level
from bgcore.engine.stakes import unit
from bgcore.rules import Action, Game, Match, Move, Phase, Reject, Resign, Roll, Timeout
from bgcore.rules.imported import Illegal, Phantom, Raccoon, SetUp
from bgcore.rules.match import GameLog
from bgcore.rules.referee import Entry

PR_SCALE = 500


@dataclass(frozen=True, slots=True)
class Totals:
    pr: float | None
    checker_pr: float | None
    cube_pr: float | None
    error_total: float
    luck: float
    decisions: int
    errors: int
    """Blunders are not included."""
    blunders: int
    themes: dict[str, float]
    """What the errors and blunders of each theme lost, the costliest first."""


def moments(match: Match) -> list[tuple[int, int]]:
    """The game and the index of each entry to examine, in order."""
    return [(game, index) for game, log in enumerate(match.games) for index in moments_of(log)]


def moments_of(log: GameLog) -> list[int]:
    return [index for index, entry in enumerate(log.entries) if _is_moment(entry)]


def examine(match: Match, game: int, index: int, level: Level) -> EngineTask[Finding]:
    return examine_entry(match.games[game].entries[index], game, index, level)


def examine_entry(entry: Entry, game: int, index: int, level: Level) -> EngineTask[Finding]:
    """Like `examine`, but needs only the entry, which is cheaper to send to another process."""
    before, action = entry.before, entry.action
    judgement = luck = None
    chance = _final_chance(entry.after)
    if isinstance(action, Action):
        judgement = yield from judge_action(before, action, level)
    if isinstance(action, Roll) and entry.after.phase is Phase.MOVE:
        luck, played = yield from luck_of(before, action.dice)
        thrower = entry.after if before.phase is Phase.OPENING else before
        chance = _chance(thrower, played.best, played.chances)
    elif judgement and chance is None:
        made = judgement.advice.options[judgement.made]
        chance = made.chances and _chance(before, made.equity, made.chances)
    return Finding(game, index, judgement, luck, chance, _why_skipped(entry))


def totals(findings: Iterable[Finding], match: Match, player: int) -> Totals:
    judged: list[Judgement] = []
    luck = 0.0
    for each in findings:
        if each.judgement and each.judgement.player == player:
            judged.append(each.judgement)
        if each.luck and match.games[each.game].entries[each.index].player == player:
            luck += each.luck
    themes: dict[str, float] = defaultdict(float)
    for judgement in judged:
        if judgement.grade:
            themes[judgement.theme] += judgement.loss
    scale = PR_SCALE / unit(match.settings.variant)
    return Totals(
        pr=_pr(judged, scale),
        checker_pr=_pr([each for each in judged if not each.advice.cube], scale),
        cube_pr=_pr([each for each in judged if each.advice.cube], scale),
        error_total=sum((each.loss for each in judged), 0.0),
        luck=luck,
        decisions=sum(each.counts for each in judged),
        errors=sum(each.grade == "error" for each in judged),
        blunders=sum(each.grade == "blunder" for each in judged),
        themes=dict(sorted(themes.items(), key=lambda theme: -theme[1])),
    )


def _pr(judged: list[Judgement], scale: float) -> float | None:
    decisions = sum(each.counts for each in judged)
    return scale * sum(each.loss for each in judged) / decisions if decisions else None


def _is_moment(entry: Entry) -> bool:
    if isinstance(entry.action, Move):
        return bool(entry.steps)
    is_tie = entry.after.phase is Phase.OPENING
    return not (is_tie or isinstance(entry.action, Resign | Reject | SetUp | Timeout))


def _why_skipped(entry: Entry) -> str:
    match entry.action:
        case Illegal(Move()):
            return "illegal-play"
        case Illegal():
            return "illegal-cube"
        case Phantom():
            return "phantom"
        case Raccoon():
            return "raccoon"
    return ""


def _chance(game: Game, equity: float, chances: Chances) -> float:
    """Player 0's, from the deciding side's equity and chances."""
    of_match = match_winning_chance(game, equity)
    chance = min(max(chances.win, 0), 1) if of_match is None else of_match
    return 1 - chance if game.decider else chance


def _final_chance(game: Game) -> float | None:
    if game.result is None:
        return None
    if not game.settings.length:
        return float(game.result.winner == 0)
    return chance_after(game, game.result.winner, game.result.points, 0)
