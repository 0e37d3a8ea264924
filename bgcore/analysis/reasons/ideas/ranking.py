"""Picks the heaviest claims as the explanation, and adds the better play's drawbacks."""

from bgcore.analysis import board_facts
from bgcore.analysis.board_facts import home_points
from bgcore.analysis.reasons.ideas import safety
from bgcore.analysis.reasons.ideas.comparison import Claim, Comparison
from bgcore.analysis.reasons.reason import Reason, Story, reason
from bgcore.rules import OFF

STRONG = 0.09
"""A claim of this weight explains most errors by itself."""
_SECOND_SHARE, _FACT_SHARE, _PLAN_SHARE = 0.35, 0.5, 0.75
"""Shares of the heaviest claim's weight that another needs to come second, or to replace it."""
_BEYOND = 4
"""A loss of so many times a claim's weight must have another cause."""

_HITS = ("hits", "hits-loose", "hits-several", "points-on")
_PLAN_FACTS = (
    *("makes", "makes-two", "makes-anchor", "keeps-anchor", "builds-prime", "points-on"),
    *("runs", "escapes", "clears", "breaks-contact", "hits-further", "safeties"),
)
"""Facts that often cause the fewer shots, and so make the better explanation."""
_DETAILS = ("builders", "slots", "keeps-slot", "unstacks", "avoids-stack", "keeps-spare", "zone")
_TIDYING = (*_DETAILS, "home-blots", "buries")
_SURE_GAINS = ("hits", "hits-several", "points-on", "runs", "escapes", "keeps-anchor")
"""These justify extra shots by themselves, so no reason for bold play is added."""
_BOLD_THEMES = ("distribution", "purity")
_NO_HITS = ("idea-no-hit", "idea-hit-later", "idea-outboarded")
DEFENSIVE = (
    *("idea-under-gun", "idea-back-blot", "idea-keep-anchor", "idea-anchor", "idea-landing"),
    *("idea-safe", "idea-safe-ahead", "idea-their-board", "idea-tidy"),
)
_WARY = ("idea-pay-now", "idea-pay-now-blots", *_NO_HITS, *DEFENSIVE)
"""“Play boldly” would contradict these ideas."""


def build_story(
    boards: Comparison, claims: list[Claim], loss: float, gammons: Reason | None
) -> Story:
    first = _leading(claims)
    sure = _is_sure(boards, first, loss)
    theme, reasons = first.theme, [first.idea if sure else reason("idea-mixed"), first.fact]
    second = next((claim for claim in claims if _adds(claim, first)), None)
    reasons += [second.fact] if second else []
    reasons += [gammons] if gammons else []
    if safety.is_bolder(boards):
        reasons.append(safety.price(boards))
        bold = safety.why_bold(boards) if sure else None
        if bold and theme in _BOLD_THEMES:
            theme, reasons = "boldness", [bold, *reasons[theme == "distribution" :]]
        elif bold and first.fact.code not in _SURE_GAINS and first.idea.code not in _WARY:
            reasons.append(bold)
    elif len(boards.other_hits) > len(boards.hits) and first.idea.code not in _NO_HITS:
        forgone = set(boards.other_hits) - set(boards.hits)
        reasons.append(reason("worth-hit", point=max(forgone)))
    if (given_up := _given_up(boards)) and first.fact.code != "opens":
        reasons.append(reason("gives-up", point=given_up))
    return Story(theme, tuple(reasons))


def _needed_share(claim: Claim) -> float:
    return _FACT_SHARE / 2 if claim.idea.code == "idea-home-point" else _FACT_SHARE


def _is_attack(claim: Claim) -> bool:
    return claim.fact.code in _HITS or claim.idea.code == "idea-close-board"


def _leading(claims: list[Claim]) -> Claim:
    """Shots and the places of spares often only follow from a plan. Then the plan is the idea."""
    first = claims[0]
    if first.fact.code in _TIDYING:
        share = _FACT_SHARE if first.fact.code in _DETAILS else _PLAN_SHARE
        plans = (each for each in claims if each.fact.code not in _TIDYING)
        return next((each for each in plans if each.weight >= share * first.weight), first)
    if first.fact.code not in safety.SHOTS:
        return first
    plans = (each for each in claims if each.fact.code in _PLAN_FACTS)
    plans = (each for each in plans if each.weight >= _needed_share(each) * first.weight)
    return next((each for each in claims if _is_attack(each)), next(plans, first))


def _given_up(boards: Comparison) -> int:
    """The best point of board or blockade that the better play alone breaks, or 0."""
    start, best, made = boards.sides
    if best[OFF] or (boards.bears_in and boards.lead > 0):
        return 0
    return next((at for at in (6, 5, 4, 7, 3) if min(start[at], made[at]) > 1 >= best[at]), 0)


def _is_sure(boards: Comparison, claim: Claim, loss: float) -> bool:
    """Whether to state the claim's idea. A small claim qualifies only if nothing larger differs."""
    code, (_start, best, made) = claim.fact.code, boards.sides
    given_up = _given_up(boards)
    if code in ("covers", "makes") and given_up:
        return not boards.waits_for_shot or home_points(best) > home_points(made)
    if claim.idea.code == "idea-home-point" and claim.fact.values["point"] == 1:
        return home_points(best) >= 5
    if code not in _TIDYING or not boards.start.contact:
        return True
    if given_up or loss > _BEYOND * claim.weight:
        return False
    if code in ("unstacks", "avoids-stack", "keeps-spare"):
        deeper = sum(best[1:3]) > sum(made[1:3]) or best[1] > made[1]
        return not deeper and best[board_facts.MIDPOINT + 1 :] == made[board_facts.MIDPOINT + 1 :]
    return True


def _adds(claim: Claim, first: Claim) -> bool:
    """Whether a second fact weighs enough, and is not the first in other words."""
    point, told = claim.fact.values.get("point"), first.fact.values
    row = told.get("at") if first.theme == "prime" else None
    return (
        claim.weight >= _SECOND_SHARE * first.weight
        and claim.fact.code != first.fact.code
        and claim.fact.code != "stays-back"
        and (claim.fact.code != "builders" or first.weight < STRONG)
        and (point is None or point != told.get("point") or claim.fact.code == "builders")
        and not (claim.fact.code in safety.SHOTS and first.fact.code == "exposes")
        and not (
            claim.fact.code in safety.SHOTS
            and first.theme != "duplication"
            and first.fact.code in safety.SHOTS
        )
        and not (claim.fact.code == "keeps" and isinstance(row, tuple) and point in row)
    )
