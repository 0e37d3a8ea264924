"""Doubles, takes and beavers."""

from dataclasses import replace
from typing import NamedTuple

from bgcore.engine.calls import Chances, Depth, Doubt, EngineTask, judge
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

    @property
    def too_good(self) -> bool:
        return not self.double and is_too_good(self.no_double, self.chances)


def judge_cube(game: Game, level: Level) -> EngineTask[CubeAction]:
    """Whether the side on turn should double, and what the other side should answer."""
    action = bare = yield from cube_at_depth(game, Depth(0))
    scale = margin_scale(bare.doubt.in_equity)
    for depth, within in () if bare.exact else level.looks:
        doubled = min(action.taken, PASSED)
        if min(abs(doubled - action.no_double), abs(action.taken - PASSED)) > within * scale:
            break
        action = yield from cube_at_depth(game, depth)
    longest = level.when_unsure
    if longest is None:
        return action
    if is_odd(game.position):
        return (yield from cube_at_depth(game, longest))
    # Where the search contradicts the net, try a short tail, and a long one if it moves again.
    earlier = bare
    for depth, surprise in (
        (longest._replace(tail=longest.tail // 4), _SURPRISE),
        (longest, _UNSETTLED),
    ):
        if abs(action.chances.win - earlier.chances.win) <= surprise:
            break
        earlier, action = action, (yield from cube_at_depth(game, depth))
    return action


def cube_at_depth(game: Game, depth: Depth) -> EngineTask[CubeAction]:
    (verdict,) = yield from judge([game.position], stakes_for(game, game.turn), depth)
    no_double, taken = verdict.no_double, verdict.taken
    beaver = not against_beavering(game) and game.phase is not Phase.BEAVERED and taken < 0
    if beaver:
        taken = max(2 * taken, -2 * PASSED)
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
        beaver,
        depth.plies,
        verdict.exact,
        verdict.doubt,
    )


def is_free(game: Game) -> bool:
    """Whether losing this game loses the doubler the match, doubled or not."""
    return 0 < game.settings.length <= game.score[1 - game.turn] + game.cube.value


def can_offer(game: Game) -> bool:
    """Whether the side on turn may double, or could before it rolled or doubled."""
    return against_offering(replace(game, phase=Phase.ROLL, resignation=None)) is None


def takes_beaver(action: CubeAction) -> bool:
    """For an action judged while the beaver is on offer."""
    return action.taken >= -PASSED
