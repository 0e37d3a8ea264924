"""Hitting, attacking and entering."""

from collections.abc import Iterator

from bgcore.analysis import board_facts
from bgcore.analysis.reasons.ideas.comparison import CLEAR_LEAD, Claim, Comparison
from bgcore.analysis.reasons.reason import Reason, reason
from bgcore.rules import BAR, OFF
from bgcore.rules.position import HOME

_GOOD_POINTS = (4, 5, 7)
_DEEP = 3
_AMMUNITION = 9
_MORE_THREATS = 7


def claims(plays: Comparison) -> Iterator[Claim]:
    yield from _hits(plays)
    yield from _staying_on(plays)
    yield from _restraint(plays)
    yield from _threats(plays)
    yield from _right_to_hit(plays)
    start, best, made = map(board_facts.waiting, plays.sides)
    if best < made:
        fact = reason("enters", best=start - best, made=start - made)
        yield Claim("entering", 0.035 * (made - best), reason("idea-enter"), fact)


def _hits(plays: Comparison) -> Iterator[Claim]:
    hits, others = plays.hits, plays.other_hits
    extra = [point for point in hits if point not in others]
    if not extra or len(hits) < len(others):
        return
    # A checker hit on the mover's point p loses p pips.
    gained, point = sum(hits) - sum(others), max(extra)
    if len(hits) == len(others):
        if point <= HOME and plays.best.mover[point] > 1:
            yield Claim("attack", 0.16, reason("idea-point-on"), reason("points-on", point=point))
        elif gained >= 3:
            fact = reason("hits-further", point=point, best=sum(hits), made=sum(others))
            idea = reason("idea-break-prime" if _is_slot(plays, point) else "idea-right-hit")
            yield Claim("tempo", 0.02 + 0.008 * gained, idea, fact)
        elif gained > 0 and point <= HOME:
            fact = reason("hits-instead", point=point, other=min(set(others) - set(hits)))
            yield Claim("attack", 0.05, reason("idea-front-checker"), fact)
        return
    weight = 0.11 * (len(hits) - len(others)) + 0.008 * gained + 0.04 * plays.attacks
    # While bearing off, a hit is more often a way to clear a point than the plan.
    weight /= 2 if plays.start.mover[OFF] and plays.lead > 0 else 1
    if len(hits) > 1:
        fact = reason("hits-several", best=len(hits), made=len(others), at=tuple(hits))
        yield Claim("attack", weight, reason("idea-two-on-bar"), fact)
        return
    if point > HOME:
        fact = reason("hits", point=point)
    elif plays.best.mover[point] > 1:
        fact = reason("points-on", point=point)
        weight += 0.1
    else:
        fact = reason("hits-loose" if plays.best.mover[point] else "hits-and-runs", point=point)
    theme, idea = _why_hit(plays, point)
    yield Claim(theme, weight, idea, fact)


def _is_slot(plays: Comparison, point: int) -> bool:
    """Whether the blot there was about to extend a prime."""
    wall = plays.wall
    return len(wall) >= 4 and point in (min(wall) - 1, max(wall) + 1)


def _why_hit(plays: Comparison, point: int) -> tuple[str, Reason]:
    if _is_slot(plays, point):
        return "tempo", reason("idea-break-prime")
    if plays.start.opponent[BAR]:
        return "attack", reason("idea-two-on-bar")
    if point > HOME + 1:
        if plays.their_back == 0 and plays.board >= 3:
            return "tempo", reason("idea-take-shot")
        return "tempo", reason("idea-hit")
    if plays.contains:
        return "contain", reason("idea-contain")
    if plays.their_back == 1:
        return "attack", reason("idea-lone-checker")
    if not plays.their_anchors:
        zone = board_facts.in_zone(plays.best.mover)
        if zone >= _AMMUNITION and plays.board > plays.their_board:
            return "attack", reason("idea-attack", zone=zone)
        if plays.best.mover[point] > 1:
            return "attack", reason("idea-point-on")
        if point in _GOOD_POINTS:
            return "attack", reason("idea-no-anchor")
    elif plays.best.mover[point] > 1:
        return "attack", reason("idea-point-on")
    elif point in _GOOD_POINTS:
        return "tempo", reason("idea-fight")
    elif plays.comes_home and plays.lead >= 2 * CLEAR_LEAD:
        return "attack", reason("idea-hit-spare")
    return "tempo", reason("idea-tempo" if plays.start.variant.bar_enters_first else "idea-hit")


def _staying_on(plays: Comparison) -> Iterator[Claim]:
    """Both plays hit on a good point, and only the better one stays there."""
    _start, best, made = plays.sides
    for point in set(plays.hits) & set(plays.other_hits) & {3, *_GOOD_POINTS}:
        if best[point] == 1 and not made[point]:
            fact = reason("slots", point=point)
            yield Claim("attack", 0.07 + 0.04 * plays.attacks, reason("idea-fight"), fact)


def _restraint(plays: Comparison) -> Iterator[Claim]:
    forgone = [point for point in plays.other_hits if point not in plays.hits]
    if len(plays.other_hits) <= len(plays.hits):
        return
    point = forgone[-1]
    outboarded = plays.their_board > max(plays.board, 2) and not plays.their_board_is_dead
    if plays.kind == "back-game" and plays.lead < 0 and plays.board < 4:
        fact = reason("other-hits", point=point, board=board_facts.home_points(plays.made.mover))
        yield Claim("timing", 0.07, reason("idea-hit-later"), fact)
    elif plays.board >= 5 and plays.start.opponent[BAR]:
        fact = reason("other-hits-more", point=point, count=plays.start.opponent[BAR])
        enough = plays.start.opponent[BAR] > 1 and plays.board == HOME
        yield Claim(
            "boldness",
            0.07 + 0.07 * enough,
            reason("idea-enough-hit" if enough else "idea-no-hit"),
            fact,
        )
    elif point <= HOME and plays.made.mover[point] == 1 and outboarded:
        fact = reason("other-hits-loose", point=point, theirs=plays.their_board)
        yield Claim("boldness", 0.07, reason("idea-outboarded"), fact)
    elif point <= HOME and plays.made.mover[point] == 1 and plays.turn_ends:
        shots = board_facts.shots(plays.made, [point])
        fact = reason("hit-back", point=point, made=shots)
        if shots and point <= _DEEP and plays.board < 4:
            yield Claim("purity", 0.075, reason("idea-deep-hit"), fact)
        elif shots:
            yield Claim("boldness", 0.05, reason("idea-no-hit"), fact)
    elif plays.comes_home and plays.their_anchors and plays.lead >= 2 * CLEAR_LEAD:
        yield Claim("race", 0.04, reason("idea-no-need"), reason("other-sends-back", point=point))


def _threats(plays: Comparison) -> Iterator[Claim]:
    """Behind in the race, the more rolls bear on the opponent's outside blots the better."""
    if plays.lead >= 0 or plays.hits != plays.other_hits or plays.best.opponent[BAR]:
        return
    if plays.kind == "opening":
        return
    targets = [at for at in board_facts.blots(plays.best.flipped()) if HOME < at < board_facts.BACK]
    best, made = (board_facts.shots(each.flipped(), targets) for each in (plays.best, plays.made))
    if best - made >= _MORE_THREATS:
        weight = min(0.03 + 0.004 * (best - made), 0.1 if plays.waits_for_shot else 0.05)
        fact = reason("threatens", best=best, made=made, at=tuple(BAR - at for at in targets))
        yield Claim("holding", weight, reason("idea-more-shots"), fact)


def _right_to_hit(plays: Comparison) -> Iterator[Claim]:
    best, made, idea = plays.best, plays.made, reason("idea-right-to-hit")
    if best.mover_may_hit and not made.mover_may_hit:
        yield Claim("tempo", 0.1, idea, reason("earns-hitting"))
    elif not best.mover_may_hit:
        front, other = (
            next(at for at, count in enumerate(each.mover) if count) for each in (best, made)
        )
        yield Claim("tempo", 0.012 * min(other - front, 5), idea, reason("heads-home", point=front))
