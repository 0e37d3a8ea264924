"""Doubles, takes and beavers."""

from dataclasses import replace
from typing import NamedTuple

from bgcore.engine.calls import Chances, Depth, Doubt, EngineTask, Stakes, Verdict, judge
from bgcore.engine.close_cubes import rolled_out
from bgcore.engine.levels import Level, margin_scale
from bgcore.engine.odd_positions import is_odd
from bgcore.engine.stakes import stakes_for
from bgcore.engine.verdict import PASSED, is_too_good
from bgcore.rules import Game, Phase
from bgcore.rules.cube import against_beavering, against_offering

_NOISE = 0.02
"""A double that risks nothing is put off only for a gain that is more than noise."""
_SURPRISE = 0.035
"""In ordinary play, a search seldom moves the winning chances so far."""
_UNSETTLED = 0.015
_OFF = (0.3, 0.25)
"""How far off an equity can be in such a position, after the short tail and the long one."""


class CubeAction(NamedTuple):
    """Equities are for the side on turn, with the cube before the double as the unit."""

    chances: Chances
    no_double: float
    taken: float
    """If the other side takes, or beavers where that is allowed and better."""
    double: bool
    take: bool
    beaver: bool
    plies: int
    exact: bool = False
    doubt: Doubt = Doubt()
    in_question: bool = False
    """A level with `trials` would have rolled it out."""

    @property
    def too_good(self) -> bool:
        return not self.double and is_too_good(self.no_double, self.chances)


def judge_cube(game: Game, level: Level) -> EngineTask[CubeAction]:
    """Whether the side on turn should double, and what the other side should answer."""
    stakes, plies = stakes_for(game, game.turn), 0
    verdict = bare = yield from _searched(game, stakes, Depth(0))
    scale = margin_scale(bare.doubt.in_equity)
    for depth, within in () if bare.exact else level.looks:
        if _lead(game, verdict) > within * scale:
            break
        verdict, plies = (yield from _searched(game, stakes, depth)), depth.plies
    odd, longest = is_odd(game.position), level.when_unsure
    if longest is None or not (odd or _moved(bare, verdict) > _SURPRISE):
        return _action(game, verdict, plies)
    in_question = False
    # A short tail, and then a long one if the position is odd or the chances move again.
    for depth, within in zip(
        (longest._replace(tail=longest.tail // 4), longest), _OFF, strict=True
    ):
        earlier, verdict = verdict, (yield from _searched(game, stakes, depth))
        in_question |= bool(stakes.may_double) and _is_in_question(verdict, within)
        if level.trials and in_question:
            return _action(game, (yield from rolled_out(game, *level.trials)), longest.plies)
        if not odd and _moved(earlier, verdict) <= _UNSETTLED:
            break
    return _action(game, verdict, longest.plies)._replace(in_question=in_question)


def cube_at_depth(game: Game, depth: Depth) -> EngineTask[CubeAction]:
    verdict = yield from _searched(game, stakes_for(game, game.turn), depth)
    return _action(game, verdict, depth.plies)


def _searched(game: Game, stakes: Stakes, depth: Depth) -> EngineTask[Verdict]:
    (verdict,) = yield from judge([game.position], stakes, depth)
    return verdict


def _moved(earlier: Verdict, later: Verdict) -> float:
    return abs(later.chances.win - earlier.chances.win)


def _is_in_question(verdict: Verdict, within: float) -> bool:
    """No double and the take err together, so their difference is surer than either."""
    return abs(verdict.taken - PASSED) <= within or (
        verdict.taken < PASSED and abs(verdict.taken - verdict.no_double) <= within / 3
    )


def _lead(game: Game, verdict: Verdict) -> float:
    """How far the decision is from another verdict."""
    taken = _answered(game, verdict)
    return min(abs(min(taken, PASSED) - verdict.no_double), abs(taken - PASSED))


def _answered(game: Game, verdict: Verdict) -> float:
    return beaver_equity(verdict.taken) if beaver_pays(game, verdict.taken) else verdict.taken


def _action(game: Game, verdict: Verdict, plies: int) -> CubeAction:
    no_double, taken = verdict.no_double, _answered(game, verdict)
    # With the match at stake anyway a double costs nothing, and neither does cashing a sure win.
    free = is_free(game)
    too_good = is_too_good(no_double - _NOISE * free, verdict.chances)
    double = not too_good if free or taken > PASSED else taken > no_double
    return CubeAction(
        verdict.chances,
        no_double,
        taken,
        double and can_offer(game),
        taken <= PASSED,
        beaver_pays(game, verdict.taken),
        plies,
        verdict.exact,
        verdict.doubt,
    )


def is_free(game: Game) -> bool:
    """Whether losing this game loses the doubler the match, doubled or not."""
    return 0 < game.settings.length <= game.score[1 - game.turn] + game.cube.value


def can_offer(game: Game) -> bool:
    """Whether the side on turn may double, or could before it rolled or doubled."""
    return against_offering(replace(game, phase=Phase.ROLL, resignation=None)) is None


def may_beaver(game: Game) -> bool:
    return game.phase is not Phase.BEAVERED and against_beavering(game) is None


def beaver_equity(taken: float) -> float:
    """A beaver doubles the stakes, and leaves the cube where a take puts it. It may be passed."""
    return 2 * max(taken, -PASSED)


def beaver_pays(game: Game, taken: float) -> bool:
    """Whether it is the best answer to a double whose take is worth this to the doubler."""
    # A doubler who stands to lose more than a passed beaver costs would be glad of one.
    return taken < 0 and round(taken, 3) >= -2 * PASSED and may_beaver(game)


def takes_beaver(action: CubeAction) -> bool:
    """For an action judged while the beaver is on offer."""
    return action.taken >= -PASSED
