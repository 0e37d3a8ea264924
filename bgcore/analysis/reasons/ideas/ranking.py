"""Picks the heaviest claims as the explanation, and adds the better play's drawbacks."""

from collections.abc import Iterator

from bgcore.analysis import board_facts
from bgcore.analysis.board_facts import home_points
from bgcore.analysis.reasons.ideas import safety
from bgcore.analysis.reasons.ideas.comparison import Claim, Comparison
from bgcore.analysis.reasons.ideas.premises import applies
from bgcore.analysis.reasons.reason import Reason, Story, reason
from bgcore.analysis.reasons.wording import fitted
from bgcore.rules import OFF

STRONG = 0.09
"""A claim of this weight explains most errors by itself."""
_SECOND_SHARE, _FACT_SHARE, _PLAN_SHARE = 0.35, 0.5, 0.6
"""Shares of the heaviest claim's weight that another needs to come second, or to replace it."""
_BEYOND = 4
"""A loss of so many times a claim's weight must have another cause."""

_HITS = ("hits", "hits-loose", "hits-several", "points-on")
_PLAN_FACTS = (
    *("covers", "makes", "makes-two", "makes-anchor", "keeps-anchor", "builds-prime", "points-on"),
    *("runs", "escapes", "clears", "breaks-contact", "hits-further", "safeties", "makes-instead"),
)
"""Facts that often cause the fewer shots, and so make the better explanation."""
_LASTING = (
    *("idea-home-point", "idea-higher-point", "idea-prime", "idea-point-on", "idea-get-moving"),
    *("idea-blocking-point", "idea-not-deep", "idea-get-out", "idea-keep-board"),
)
"""What these gain outlasts a turn's shots, so they lead even where they weigh much less."""
_DETAILS = ("builders", "slots", "keeps-slot", "unstacks", "avoids-stack", "keeps-spare", "zone")
_TIDYING = (*_DETAILS, "home-blots", "buries")
_BOLD_IDEAS = ("idea-builders", "idea-slot", "idea-unstack", "idea-flexible")
"""Where these cost shots, it is told why the shots can be afforded."""
_OTHER_HITS = ("hit-back", "other-hits", "other-hits-loose", "other-hits-more", "other-sends-back")
_NO_HITS = ("idea-no-hit", "idea-hit-later", "idea-outboarded", "idea-deep-hit", "idea-enough-hit")
DEFENSIVE = (
    *("idea-under-gun", "idea-back-blot", "idea-keep-anchor", "idea-anchor", "idea-landing"),
    *("idea-safe", "idea-safe-ahead", "idea-their-board", "idea-tidy"),
    *("idea-pay-now", "idea-pay-now-blots", "idea-indirect"),
)
DEVELOPING = (*_BOLD_IDEAS, "idea-ammunition", "idea-edge")
_WARY = (*_NO_HITS, *DEFENSIVE)
"""These fault a risk, so no word in favour of risk may go with them."""


def build_story(
    boards: Comparison,
    claims: list[Claim],
    loss: float,
    gammons: Reason | None,
    follows: Reason | None,
) -> Story:
    """The idea, one or two facts, and then the first of the rest for which there is room."""
    first = _leading(claims)
    rivals = (each for each in claims if _may_replace(each, first, loss))
    first = next((each for each in (first, *rivals) if _is_sure(boards, each, loss)), first)
    second = next((claim for claim in claims if _adds(claim, first)), None)
    theme, ideas = first.theme, [first.idea] * _is_sure(boards, first, loss)
    facts = [first.fact, *([second.fact] if second else [])]
    wary = any(each.idea.code in _WARY for each in (first, second) if each)
    bolder = safety.is_bolder(boards) and not wary
    costs = list(_costs(boards, first.idea, facts, bolder))
    if ideas and bolder and first.idea.code in _BOLD_IDEAS and (bold := safety.why_bold(boards)):
        theme, costs = "boldness", [bold]
    if follows and _is_told(follows, facts):
        follows = None
    # A player who chose the safer play, or the hit, wants to hear that it was weighed.
    rest = [gammons, *costs[:1], follows]
    return Story(theme, fitted([*ideas, *facts, *filter(None, rest)]))


def _may_replace(claim: Claim, first: Claim, loss: float) -> bool:
    share = _SECOND_SHARE if loss <= _BEYOND * claim.weight else _FACT_SHARE
    return claim.weight >= share * first.weight


def _costs(boards: Comparison, idea: Reason, facts: list[Reason], bolder: bool) -> Iterator[Reason]:
    """What the better play gives up, the most striking first."""
    codes = {fact.code for fact in facts}
    faulted = idea.code in _NO_HITS or not codes.isdisjoint(_OTHER_HITS)
    if len(boards.other_hits) > len(boards.hits) and not faulted:
        yield reason("worth-hit", point=max(set(boards.other_hits) - set(boards.hits)))
    if (given_up := _given_up(boards)) and codes.isdisjoint(("opens", "keeps-instead")):
        yield reason("gives-up", point=given_up)
    if bolder:
        yield safety.price(boards)


def _is_told(follows: Reason, facts: list[Reason]) -> bool:
    counted = any(fact.code in ("exposes", "hit-back") for fact in facts)
    return counted and follows.code == "reply-hits"


def _needed_share(claim: Claim) -> float:
    # An outside blot is covered for the sake of the shots.
    tidies = (claim.idea.code, claim.fact.code) == ("idea-blocking-point", "covers")
    return _FACT_SHARE / 2 if claim.idea.code in _LASTING and not tidies else _FACT_SHARE


def _is_plan(claim: Claim) -> bool:
    return claim.fact.code in _PLAN_FACTS or claim.idea.code in _LASTING


def _is_attack(claim: Claim) -> bool:
    return claim.fact.code in _HITS or claim.idea.code in ("idea-close-board", "idea-point-on")


def _implies(claim: Claim, other: Claim) -> bool:
    """A point made instead of a deep one says also that the other play buries checkers."""
    same = claim.fact.values.get("other") == other.fact.values.get("point")
    return same and (claim.fact.code, other.fact.code) == ("makes-instead", "buries")


def _leading(claims: list[Claim]) -> Claim:
    """Shots and the places of spares often only follow from a plan. Then the plan is the idea."""
    first = claims[0]
    if better_point := next((each for each in claims if _implies(each, first)), None):
        return better_point
    if first.fact.code in _TIDYING:
        share = _FACT_SHARE if first.fact.code in _DETAILS else _PLAN_SHARE
        plans = (each for each in claims if each.fact.code not in _TIDYING)
        return next((each for each in plans if each.weight >= share * first.weight), first)
    if first.fact.code not in safety.SHOTS:
        return first
    plans = (each for each in claims if _is_plan(each))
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
    if not applies(boards, claim):
        return False
    if code in ("covers", "makes") and given_up and claim.idea.code != "idea-point-on":
        return not boards.waits_for_shot or home_points(best) > home_points(made)
    if claim.idea.code == "idea-higher-point" and given_up and claim.fact.values["point"] == 2:
        return False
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
        and claim.fact.code not in ("stays-back", "pips-out")
        and not (claim.fact.code == "makes-instead" and claim.fact.values["other"] == 5)
        and not _implies(first, claim)
        and not (claim.fact.code == "starts-clearing" and point == told.get("other"))
        and (claim.fact.code not in _DETAILS or claim.weight >= _FACT_SHARE * first.weight)
        and not (claim.fact.code in _OTHER_HITS and first.fact.code in _OTHER_HITS)
        and (point is None or point != told.get("point") or claim.fact.code == "builders")
        and not (claim.fact.code in safety.SHOTS and first.fact.code == "exposes")
        and not (
            claim.fact.code in safety.SHOTS
            and first.theme != "duplication"
            and first.fact.code in safety.SHOTS
        )
        and not (claim.fact.code == "keeps" and isinstance(row, tuple) and point in row)
    )
