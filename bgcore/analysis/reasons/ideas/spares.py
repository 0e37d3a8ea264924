"""Where the spare checkers stand: builders, slots, stacks and checkers out of play."""

from collections.abc import Iterator

from bgcore.analysis import board_facts
from bgcore.analysis.board_facts import MIDPOINT
from bgcore.analysis.reasons.ideas.comparison import Claim, Comparison
from bgcore.analysis.reasons.ideas.safety import fewer_home_blots
from bgcore.analysis.reasons.reason import reason
from bgcore.rules import BAR, OFF
from bgcore.rules.position import HOME, Side, rearmost

_NEXT_TO_MAKE = (6, 5, 4, 7, 3, 2)
_STACK = 4
_DEEP = 2
_CRASHED = 8


def claims(plays: Comparison) -> Iterator[Claim]:
    if plays.best.mover[OFF] or (plays.bears_in and (plays.their_anchors or plays.board >= 5)):
        yield from _spares_at_home(plays)
        return
    for find in (_buried, _stacks, _slots, _builders, _ammunition, _tidy_board, _stripped):
        yield from find(plays)
    yield from _guards(plays)
    yield from _front_of_prime(plays)


def _spares_at_home(plays: Comparison) -> Iterator[Claim]:
    start, best, made = plays.sides
    point = next((at for at in (1, 2, 3) if best[at] != made[at]), 0)
    if point and made[point] > max(best[point], start[point]) and best[OFF] == made[OFF]:
        yield Claim("bearing-in", 0.03, reason("idea-spares-high"), reason("buries", point=point))
    for claim in _stacks(plays):
        yield claim._replace(theme="bearing-in", idea=reason("idea-spread-spares"))


def _guards(plays: Comparison) -> Iterator[Claim]:
    """Checkers in the outfield, which get another shot at a straggler that escapes."""
    best, made = (
        tuple(at for at in range(board_facts.ZONE, BAR) if side[at]) for side in plays.sides[1:]
    )
    if plays.contains and len(best) > len(made):
        fact = reason("guards", best=len(best), made=len(made), at=best)
        yield Claim("contain", 0.04, reason("idea-guard"), fact)


def _out_of_play(side: Side) -> int:
    """On the two lowest points, or as spares on the 3-point."""
    return sum(side[1 : _DEEP + 1]) + max(side[_DEEP + 1] - 2, 0)


def _buried(plays: Comparison) -> Iterator[Claim]:
    start, best, made = plays.sides
    more = _out_of_play(made) - _out_of_play(best)
    point = next((at for at in (1, 2, 3) if made[at] > max(best[at], start[at])), 0)
    # A board that has crashed has no purity left to keep.
    if not point or sum(start[1:4]) >= _CRASHED:
        return
    if more > 0:
        weight = 0.055 * min(more, 2)
    elif point == 1:
        weight = 0.025
    elif made[point] == 1 and sum(best[1:4]) < sum(made[1:4]):
        weight = 0.028
    else:
        return
    fact = reason("buries", point=point)
    if plays.waits_for_shot or (plays.kind == "back-game" and plays.lead < 0):
        yield Claim("timing", weight, reason("idea-keep-in-play"), fact)
    elif plays.board >= 5 and not plays.attacks:
        yield Claim("distribution", weight, reason("idea-spares-high"), fact)
    else:
        yield Claim("purity", weight, reason("idea-purity"), fact)


def _stacks(plays: Comparison) -> Iterator[Claim]:
    start, best, made = plays.sides
    top = board_facts.BACK if plays.has_few_back else BAR
    heavy = [at for at in range(4, top) if made[at] >= _STACK and 1 < best[at] < made[at]]
    point = max(heavy, key=lambda at: made[at] - (at == MIDPOINT), default=0)
    if (
        not point
        or max(best[at] for at in range(1, BAR) if best[at] > made[at] or at == point) > made[point]
    ):
        return
    weight = 0.008 + 0.012 * (made[point] - 3 - (point == MIDPOINT))
    code = "unstacks" if best[point] < start[point] else "avoids-stack"
    fact = reason(code, point=point, best=best[point], made=made[point])
    idea = reason("idea-build-board" if plays.waits_for_shot else "idea-unstack")
    yield Claim("distribution", weight + 0.008 * (code == "avoids-stack"), idea, fact)


def _wanted(plays: Comparison) -> list[int]:
    """The points to make next, the best first."""
    mine, theirs = plays.best.mover, plays.best.opponent
    free = [at for at in _NEXT_TO_MAKE if theirs[BAR - at] < 2 and mine[at] < 2]
    # A point that has just been given up is not wanted back.
    free = [at for at in free if plays.start.mover[at] < 2]
    # The bar-point is for blocking, and the 2-point for finishing a board.
    blocks = (plays.their_back or plays.hits) and not (plays.attacks and {4, 5, 6} & set(free))
    idle = [HOME + 1] * (not blocks) + [2] * (plays.board < 4)
    return [at for at in free if at not in idle]


def _slots(plays: Comparison) -> Iterator[Claim]:
    start, best, made = plays.sides
    row = board_facts.prime_points(plays.best)
    back = [row[-1] + 1] if len(row) >= 3 and HOME <= row[-1] < board_facts.ZONE else []
    for point in [*back, *_wanted(plays)[:2]]:
        if best[point] != 1 or made[point] or plays.start.opponent[BAR - point] or start[point] > 1:
            continue
        # Coming home past an anchor, only a point behind it is started.
        if plays.comes_home and point > min(plays.their_anchors, default=BAR):
            continue
        fact = reason("keeps-slot" if start[point] else "slots", point=point)
        if point in back and plays.their_back:
            yield Claim("prime", 0.03 * min(len(row), 5) - 0.05, reason("idea-extend-prime"), fact)
        elif plays.contains:
            yield Claim("contain", 0.07, reason("idea-slot-to-close"), fact)
        elif plays.waits_for_shot:
            yield Claim("distribution", 0.05, reason("idea-build-board"), fact)
        else:
            yield Claim("distribution", 0.045 if point > 3 else 0.025, reason("idea-slot"), fact)
        return


def _front_of_prime(plays: Comparison) -> Iterator[Claim]:
    start, best, made = plays.sides
    row = board_facts.prime_points(plays.best)
    point = row[0] - 1 if len(row) >= 5 and plays.their_back else 0
    if point > 1 and best[point] == 1 and not (start[point] or made[point] or plays.hits):
        yield Claim("prime", 0.07, reason("idea-roll-prime"), reason("slots", point=point))


def _builders(plays: Comparison) -> Iterator[Claim]:
    _start, best, made = plays.sides
    wanted = _wanted(plays)
    # A point already started, or an opposing blot, is the next target.
    started = [at for at in wanted if at <= HOME + 1 and (best[at] == 1 == made[at])]
    blots = [at for at in wanted if at <= HOME and plays.best.opponent[BAR - at]]
    for point in (started or blots or wanted)[:2]:
        aimed, others = board_facts.builders(best, point), board_facts.builders(made, point)
        if aimed <= others or aimed < 2 or made[point] > best[point]:
            continue
        sources = tuple(at for at in range(point + 1, point + 7) if best[at] not in (0, 2))
        fact = reason("builders", point=point, best=aimed, made=others, at=sources)
        weight = (0.02 + 0.014 * (aimed - others)) * (1 if point > 3 or best[point] else 0.7)
        if plays.attacks or (point in blots and plays.board >= plays.their_board):
            yield Claim("attack", weight + 0.015, reason("idea-ammunition"), fact)
        else:
            idea = "idea-build-board" if plays.waits_for_shot else "idea-builders"
            yield Claim("distribution", weight, reason(idea), fact)
        return


def _ammunition(plays: Comparison) -> Iterator[Claim]:
    _start, best, made = map(board_facts.in_zone, plays.sides)
    targets = board_facts.back_checkers(plays.best.opponent) and not plays.their_anchors
    if best > made and targets and plays.board >= plays.their_board:
        weight = (0.05 if plays.attacks else 0.022) * (best - made)
        fact = reason("zone", best=best, made=made)
        yield Claim("attack", weight, reason("idea-ammunition"), fact)
    elif (
        best > made
        and plays.their_back
        and not plays.comes_home
        and plays.board >= plays.their_board
    ):
        fact = reason("zone", best=best, made=made)
        yield Claim("distribution", 0.02, reason("idea-builders"), fact)


def _tidy_board(plays: Comparison) -> Iterator[Claim]:
    """Blots at home cost nothing until the opponent enters from the bar."""
    _start, best, made = map(board_facts.home_blots, plays.sides)
    loose = any(at not in board_facts.in_play(plays.made) for at in made)
    if (fact := fewer_home_blots(plays)) and loose and rearmost(plays.best.mover) > HOME:
        yield Claim("shots", 0.028 * (len(made) - len(best)), reason("idea-tidy-board"), fact)


def _stripped(plays: Comparison) -> Iterator[Claim]:
    start, best, made = plays.sides
    for point in (MIDPOINT, 8, 6):
        if min(start[point], best[point]) > 2 == made[point]:
            fact = reason("keeps-spare", point=point)
            yield Claim("distribution", 0.021, reason("idea-flexible"), fact)
            return
