"""What each principle's words take for granted about the position.

Where that is not so, a more modest principle is stated, or none.
"""

from collections.abc import Callable
from typing import NamedTuple

from bgcore.analysis import board_facts
from bgcore.analysis.reasons.ideas.comparison import STRONG_BOARD, Claim, Comparison
from bgcore.analysis.reasons.ideas.contrast import tells_apart
from bgcore.analysis.reasons.ideas.safety import fewer_home_blots
from bgcore.analysis.reasons.reason import reason
from bgcore.rules import BAR
from bgcore.rules.dice import FACES
from bgcore.rules.position import HOME

_FULL_PRIME = 6
_SAFER = 0.7
_GOOD_POINTS = range(3, HOME + 2)
_TO_PRIME, _TO_ATTACK = 8, 6
"""The fewest checkers still in play with which a side can do so."""


class _Premise(NamedTuple):
    holds: Callable[[Comparison, int], bool]
    """Is given the point that the claim's fact names, or 0."""
    otherwise: str = ""


def _can_prime(plays: Comparison, _point: int) -> bool:
    return sum(plays.start.opponent[4:]) >= _TO_PRIME


def _can_attack(plays: Comparison, _point: int) -> bool:
    return sum(plays.start.opponent[3:]) >= _TO_ATTACK and (
        not plays.their_board_is_dead or plays.their_board >= STRONG_BOARD
    )


def _can_escape(plays: Comparison, _point: int) -> bool:
    return board_facts.prime(plays.start) < _FULL_PRIME


def _can_anchor(plays: Comparison, _point: int) -> bool:
    return board_facts.back_checkers(plays.best.opponent) > 1


def _is_threatened(plays: Comparison, point: int) -> bool:
    """A tempo is worth something against a threat, or where the hit can have no other aim."""
    return bool(plays.other_risk.costly or plays.their_anchors) or point not in _GOOD_POINTS


def _blocks(plays: Comparison, point: int) -> bool:
    theirs = plays.best.opponent
    return point <= HOME + 4 or any(theirs[BAR - point + die] for die in FACES)


def _has_points_to_make(plays: Comparison, _point: int) -> bool:
    mine, theirs = plays.best.mover, plays.best.opponent
    return any(mine[at] < 2 and theirs[BAR - at] < 2 for at in _GOOD_POINTS)


def _plays_for_hits(plays: Comparison, point: int) -> bool:
    """Coming home past an anchor, a home point in front of it is there to block."""
    return not plays.comes_home or point < min(plays.their_anchors, default=BAR)


def _is_much_safer(plays: Comparison, _point: int) -> bool:
    """A play that still leaves most of the shots is not the safe one."""
    best, made = plays.risk, plays.other_risk
    return best.costly <= _SAFER * made.costly or len(best.blots) < len(made.blots)


def _has_blots_to_tidy(plays: Comparison, _point: int) -> bool:
    return fewer_home_blots(plays) is not None and not plays.bears_in


def _is_fought_over(plays: Comparison, _point: int) -> bool:
    """Against a side that has only a straggler left, all depends on holding that checker."""
    return not plays.contains


_PREMISES = {
    "idea-take-shot": _Premise(lambda plays, _: plays.board >= STRONG_BOARD, "idea-hit"),
    "idea-front-checker": _Premise(lambda _, point: point in _GOOD_POINTS, "idea-right-hit"),
    "idea-lone-checker": _Premise(_can_escape, "idea-attack-from-prime"),
    "idea-fight": _Premise(_can_anchor, "idea-slot"),
    "idea-tempo": _Premise(_is_threatened, "idea-no-anchor"),
    "idea-ammunition": _Premise(_is_fought_over, "idea-close-in"),
    "idea-builders": _Premise(_is_fought_over, "idea-close-in"),
    "idea-blocking-point": _Premise(_blocks, "idea-safe-point"),
    "idea-home-point": _Premise(_plays_for_hits, "idea-blocking-point"),
    "idea-keep-board": _Premise(_plays_for_hits, "idea-keep-block"),
    "idea-purity": _Premise(_has_points_to_make, "idea-spares-high"),
    "idea-tidy-board": _Premise(_has_blots_to_tidy),
    "idea-safe": _Premise(_is_much_safer),
    "idea-safe-ahead": _Premise(_is_much_safer),
    "idea-their-board": _Premise(_is_much_safer),
    "idea-get-moving": _Premise(_is_fought_over, "idea-round-to-contain"),
    "idea-advanced-anchor": _Premise(_can_prime),
    "idea-higher-anchor": _Premise(_can_prime),
    "idea-split": _Premise(_can_prime, "idea-small-split"),
    "idea-last-checker": _Premise(_can_prime, "idea-extricate"),
    "idea-anchor": _Premise(_can_attack),
    "idea-keep-anchor": _Premise(_can_attack),
    "idea-spare-back": _Premise(lambda plays, point: plays.best.mover[point] == 1),
}


def _holds(plays: Comparison, claim: Claim) -> bool:
    premise, point = _PREMISES.get(claim.idea.code), claim.fact.values.get("point")
    return premise is None or premise.holds(plays, point if isinstance(point, int) else 0)


def fitted_to(plays: Comparison, claim: Claim) -> Claim:
    """The claim with a principle that fits, or else with little weight."""
    if _holds(plays, claim):
        return claim
    if otherwise := _PREMISES[claim.idea.code].otherwise:
        return claim._replace(idea=reason(otherwise))
    return claim._replace(weight=claim.weight / 2)


def applies(plays: Comparison, claim: Claim) -> bool:
    """Whether the claim's principle may be stated."""
    return _holds(plays, claim) and tells_apart(plays, claim)
