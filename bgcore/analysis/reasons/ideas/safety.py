"""Shots: bold or safe, pay now or later, and duplication."""

from collections.abc import Iterator

from bgcore.analysis import board_facts
from bgcore.analysis.reasons.ideas.comparison import (
    CLEAR_LEAD,
    DIRECT_SHOT,
    STRONG_BOARD,
    Claim,
    Comparison,
    Risk,
)
from bgcore.analysis.reasons.reason import Reason, reason
from bgcore.rules import BAR, Position
from bgcore.rules.dice import FACES
from bgcore.rules.position import HOME, rearmost

SHOTS = ("shots", "costly-shots", "no-shots", "no-costly-shots", "blots", "duplicates")
"""Facts about shots. Their weight is scaled by how much the hitting rolls really cost."""
PLAY_SAFE = ("idea-safe", "idea-safe-ahead", "idea-their-board")
_NOTABLY_MORE = 5
_MUCH_TO_LOSE = 14
"""Pips after the roll. A smaller lead is little more than the roll itself."""
_DEEP = 22


def claims(plays: Comparison) -> Iterator[Claim]:
    if plays.turn_ends:
        yield from _fewer_shots(plays)
        yield from _pay_now(plays)


def _cost(plays: Comparison) -> float:
    """The cost of one shot: more against a strong board, and most with the race won."""
    ahead = min(max(plays.lead, 0), 30) / 30
    return (0.18 + 0.07 * plays.their_board + 0.3 * ahead + 0.2 * plays.comes_home) / 36


def _fewer_shots(plays: Comparison) -> Iterator[Claim]:
    best, made, cost = plays.risk, plays.other_risk, _cost(plays)
    fewer, fewer_costly = made.shots - best.shots, made.costly - best.costly
    weight = cost * (0.85 * fewer_costly + 0.15 * max(fewer, 0))
    if _is_no_safer(plays):
        return
    theme, idea = _why_safe(plays)
    if fewer_costly > 1 and best.costly < made.costly * 0.82:
        whole = (best.shots, made.shots) == (best.costly, made.costly)
        fact = _count("shots" if whole else "costly-shots", best.costly, made.costly)
        fact = reason(fact.code, **fact.values, at=made.costly_blots)
        yield Claim(theme, weight, idea, fact)
    elif (
        fewer_costly >= 0
        and _has_targets(plays)
        and best.shots < min(made.shots * 0.7, made.shots - 1)
    ):
        fact = _count("shots", best.shots, made.shots)
        yield Claim(theme, weight, idea, reason(fact.code, **fact.values, at=made.blots))
    blots, others = len(best.blots), len(made.blots)
    fewest = fewer_blots(plays)
    if fewest and made.costly and fewer_costly >= -1 and plays.best.opponent[BAR] < 2:
        idea = idea if idea.code == "idea-their-board" else reason("idea-tidy")
        yield Claim("shots", 1.8 * cost * (others - blots), idea, fewest)
    if fewer_costly > 0 and len(best.costly_blots) >= len(made.costly_blots):
        for die in _duplicated(plays.best, best) - _duplicated(plays.made, made):
            fact = reason("duplicates", die=die, at=best.costly_blots)
            yield Claim("duplication", weight * 1.1, reason("idea-duplication"), fact)


def fewer_blots(plays: Comparison) -> Reason | None:
    best, made = plays.risk.blots, plays.other_risk.blots
    return (
        reason("blots", best=len(best), made=len(made), at=made) if len(best) < len(made) else None
    )


def fewer_home_blots(plays: Comparison) -> Reason | None:
    _start, best, made = map(board_facts.home_blots, plays.sides)
    fact = reason("home-blots", best=len(best), made=len(made), at=tuple(made))
    return fact if len(best) < len(made) else None


def _is_no_safer(plays: Comparison) -> bool:
    """Fewer shots in one place may come with more at the back checkers."""
    best, made = plays.risk, plays.other_risk
    in_the_open = any(board_facts.BACK <= at < _DEEP and at not in made.blots for at in best.blots)
    if in_the_open and len(best.blots) > len(made.blots) and best.shots > made.shots:
        return True
    small = made.costly - best.costly < DIRECT_SHOT + 8 * in_the_open
    return small and (
        len(best.blots) > len(made.blots) or (in_the_open and best.shots > made.shots)
    )


def wrong_blot(plays: Comparison, point: int) -> Claim:
    shots = board_facts.shots(plays.made, [point])
    fact = reason("exposes", point=point, made=shots)
    if point >= board_facts.BACK:
        return Claim("back-checkers", 0.05, reason("idea-back-blot"), fact)
    return Claim("shots", 0.05, reason("idea-wrong-blot"), fact)


def _has_targets(plays: Comparison) -> bool:
    """Shots at back checkers count only where the opponent would care to take them."""
    if plays.their_board < STRONG_BOARD - 1:
        return False
    return any(
        at < plays.targets.stop for at in set(plays.other_risk.blots) - set(plays.risk.blots)
    )


def _count(code: str, best: int, made: int) -> Reason:
    return reason(code, best=best, made=made) if best else reason(f"no-{code}", made=made)


def _duplicated(position: Position, risk: Risk) -> set[int]:
    """The numbers that hit directly in two places."""
    theirs = position.opponent
    return {
        die
        for die in FACES
        if sum(at >= die and theirs[BAR - at + die] > 0 for at in risk.costly_blots) > 1
    }


def _why_safe(plays: Comparison) -> tuple[str, Reason]:
    start, best, made = plays.sides
    if (
        plays.risk.costly >= DIRECT_SHOT
        and not plays.other_hits
        and len(plays.risk.costly_blots) == 1 == len(plays.other_risk.costly_blots)
    ):
        return "shots", reason("idea-least-shots")
    if len(plays.other_hits) > len(plays.hits):
        return "boldness", reason("idea-no-hit")
    if 0 < plays.other_risk.costly < DIRECT_SHOT - 2:
        return "shots", reason("idea-indirect")
    rear = rearmost(start)
    if (
        not plays.risk.costly
        and plays.lead > 0
        and rear < board_facts.FAR_HOME + 3
        and min(start[rear], best[rear]) > 1 > made[rear] - 1
    ):
        return "pay-now", reason("idea-pay-later")
    if plays.their_board > max(plays.board, 2) or plays.their_board >= STRONG_BOARD:
        board = sorted(BAR - at for at in board_facts.points(plays.start.opponent) if at <= HOME)
        return "shots", reason("idea-their-board", theirs=plays.their_board, at=tuple(board))
    if plays.lead >= _MUCH_TO_LOSE:
        return "shots", reason("idea-safe-ahead", pips=plays.lead)
    return "shots", reason("idea-safe")


def _pay_now(plays: Comparison) -> Iterator[Claim]:
    start, best, made = plays.sides
    rear = rearmost(start)
    if rear >= BAR or plays.lead <= 0 or plays.hits or plays.risk.shots <= plays.other_risk.shots:
        return
    if rear >= board_facts.BACK and plays.best.opponent[BAR]:
        return
    if min(start[rear], made[rear]) > 1 >= best[rear] and rear < board_facts.FAR_HOME + 3:
        if plays.their_blots:
            idea = reason("idea-pay-now-blots", at=plays.their_blots)
        else:
            idea = reason("idea-pay-now")
        yield Claim("pay-now", 0.1, idea, reason("starts-clearing", point=rear))


def is_bolder(plays: Comparison) -> bool:
    return plays.risk.costly - plays.other_risk.costly >= _NOTABLY_MORE


def price(plays: Comparison) -> Reason:
    """The sentence that admits that the better play leaves more shots."""
    best, made = plays.risk, plays.other_risk
    whole = (best.shots, made.shots) == (best.costly, made.costly)
    code = "worth-shots" if whole else "worth-costly-shots"
    return reason(code, best=best.costly, made=made.costly)


def why_bold(plays: Comparison) -> Reason | None:
    """What makes being hit cheap here, if anything does."""
    if plays.board > max(plays.their_board, 2):
        return reason("bold-board", mine=plays.board, theirs=plays.their_board)
    if plays.their_board >= STRONG_BOARD:
        return None
    if plays.their_blots:
        return reason("bold-blots", at=plays.their_blots)
    if board_facts.anchors(plays.best.mover) - {BAR - 1}:
        return reason("bold-anchor")
    if plays.lead <= -CLEAR_LEAD:
        return reason("bold-behind", pips=-plays.lead)
    return None
