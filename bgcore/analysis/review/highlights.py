"""What is worth a second look when a game or a match is over. See docs/analysis.md."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple

from bgcore.analysis.judging.judgement import ERROR, Judgement
from bgcore.analysis.review.finding import Finding
from bgcore.engine.stakes import unit
from bgcore.rules import Game, Match

_LEAST_SWING = 0.02


class Swing(NamedTuple):
    finding: Finding
    before: float
    after: float
    """The winner's chances: of the match, or for money of that game."""


class Highlights(NamedTuple):
    turning_point: Swing | None
    best_play: Finding | None
    worst_error: Finding | None


def highlights(
    findings: Sequence[Finding], match: Match, winner: int, players: Collection[int]
) -> Highlights:
    """Takes findings in match order. Only the choices of `players` can be best or worst."""
    own = [
        (each, each.judgement)
        for each in findings
        if each.judgement and each.judgement.player in players
    ]
    least = ERROR * unit(match.settings.variant)
    found = [(margin(judged), each) for each, judged in own if margin(judged) >= least]
    errors = [(judged.loss, each) for each, judged in own if judged.grade]
    return Highlights(_turning_point(findings, match, winner), _most(found), _most(errors))


def margin(judged: Judgement) -> float:
    """By how much a right play beat the next one.

    It is 0 for the cube, where the widest margins belong to the easiest decisions.
    """
    options = judged.advice.options
    if judged.made or judged.advice.cube or len(options) < 2:
        return 0
    best, second = options[:2]
    # Nobody needs praise for the only play that hits.
    if best.notation.count("*") > second.notation.count("*"):
        return 0
    return best.equity - second.equity


def _most(scored: Sequence[tuple[float, Finding]]) -> Finding | None:
    return max(scored, key=lambda each: each[0])[1] if scored else None


def _turning_point(findings: Sequence[Finding], match: Match, winner: int) -> Swing | None:
    """The roll or the choice that did most for the winner."""
    swings = []
    opening = Game.start(match.settings).position
    for game, own in groupby(findings, lambda each: each.game):
        # Only a money game from the opening position starts level.
        start = match.games[game].start
        is_level = not (match.settings.length or start.dice) and start.position == opening
        before = 0.5 if is_level else None
        for each in own:
            if each.chance is None:
                continue
            after = 1 - each.chance if winner else each.chance
            # A resignation or a best choice only admits what has happened.
            happened = (each.judgement and each.judgement.loss) or each.luck is not None
            if happened and before is not None and after - before >= _LEAST_SWING:
                swings.append(Swing(each, before, after))
            before = after
    return max(swings, key=lambda swing: swing.after - swing.before, default=None)
