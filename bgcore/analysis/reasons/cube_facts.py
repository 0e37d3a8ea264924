"""The facts of race, position and threats that speak for or against the doubler."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from bgcore.analysis import board_facts
from bgcore.analysis.reasons.reason import Reason, reason
from bgcore.rules import BAR, OFF, Position
from bgcore.rules.position import HOME, pips, rearmost

MANY_GAMMONS = 0.22
"""With so many, a double rests on the gammons more than on the race."""
_LEVEL_RACE = 2
_CLEAR_RACE = 8
_LOST_RACE = 25
_FEW_ROLLS = 4
_MANY_SHOTS = 11
_HIGH_ANCHOR = 22
_PIPS_A_CHECKER = 4.5
"""Below this, a bear-off goes by the checkers left more than by the pips."""


class Factor(NamedTuple):
    weight: float
    """A rough order only."""
    lead_in: str
    """The code of the words that say that this decides."""
    fact: Reason


def factors(position: Position, gammons: float, for_doubler: bool) -> list[Factor]:
    """What speaks for one side, the weightiest first. `gammons` are the doubler's."""
    if not position.contact:
        found = _in_a_race(position, for_doubler)
    else:
        found = _strengths(position, gammons) if for_doubler else _doubts(position)
    return sorted(found, key=lambda factor: -factor.weight)


def _race(position: Position) -> Reason:
    mine, theirs = pips(position.mover), pips(position.opponent)
    if abs(mine - theirs) < _LEVEL_RACE:
        return reason("race-level", mine=mine, theirs=theirs)
    code = "race-ahead" if mine < theirs else "race-behind"
    if mine < theirs and not position.contact and mine >= 40:
        return reason("race-share", mine=mine, theirs=theirs, share=(theirs - mine) / mine)
    return reason(code, mine=mine, theirs=theirs, pips=abs(theirs - mine))


def _checkers_left(position: Position) -> Reason:
    total = position.variant.checkers
    mine, theirs = total - position.mover[OFF], total - position.opponent[OFF]
    return reason("rolls-left", mine=mine, theirs=theirs)


def _narrow(position: Position) -> Reason:
    mine, theirs = pips(position.mover), pips(position.opponent)
    return reason("race-narrow", mine=mine, theirs=theirs, pips=theirs - mine)


def _in_a_race(position: Position, for_doubler: bool) -> Iterator[Factor]:
    sides, leads = (position.mover, position.opponent), board_facts.lead(position) >= _LEVEL_RACE
    by_rolls = all(pips(side) <= _PIPS_A_CHECKER * sum(side[1:]) for side in sides)
    ours, others = (math.ceil(sum(side[1:]) / 2) for side in sides)
    by_rolls = by_rolls and (ours <= others if for_doubler else ours >= others)
    if by_rolls:
        yield Factor(
            0.9 if leads and ours > _FEW_ROLLS else 2, "by-rolls", _checkers_left(position)
        )
    if leads or not (by_rolls and for_doubler):
        narrow = leads and not for_doubler
        yield Factor(1, "by-race", _narrow(position) if narrow else _race(position))


def _strengths(position: Position, gammons: float) -> Iterator[Factor]:
    mine, theirs = position.mover, position.opponent
    board, other = board_facts.home_points(mine), board_facts.home_points(theirs)
    back, lead = board_facts.back_checkers(theirs), board_facts.lead(position)
    escaped = back and not board_facts.back_checkers(mine) and rearmost(mine) > HOME
    if lead >= _CLEAR_RACE:
        share = lead / pips(mine)
        yield Factor(
            min(1 + 6 * share, 2.6) + bool(escaped) - 2 * gammons, "by-race", _race(position)
        )
    if back > 3 and gammons >= MANY_GAMMONS:
        yield Factor(0.6 * back, "by-gammons", reason("taker-back", count=back))
    if escaped:
        yield Factor(1.5, "by-position", reason("doubler-escaped"))
    yield from _threats(position, gammons)
    row = board_facts.prime_points(position)
    if len(row) >= 4 and back and not (theirs[BAR] and row[-1] <= HOME):
        fact = reason("doubler-prime", row=len(row), doublers=row)
        yield Factor(len(row) - 1.6, "by-position", fact)
    elif back and not theirs[BAR] and (wall := _blockade(position)) > 3:
        yield Factor(0.35 * wall, "by-position", reason("doubler-blockade", count=wall))
    if board > max(other, 1) and not theirs[BAR] and rearmost(mine) > HOME:
        fact = reason("doubler-board", mine=board, theirs=other)
        yield Factor(0.9 + 0.3 * (board - other), "by-position", fact)
    if sum(theirs[1:3]) >= 5 and other < 5:
        yield Factor(1.6, "by-position", reason("taker-buried", count=sum(theirs[1:3])))
    if mine[OFF] > theirs[OFF]:
        yield Factor(0.3 * (mine[OFF] - theirs[OFF]), "by-rolls", _checkers_left(position))


def _threats(position: Position, gammons: float) -> Iterator[Factor]:
    theirs, board = position.opponent, board_facts.home_points(position.mover)
    back, blots = board_facts.back_checkers(theirs), board_facts.blots(position.flipped())
    exposed = back > 1 and not board_facts.anchors(theirs) and board_facts.can_block(position)
    if theirs[BAR]:
        fact = reason("taker-on-bar", count=theirs[BAR], board=board)
        yield Factor(0.5 * board + 5 * gammons + 0.5 * exposed, "by-attack", fact)
    if exposed:
        fact = reason("taker-open", zone=board_facts.in_zone(position.mover))
        yield Factor(0.3 + 6 * gammons, "by-attack", fact)
    # A lone checker deep in the doubler's home is seldom worth hitting.
    targets = [at for at in blots if at < BAR - 2 or (board >= 4 and at < BAR - 1)]
    shots = board_facts.shots(position.flipped(), targets)
    if shots >= _MANY_SHOTS:
        outside = board_facts.shots(position.flipped(), [at for at in targets if at < BAR - HOME])
        fact = reason("threat-hits", shots=shots, doublers=tuple(BAR - at for at in targets))
        # A blot in a strong board is about to be attacked, whatever the gammons.
        attack = 0.45 * board if board >= 3 and max(targets) >= BAR - HOME else 0
        yield Factor(0.4 + max(outside / 16, attack) + 4 * gammons, "by-threats", fact)


def _blockade(position: Position) -> int:
    """The points held from the 3-point to the 9-point, in the way of the last back checker."""
    return sum(
        position.mover[at] > 1 for at in board_facts.in_play(position) if 3 <= at <= HOME + 3
    )


def _doubts(position: Position) -> Iterator[Factor]:
    mine, theirs, lead = position.mover, position.opponent, board_facts.lead(position)
    board, back = board_facts.home_points(theirs), board_facts.back_checkers(mine)
    if lead < -_LOST_RACE:
        # A double from so far behind is not about the race.
        yield Factor(1, "by-race", _race(position))
    elif lead < _LEVEL_RACE:
        level = theirs[BAR] or (back and lead > -_CLEAR_RACE)
        yield Factor((1.5 if level else 2) - max(lead, -20) / 30, "by-race", _race(position))
    elif lead < 0.1 * pips(mine):
        yield Factor(1.3 if back else 2.3, "by-race", _narrow(position))
    if mine[BAR]:
        fact = reason("doubler-on-bar", count=mine[BAR], board=board)
        yield Factor(0.7 * board + 0.5 * mine[BAR], "by-work", fact)
    anchors = board_facts.anchors(theirs) & set(board_facts.in_play(position.flipped()))
    if anchors:
        fact = reason("taker-anchor", anchor=min(anchors), doublers=(BAR - min(anchors),))
        weight = (
            2.6 if min(anchors) < _HIGH_ANCHOR else 1.9 if min(anchors) == _HIGH_ANCHOR else 1.2
        )
        yield Factor(weight + (not back and min(anchors) < BAR - 1), "by-defence", fact)
    if mine[OFF] < theirs[OFF]:
        yield Factor(0.4 * (theirs[OFF] - mine[OFF]), "by-rolls", _checkers_left(position))
        if not back:
            return
    if back and (row := board_facts.prime(position.flipped())) >= 4:
        yield Factor(row - 1.2, "by-work", reason("taker-prime", row=row))
    elif back and (wall := _blockade(position.flipped())) > 3:
        yield Factor(0.58 * wall, "by-work", reason("taker-blockade", count=wall))
    elif back:
        yield Factor(
            1.1 + 0.4 * sum(mine[board_facts.FAR_HOME :]),
            "by-work",
            reason("doubler-back", count=back),
        )
    elif anchors and (left := sum(at > HOME for at in board_facts.points(mine))):
        yield Factor(1.8, "by-work", reason("doubler-to-clear", count=left))
    if board >= max(3, board_facts.home_points(mine) - 1) and not mine[BAR] + theirs[OFF]:
        yield Factor(0.4 * board, "by-defence", reason("taker-board", board=board))
