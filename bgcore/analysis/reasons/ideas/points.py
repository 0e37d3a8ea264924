"""Points and primes."""

from collections.abc import Iterator

from bgcore.analysis import board_facts
from bgcore.analysis.board_facts import BACK, MIDPOINT
from bgcore.analysis.reasons.ideas.comparison import Claim, Comparison
from bgcore.analysis.reasons.reason import Reason, reason
from bgcore.rules import BAR, OFF, Position
from bgcore.rules.position import HOME, rearmost

_WORTH = {1: 0.02, 2: 0.04, 3: 0.075, 4: 0.11, 5: 0.14, 6: 0.16, 7: 0.09, 8: 0.08, 9: 0.06}
_OUTFIELD = 0.05
_SHORTEST_PRIME = 4
_BAR_POINT = HOME + 1


def claims(plays: Comparison) -> Iterator[Claim]:
    yield from _points(plays)
    yield from _prime(plays)
    yield from _trap(plays)


def _worths(plays: Comparison, position: Position) -> dict[int, float]:
    side, worths = position.mover, {}
    limit = BACK if plays.has_few_back else BAR
    for point in board_facts.points(side):
        worth = _WORTH.get(point, _OUTFIELD)
        if point <= HOME:
            # Against a checker on the bar every home point counts, however deep.
            worths[point] = max(worth, 0.09) if plays.attacks else worth
        elif point < limit and point in board_facts.in_play(position):
            # With nothing left behind it, a point is one more to clear.
            last = point == rearmost(side) and plays.lead > 0 and bool(plays.their_anchors)
            # Unless it blocks sixes, and the engine keeps it or a hit would not matter.
            held = position is plays.best or plays.their_board_is_dead
            last = last and not (held and point - 6 in plays.their_anchors)
            links = point == MIDPOINT and board_facts.back_checkers(side)
            # While the opponent is held up at home, the far outfield matters little.
            idle = point > board_facts.ZONE and (plays.contains or plays.attacks)
            idle = idle or (plays.attacks and plays.board >= 5)
            worths[point] = 0.02 if last or idle else 0.06 if links else worth
        elif point == _BAR_POINT and plays.waits_for_shot:
            worths[point] = _OUTFIELD
    return worths


def _points(plays: Comparison) -> Iterator[Claim]:
    start, best, made = plays.sides
    held, others = _worths(plays, plays.best), _worths(plays, plays.made)
    more = sorted((point for point in held if made[point] < 2), key=lambda point: -held[point])
    if not more:
        return
    point, fewer = more[0], [point for point in others if best[point] < 2]
    gain, cost = sum(held[each] for each in more), sum(others[each] for each in fewer)
    # The engine prefers this play, so the points that it gives up are discounted.
    weight = gain - min(cost, gain) * (0.35 if start[point] < 2 else 0.55)
    rival = max((each for each in fewer if start[each] < 2), key=others.__getitem__, default=0)
    if rival and others[rival] > held[point] + 0.02 and len(more) == 1:
        weight *= 0.25
    if start[point] > 1 and cost > gain and min(fewer) <= _BAR_POINT:
        # Keeping a point is no reason for a play that gives up a better one.
        return
    new = [each for each in more if start[each] < 2]
    broken = max((each for each in fewer if start[each] > 1), default=0)
    if point not in new and broken and len(more) <= len(fewer):
        yield _choice_of_points(plays, weight, point, broken)
        return
    if point not in new:
        fact = reason("keeps", point=point)
    elif len(new) > 1:
        fact = reason("makes-two", point=point, other=new[1], at=(new[1],))
    elif rival:
        fact = reason("makes-instead", point=point, other=rival)
    else:
        fact = reason("covers" if start[point] else "makes", point=point)
    theme, idea = _why_point(plays, point, rival)
    yield Claim(theme, weight, idea, fact)


def _choice_of_points(plays: Comparison, weight: float, kept: int, broken: int) -> Claim:
    """Each play keeps a point that the other gives up."""
    fact = reason("keeps-instead", point=kept, other=broken)
    if broken > kept and plays.comes_home and plays.lead > 0:
        return Claim("bearing-in", max(weight, 0.07), reason("idea-rear-first"), fact)
    if broken > kept and kept <= HOME and plays.waits_for_shot:
        return Claim("timing", weight, reason("idea-save-board"), fact)
    blocks = plays.their_back and HOME < kept <= board_facts.ZONE < broken
    return Claim(
        "points", weight, reason("idea-keep-block" if blocks else "idea-which-point"), fact
    )


def _why_point(plays: Comparison, point: int, rival: int) -> tuple[str, Reason]:
    kept, best = plays.start.mover[point] > 1, plays.best
    if point <= HOME and plays.bears_in and (plays.their_anchors or best.mover[OFF]):
        return "bearing-in", _why_at_home(plays, point)
    forgone = [at for at in plays.other_hits if at not in plays.hits and plays.made.mover[at] < 2]
    if plays.attacks and forgone and 3 < point <= HOME and not kept and point not in plays.hits:
        return "points", reason("idea-structure")
    if (
        point <= HOME
        and point in plays.hits
        and (forgone or (point in plays.other_hits and not rival))
    ):
        return "attack", reason("idea-point-on")
    if 0 < rival < point <= HOME and plays.attacks and not kept:
        return "attack", reason("idea-higher-point")
    if point <= HOME and plays.attacks:
        return "attack", reason("idea-close-board")
    if point <= _BAR_POINT + 2 and plays.contains:
        return "contain", reason("idea-contain")
    if point <= _BAR_POINT and plays.waits_for_shot:
        theme, idea = ("timing", "idea-save-board") if kept else ("points", "idea-build-board")
        return theme, reason(idea)
    if point > _BAR_POINT:
        if point > MIDPOINT and plays.lead < 0:
            return "holding", reason("idea-outfield")
        if point >= MIDPOINT - 1 and board_facts.back_checkers(best.mover):
            return "points", reason("idea-link")
        if plays.comes_home and rearmost(best.mover) > point:
            return "points", reason("idea-landing")
        if point > HOME + 2 and best.opponent[BAR - point + 6] and point <= 2 * HOME:
            return "points", reason("idea-block-sixes", at=(point - 6,))
    return "points", reason(_job(plays, point, rival))


def _job(plays: Comparison, point: int, rival: int) -> str:
    in_the_way = point in board_facts.in_play(plays.start)
    blocks = plays.their_back and in_the_way and point <= board_facts.ZONE
    if plays.start.mover[point] > 1:
        outside = "idea-keep-block" if blocks else "idea-keep-point"
        return "idea-keep-board" if point <= HOME else outside
    if 0 < rival <= 2 and point > rival + 1 and blocks:
        return "idea-not-deep"
    if point <= HOME:
        return "idea-higher-point" if 0 < rival < point else "idea-home-point"
    return "idea-blocking-point" if blocks else "idea-safe-point"


def _why_at_home(plays: Comparison, point: int) -> Reason:
    start, best, _made = plays.sides
    if start[point] < 2:
        return reason(
            "idea-home-point" if point in board_facts.in_play(plays.best) else "idea-tidy-board"
        )
    if point < rearmost(start) and not plays.made.mover[point] and plays.made.mover[point + 1]:
        return reason("idea-no-gaps")
    if plays.best.opponent[BAR] and best[OFF] > start[OFF] and plays.board >= 5:
        return reason("idea-keep-closed")
    return reason(
        "idea-keep-block" if point in board_facts.in_play(plays.best) else "idea-keep-point"
    )


def _trap(plays: Comparison) -> Iterator[Claim]:
    """Against a dead board, a point is opened so that a checker must leave the anchor."""
    start, best, made = plays.sides
    if not plays.their_anchors or not plays.their_board_is_dead:
        return
    anchor = max(plays.their_anchors)
    for point in range(max(anchor + 4, _BAR_POINT), anchor + 7):
        if min(start[point], made[point]) > 1 >= best[point] and rearmost(best) > point:
            fact = reason("opens", point=point, at=(anchor,))
            yield Claim("attack", 0.13, reason("idea-trap"), fact)
            return


def _prime(plays: Comparison) -> Iterator[Claim]:
    row = board_facts.prime_points(plays.best)
    # A hit alone can put more of the same points in a checker's way.
    before, made = (
        board_facts.prime(each._replace(opponent=plays.best.opponent))
        for each in (plays.start, plays.made)
    )
    if (
        len(row) < _SHORTEST_PRIME
        or row[-1] < HOME - (row[0] > 1)
        or made >= len(row)
        or not board_facts.back_checkers(plays.best.opponent)
    ):
        return
    weight = 0.03 * len(row) + 0.02 * min(len(row) - made, 2) - 0.03 * (len(row) <= before)
    if plays.board == HOME > board_facts.home_points(plays.made.mover):
        yield Claim("attack", weight, reason("idea-close-board"), reason("closes-board", at=row))
    elif not (plays.bears_in and plays.their_anchors) and not (plays.attacks and row[-1] <= HOME):
        fact = reason("builds-prime" if len(row) > before else "keeps-prime", best=len(row), at=row)
        theme = "contain" if plays.contains else "prime"
        yield Claim(theme, weight, reason(f"idea-{theme}"), fact)
