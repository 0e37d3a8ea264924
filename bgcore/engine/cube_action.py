"""Doubles, takes and beavers."""

from dataclasses import replace
from typing import NamedTuple

from bgcore.engine.calls import Chances, Depth, Thinking, judge, pack_position
from bgcore.engine.levels import Level, misjudgement
from bgcore.engine.stakes import stakes_for
from bgcore.rules import OFF, Game, Phase
from bgcore.rules.cube import against_offering
from bgcore.rules.position import CHECKERS

PASSED = 1.0
_TIE = 1e-4
_LAST_CHECKERS = 4
_LAST_ROLLS = Depth(2, shortlist=8, margin=20)
_WIDER = 4
"""A cube decision has one position to search and not several, so it can afford wider margins."""


class CubeAction(NamedTuple):
    """All for the side on turn, with the cube before the double as the unit."""

    chances: Chances
    no_double: float
    taken: float
    """If the other side takes, or beavers where that is allowed and better."""
    double: bool
    take: bool
    beaver: bool
    plies: int

    @property
    def too_good(self) -> bool:
        return not self.double and not self.take and self.no_double > PASSED


def judge_cube(game: Game, level: Level) -> Thinking[CubeAction]:
    """Whether the side on turn should double, and what the other side should answer."""
    position = game.position
    nearly_off = min(position.mover[OFF], position.opponent[OFF]) >= CHECKERS - _LAST_CHECKERS
    # No formula for the cube holds in the last few rolls, but there a search is quick and exact.
    depth = _LAST_ROLLS if nearly_off and not position.contact else Depth(0)
    action = yield from cube_at_depth(game, depth, misjudgement(level, pack_position(position)))
    for deeper, _keep, within in level.stages:
        doubled = min(action.taken, PASSED)
        closest = min(abs(doubled - action.no_double), abs(action.taken - PASSED))
        if closest > _WIDER * within:
            break
        if deeper.plies > action.plies:
            action = yield from cube_at_depth(game, deeper)
    return action


def cube_at_depth(game: Game, depth: Depth, optimism: float = 0) -> Thinking[CubeAction]:
    (verdict,) = yield from judge([game.position], stakes_for(game, game.turn), depth)
    no_double, taken = verdict.no_double, verdict.taken
    beaver = game.settings.beavers and game.phase is not Phase.BEAVERED and taken < 0
    if beaver:
        taken = max(2 * taken, -2 * PASSED)
    felt = taken + optimism * game.position.contact
    # With the match at stake anyway a double costs nothing, and neither does cashing a sure win.
    free = 0 < game.settings.length <= game.score[1 - game.turn] + game.cube.value
    double = no_double < PASSED + _TIE if free or felt > PASSED else felt > no_double
    allowed = against_offering(replace(game, phase=Phase.ROLL, resignation=None)) is None
    take = felt <= PASSED
    return CubeAction(
        verdict.chances, no_double, taken, allowed and double, take, beaver, depth.plies
    )


def takes_beaver(action: CubeAction) -> bool:
    """For an action judged while the beaver is on offer."""
    return action.taken >= -PASSED
