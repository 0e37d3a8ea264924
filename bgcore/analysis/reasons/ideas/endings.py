"""Breaking contact, bearing in, racing and bearing off."""

from collections.abc import Iterator

from bgcore.analysis import board_facts
from bgcore.analysis.reasons.ideas.comparison import Claim, Comparison
from bgcore.analysis.reasons.reason import Reason, reason
from bgcore.rules import BAR, HAND, OFF
from bgcore.rules.position import HOME, Side, pips, rearmost


def claims(plays: Comparison) -> Iterator[Claim]:
    if not plays.start.contact:
        yield from _racing(plays)
        return
    best, made, lead = plays.best, plays.made, plays.lead
    if made.contact and not best.contact:
        idea = reason("idea-race", pips=lead) if lead > 1 else reason("idea-get-out")
        yield Claim("race", 0.18, idea, reason("breaks-contact"))
    if best.contact and not made.contact:
        idea = reason("idea-hold", pips=-lead) if lead < -1 else reason("idea-contact")
        yield Claim("holding", 0.18, idea, reason("keeps-contact"))
    yield from _coming_home(plays)
    off = best.mover[OFF] - made.mover[OFF]
    if off > 0:
        worth = 0.03 if plays.start.variant.pays_by_checker else 0.045
        yield Claim("bear-off", worth * off, reason("idea-checkers-off"), borne_off(plays))


def _coming_home(plays: Comparison) -> Iterator[Claim]:
    start, best, made = plays.sides
    rear, last = rearmost(start), rearmost(best)
    if rear >= board_facts.BACK or not plays.best.contact:
        return
    theme = "bearing-in" if plays.bears_in else "race"
    left_behind = made[rear] > 1 or (made[rear] and start[rear] > 1 and plays.bears_in)
    if left_behind and not best[rear] and plays.lead > 0:
        yield Claim(theme, 0.085, reason("idea-clear-rear"), reason("clears", point=rear))
    elif made[rear] > 1 and not best[rear] and plays.start.opponent[BAR] and plays.board >= 3:
        yield Claim(theme, 0.06, reason("idea-clear-on-bar"), reason("clears", point=rear))
    elif (
        made[last] > best[last] == 2
        and last == rearmost(made)
        and plays.lead > 0
        and plays.comes_home
        and plays.risk.shots <= plays.other_risk.shots
    ):
        yield Claim(theme, 0.035, reason("idea-prepare"), reason("strips-rear", point=last))
    left, others = (sum(at > HOME for at in board_facts.points(side)) for side in (best, made))
    if (
        left < others
        and plays.lead > 0
        and plays.their_anchors
        and best[rear] >= made[rear]
        and not plays.risk.shots
    ):
        fact = reason("to-clear", best=left, made=others)
        yield Claim(theme, 0.045, reason("idea-clear-points"), fact)
    if plays.bears_in and plays.their_anchors and best[OFF] < made[OFF]:
        left, others = (sum(side[max(plays.their_anchors) + 1 :]) for side in (best, made))
        if left < others and not plays.risk.shots:
            fact = reason("to-pass", best=left, made=others, point=max(plays.their_anchors))
            yield Claim(theme, 0.03, reason("idea-get-past"), fact)
    if plays.turn_ends and rear <= board_facts.MIDPOINT and not plays.risk.shots:
        ours, theirs = map(board_facts.blotting_rolls, (plays.best, plays.made))
        if ours < theirs * 0.8 and not plays.other_risk.shots:
            fact = reason("safer-next", best=ours, made=theirs)
            yield Claim("bearing-in", 0.03 + (theirs - ours) / 100, reason("idea-next-roll"), fact)


def borne_off(plays: Comparison) -> Reason:
    start, best, made = (side[OFF] for side in plays.sides)
    return reason("bears-off", best=best - start, made=made - start)


def _pips_to_home(side: Side) -> int:
    return sum((min(at, BAR) - HOME) * side[at] for at in range(HOME + 1, HAND + 1))


def _crossovers(side: Side) -> int:
    return sum((min(at, BAR) - 1) // HOME * side[at] for at in range(HOME + 1, HAND + 1))


def way_home(plays: Comparison, from_far_home: bool) -> Reason | None:
    """How the better play runs from a gammon, or from a backgammon."""
    _start, best, made = (sum(side[board_facts.FAR_HOME :]) for side in plays.sides)
    if best < made and (from_far_home or plays.start.contact):
        return reason("leaves-far-home", best=best, made=made)
    if from_far_home:
        return None
    if plays.best.mover[OFF] > plays.made.mover[OFF]:
        return borne_off(plays)
    claim = max(_homeward(plays), key=lambda claim: claim.weight)
    return claim.fact if claim.weight > 0 else None


def _homeward(plays: Comparison) -> Iterator[Claim]:
    """What gets the first checker off sooner."""
    start, best, made = plays.sides
    idea = reason("idea-bear-in")
    home, others = (sum(each[: HOME + 1]) - sum(start[: HOME + 1]) for each in (best, made))
    yield Claim("race", 0.06 * (home - others), idea, reason("brings-home", best=home, made=others))
    left, others = _crossovers(best), _crossovers(made)
    yield Claim("race", 0.05 * (others - left), idea, reason("crossovers", best=left, made=others))
    left, others = _pips_to_home(best), _pips_to_home(made)
    yield Claim("race", 0.02 * (others - left), idea, reason("pips-home", best=left, made=others))


def _racing(plays: Comparison) -> Iterator[Claim]:
    start, best, made = plays.sides
    theme = "bear-off" if plays.kind == "bear-off" else "race"
    weight = 0.15 * (best[OFF] - made[OFF])
    yield Claim("bear-off", weight, reason("idea-checkers-off"), borne_off(plays))
    yield from _homeward(plays)
    fact = reason("pips", best=pips(best), made=pips(made))
    yield Claim(theme, 0.03 * (pips(made) - pips(best)), reason("idea-no-waste"), fact)
    gaps = [at for at in range(HOME, 0, -1) if best[at] and not (start[at] or made[at])]
    if gaps and sum(map(bool, best[1 : HOME + 1])) > sum(map(bool, made[1 : HOME + 1])):
        yield Claim(theme, 0.04, reason("idea-gaps"), reason("fills", point=gaps[0]))
    # The high points want more checkers than the low ones.
    thin = [
        at
        for at in range(HOME, 0, -1)
        if 0 < start[at] <= 1 + (at > 3) and best[at] > start[at] >= made[at]
    ]
    if thin:
        yield Claim(theme, 0.03, reason("idea-smooth"), reason("thickens", point=thin[0]))
    deep = next((at for at in (1, 2, 3) if made[at] != best[at]), 0)
    if deep and made[deep] > max(best[deep], start[deep]):
        yield Claim(theme, 0.025, reason("idea-no-waste"), reason("buries", point=deep))
