"""Anchors, and when to run, split, step up or stay."""

from collections.abc import Iterator

from bgcore.analysis import board_facts
from bgcore.analysis.board_facts import BACK, FAR_HOME, home_points
from bgcore.analysis.reasons.ideas.comparison import (
    CLEAR_DEFICIT,
    CLEAR_LEAD,
    DIRECT_SHOT,
    STRONG_BOARD,
    Claim,
    Comparison,
)
from bgcore.analysis.reasons.reason import Reason, reason
from bgcore.rules import BAR, OFF
from bgcore.rules.position import HOME, Side, rearmost

_ANCHOR_WORTH = {18: 0.11, 19: 0.1, 20: 0.14, 21: 0.12, 22: 0.09, 23: 0.07, 24: 0.045}
_ADVANCED = 22
_WANTED = (20, 21)
"""The opponent's 5-point and 4-point."""


def claims(plays: Comparison) -> Iterator[Claim]:
    yield from _against_dead_board(plays)
    if plays.has_few_back:
        for find in (_anchor, _running, _staying, _stepping_up, _under_the_gun, _straggler):
            yield from find(plays)
        yield from _spread(plays)
        yield from _moving_up(plays)


def _anchor(plays: Comparison) -> Iterator[Claim]:
    start, held, others = map(board_facts.anchors, plays.sides)
    point = max(held - others, key=_ANCHOR_WORTH.__getitem__, default=None)
    if point is None or point not in board_facts.in_play(plays.best):
        return
    lost = max((_ANCHOR_WORTH[each] for each in others - held), default=0)
    weight = _ANCHOR_WORTH[point] - 0.6 * min(lost, _ANCHOR_WORTH[point])
    fact = reason("keeps-anchor" if point in start else "makes-anchor", point=point)
    is_the_best = point < _ADVANCED and all(point < each for each in held & others)
    back_game = plays.lead < -40 and min(held & others, default=0) >= FAR_HOME
    if others - held and not held & others and len(held) == len(others):
        yield from _choice_of_anchors(plays, point, min(others))
    elif point < min(others, default=0) < _ADVANCED and point not in start:
        yield Claim("anchor", weight, reason("idea-higher-anchor"), fact)
    elif (
        len(held) > len(others) > 0
        and min(others) <= max(point, _ADVANCED - 1)
        and not held & others
    ):
        second = max(held)
        idea = reason("idea-two-anchors" if plays.lead < -40 else "idea-second-anchor")
        yield Claim(
            "anchor", 0.07, idea, reason("anchors", point=min(held), other=second, at=(second,))
        )
    elif held & others and not (is_the_best and min(held & others) > _ADVANCED):
        idea = reason("idea-two-anchors" if back_game else "idea-second-anchor")
        yield Claim("anchor", weight if back_game else weight * 0.6, idea, fact)
    elif point in start and plays.waits_for_shot:
        if plays.lead > 0:
            yield Claim("pay-now", weight + 0.03, reason("idea-pay-later"), fact)
        else:
            yield Claim("holding", weight + 0.03, _hold(plays), fact)
    elif point in start and plays.lead < -1 and not (others or plays.other_risk.blots):
        # The two leave together and in safety, so it is the contact that is lost.
        yield Claim("holding", weight, _hold(plays), fact)
    elif others and min(others) <= max(point, _ADVANCED - 1):
        return
    elif point < _ADVANCED:
        idea = reason("idea-keep-anchor" if point in start else "idea-advanced-anchor")
        yield Claim("anchor", weight, idea, fact)
    elif others:
        yield Claim("anchor", weight, reason("idea-higher-anchor"), fact)
    elif point == BAR - 1 and plays.kind == "opening":
        # At the start these two are no anchor to speak of: they have merely not split.
        if point in start and not others and board_facts.back_checkers(plays.made.mover) > 1:
            fact = reason("stays", point=point)
            yield Claim("back-checkers", 0.018, reason("idea-no-split"), fact)
    elif point >= BAR - 1 and point not in start:
        yield Claim("anchor", weight / 2, reason("idea-anchor"), fact)
    else:
        yield Claim("anchor", weight, reason("idea-anchor"), fact)


def _choice_of_anchors(plays: Comparison, point: int, other: int) -> Iterator[Claim]:
    """Both plays have an anchor, so having one is no reason."""
    start, fact = plays.start.mover, reason("anchor-instead", point=point, other=other)
    if point < _ADVANCED <= other:
        idea = "idea-higher-anchor" if start[point] > 1 else "idea-advanced-anchor"
        fact = fact if start[point] > 1 else reason("makes-anchor", point=point)
        yield Claim("anchor", _ANCHOR_WORTH[point] - 0.6 * _ANCHOR_WORTH[other], reason(idea), fact)
    elif point < other:
        both = min(start[point], start[other]) > 1
        yield Claim("anchor", 0.08 if both else 0.05, reason("idea-higher-anchor"), fact)
    elif plays.lead < 0:
        yield Claim("holding", 0.05, reason("idea-deeper-anchor"), fact)


def _hold(plays: Comparison) -> Reason:
    return reason("idea-hold", pips=-plays.lead) if plays.lead < -1 else reason("idea-contact")


def _is_free_to_move(plays: Comparison) -> bool:
    """The opponent is held up on the bar, and has a board that could trap a checker later."""
    holds = max(plays.board, board_facts.prime(plays.best)) >= STRONG_BOARD
    return holds and plays.best.opponent[BAR] > 0 and not plays.contains


def _spends_front(plays: Comparison) -> bool:
    _start, best, made = plays.sides
    return sum(made[1:5]) > sum(best[1:5]) or home_points(made) < home_points(best)


def _only_links_up(plays: Comparison) -> bool:
    """A step off the bar-point to cover a blot is no run."""
    start, best, _made = plays.sides
    return sum(start[FAR_HOME:]) == sum(best[FAR_HOME:]) and start[BACK - 1] == 1 < best[BACK - 1]


def _running(plays: Comparison) -> Iterator[Claim]:
    before, left, others = map(board_facts.back_checkers, plays.sides)
    if left >= min(before, others) or _only_links_up(plays):
        return
    fact = reason("runs", best=left, made=others) if left else reason("escapes")
    wall, start = plays.wall, plays.start.mover
    spare_pips = sum((at - HOME) * start[at] for at in range(HOME + 1, BACK))
    if len(wall) >= 4:
        yield Claim("back-checkers", 0.09, reason("idea-escape", row=len(wall), at=wall), fact)
    elif plays.contains and plays.start.opponent[OFF]:
        yield Claim("contain", 0.06, reason("idea-round-to-contain"), fact)
    elif _is_free_to_move(plays):
        yield Claim("back-checkers", 0.08, reason("idea-while-on-bar"), fact)
    elif plays.lead >= CLEAR_LEAD:
        idea = reason("idea-run-ahead" if left else "idea-race", pips=plays.lead)
        # While another checker stays back, there is no race yet.
        yield Claim("back-checkers" if left else "race", 0.08, idea, fact)
    elif spare_pips <= 16 and home_points(start) >= 3 and _spends_front(plays):
        yield Claim("timing", 0.075, reason("idea-run-for-time"), fact)
    else:
        idea = reason("idea-free-back" if left else "idea-last-checker")
        yield Claim("back-checkers", 0.045 if left else 0.07, idea, fact)


def _staying(plays: Comparison) -> Iterator[Claim]:
    start, best, made = plays.sides
    left, others = board_facts.back_checkers(best), board_facts.back_checkers(made)
    last = rearmost(best)
    if last >= BAR or (last < BACK and not plays.waits_for_shot):
        return
    if not start[last]:
        if start[BAR] and left > others and plays.lead <= CLEAR_DEFICIT:
            fact = reason("stays-back", best=left, made=others)
            yield Claim("holding", 0.04, reason("idea-no-race", pips=-plays.lead), fact)
        return
    fact = reason("stays", point=last)
    if (
        plays.lead < CLEAR_LEAD - 4
        and last > rearmost(made) + 2 * (plays.lead > CLEAR_DEFICIT)
        and not board_facts.back_checkers(plays.best.opponent)
    ):
        yield Claim("holding", 0.075, _hold(plays), fact)
    elif plays.lead < 0 and last > rearmost(made) + 2 and board_facts.anchors(best) - {last}:
        yield Claim("holding", 0.04, reason("idea-contact-back"), fact)
    elif left > others:
        fact = reason("stays-back", best=left, made=others)
        if plays.lead <= CLEAR_DEFICIT and not (plays.their_back and plays.board >= STRONG_BOARD):
            yield Claim("holding", 0.05, reason("idea-no-race", pips=-plays.lead), fact)
        elif others and best[BACK:BAR] == start[BACK:BAR]:
            yield Claim("back-checkers", 0.02, reason("idea-together"), fact)


def _spread(plays: Comparison) -> Iterator[Claim]:
    """While waiting for a shot, each further point at the back is one more to get past."""
    ahead = range(max(BAR + 1 - rearmost(plays.best.opponent), BACK), BAR)
    best, made = (tuple(at for at in ahead if side[at]) for side in plays.sides[1:])
    if plays.waits_for_shot and plays.lead < 0 and len(best) > len(made) > 0:
        fact = reason("spreads-back", best=len(best), made=len(made), at=best)
        yield Claim("holding", 0.035, reason("idea-split-for-shot"), fact)


def _against_dead_board(plays: Comparison) -> Iterator[Claim]:
    start, best, made = plays.sides
    if not plays.their_board_is_dead or plays.their_board >= STRONG_BOARD:
        return
    ahead = [at for at in board_facts.in_play(plays.best) if at > HOME]
    stays = [at for at in ahead if start[at] and best[at] == 1 and not made[at]]
    if stays and sum(bool(best[at]) - bool(made[at]) for at in ahead) > 0 and plays.board >= 4:
        yield Claim("holding", 0.08, reason("idea-dead-board"), reason("stays", point=max(stays)))


def _straggler(plays: Comparison) -> Iterator[Claim]:
    """The last checker: to safety with the race won, or left behind to pick up a blot."""
    _start, best, made = plays.sides
    last, other = rearmost(best), rearmost(made)
    theirs = plays.best.opponent
    if last > other and theirs[BAR] and plays.board >= 4:
        prey = tuple(at for at in range(other, last) if theirs[BAR - at] == 1)
        if prey:
            fact = reason("aims-at-blot", point=last, at=prey)
            yield Claim("attack", 0.07, reason("idea-second-checker"), fact)
    alone = sum(best[HOME + 3 :]) == 1 == sum(made[HOME + 3 :])
    if alone and last < other and plays.lead > 0 and not theirs[BAR] and not plays.their_back > 1:
        fact = reason("advances", point=last, other=other)
        yield Claim("race", 0.06, reason("idea-bring-round"), fact)
    if last < other < BACK and min(best[last], made[other]) > 1 and plays.lead >= CLEAR_LEAD:
        fact = reason("advances", point=last, other=other)
        yield Claim("race", 0.025, reason("idea-race", pips=plays.lead), fact)
    lone = last < other < BACK and best[last] > 1 == made[other]
    if lone and plays.lead >= CLEAR_LEAD and other in plays.other_risk.blots:
        fact = reason("safeties", point=last, other=other, at=(other,))
        weight = 0.065 * min(plays.other_risk.shots / DIRECT_SHOT, 1)
        yield Claim("race", weight, reason("idea-race", pips=plays.lead), fact)


def _arrival(start: Side, one: Side, other: Side) -> int:
    """Where one play has a back checker further forward than the other has it."""
    if board_facts.back_checkers(one) < board_facts.back_checkers(other):
        return 0
    differs = next((at for at in range(BACK, BAR) if one[at] != other[at]), 0)
    return differs if one[differs] > max(other[differs], start[differs]) and differs else 0


def _stepping_up(plays: Comparison) -> Iterator[Claim]:
    start, best, made = plays.sides
    point = _arrival(start, best, made)
    if not point or (best[point] > 1 and made[point] < 2) or point in plays.hits:
        return
    only_enters = start[BAR] and best[BAR - 1] >= start[BAR - 1]
    # Beside a play that runs, only a bid for an advanced anchor counts as stepping up.
    if board_facts.back_checkers(best) > board_facts.back_checkers(made) and (
        point >= _ADVANCED or board_facts.back_checkers(best) == 1 or only_enters
    ):
        return
    wall, fact = plays.wall, reason("steps-up", point=point)
    if len(wall) >= 3 and (point == max(wall) + 1 or (len(wall) > 3 and point > max(wall))):
        idea = reason("idea-edge", row=len(wall), at=wall)
        yield Claim("back-checkers", 0.02 * len(wall), idea, fact)
    elif _is_free_to_move(plays):
        yield Claim("back-checkers", 0.05, reason("idea-while-on-bar"), fact)
    elif board_facts.anchors(best):
        if best[point] > 1 and len(board_facts.anchors(best)) < len(board_facts.anchors(made)):
            return
        idea = reason("idea-split-for-shot" if plays.waits_for_shot else "idea-spare-back")
        yield Claim("back-checkers", 0.04, idea, fact)
    elif board_facts.back_checkers(best) == 1:
        yield Claim("back-checkers", 0.055, reason("idea-get-moving"), fact)
    elif board_facts.prime(plays.best) >= 5 or plays.lead >= 3 * CLEAR_LEAD:
        yield Claim("back-checkers", 0.05, reason("idea-extricate"), fact)
    elif min(board_facts.anchors(made), default=BAR) >= _ADVANCED:
        # Beside a play that has an advanced anchor, it is no bid for one.
        if any(start[at] > 1 and best[at] == 1 for at in range(point + 1, BAR)):
            fact = reason("splits", point=point)
        fights = point <= _ADVANCED and rearmost(plays.best.opponent) > board_facts.ZONE
        spread = "idea-split-for-shot" if plays.waits_for_shot else "idea-small-split"
        idea = reason("idea-split" if fights else spread)
        if fights and plays.lead < 0 and plays.board >= max(STRONG_BOARD, plays.their_board + 2):
            idea = reason("idea-invite")
        yield Claim("back-checkers", 0.055 if point <= _ADVANCED else 0.035, idea, fact)


def _moving_up(plays: Comparison) -> Iterator[Claim]:
    """Both plays may move a back checker, and one of them further."""
    before, best, made = map(board_facts.pips_to_get_out, plays.sides)
    if best < min(before, made) and _is_free_to_move(plays):
        fact = reason("pips-out", best=best, made=made)
        yield Claim("back-checkers", 0.017, reason("idea-while-on-bar"), fact)


def _under_the_gun(plays: Comparison) -> Iterator[Claim]:
    start, best, made = plays.sides
    exposed = [at for at in plays.targets if made[at] == 1 and not (best[at] or start[at])]
    sheltered = board_facts.anchors(made) and plays.their_board < STRONG_BOARD - 1
    # On the opponent's bar-point a blot is a target for sixes, whatever the board.
    if not exposed or (sheltered and exposed[0] != BACK) or not plays.turn_ends:
        return
    point, theirs = exposed[0], plays.made.opponent
    guns = board_facts.builders(theirs, BAR - point)
    own = [at for at in range(BACK, BAR) if best[at] == 1 and not made[at]]
    if any(at < point for at in own):
        return
    if guns < 2:
        wanted = point in _WANTED or (point == _ADVANCED and plays.their_board >= 3)
        if board_facts.back_checkers(made) == 1 and wanted and own and not theirs[BAR]:
            fact = reason("exposes", point=point, made=board_facts.shots(plays.made, [point]))
            yield Claim("back-checkers", 0.04, reason("idea-under-gun"), fact)
        return
    pressure = 0.006 * (board_facts.in_zone(theirs) - 8) + 0.006 * (plays.their_board - 1)
    weight = 0.012 * guns + pressure + 0.008 * (FAR_HOME <= point < _ADVANCED)
    # Early on, two builders are no more than any split has to face.
    if point > BACK and guns == 2 and pressure <= 0:
        weight /= 2
    fact = reason("under-gun", point=point, guns=guns)
    yield Claim(
        "back-checkers",
        weight / (1 + bool(theirs[BAR]) + 0.6 * bool(board_facts.anchors(made))),
        reason("idea-under-gun"),
        fact,
    )
