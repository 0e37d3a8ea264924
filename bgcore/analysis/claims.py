"""The ways in which the best play's board is better than that of the play made.

Every claim is a count from `facts`. Its weight, a rough equity, only decides which are told.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bgcore.analysis import facts
from bgcore.analysis.facts import BACK, FAR_HOME
from bgcore.language import _, ngettext
from bgcore.rules import BAR, HAND, OFF, Position
from bgcore.rules.position import HOME, pips, rearmost

_WORTH = {1: 0.01, 2: 0.03, 3: 0.06, 4: 0.1, 5: 0.14, 6: 0.16, 7: 0.09, 8: 0.08, 9: 0.05, 13: 0.05}
_OTHER_WORTH = 0.04
_ANCHOR_WORTH = {18: 0.09, 19: 0.08, 20: 0.13, 21: 0.11, 22: 0.07, 23: 0.05, 24: 0.04}
_NEXT_TO_MAKE = (6, 5, 4, 7, 3)
_SHORTEST_PRIME = 4
_CLEAR_RACE = 8
_STACK = 5
_DEEP = 2
_FEW_BACK = 5
"""With more at the back, as early in the rule sets that enter, no one speaks of back checkers."""


class Claim(NamedTuple):
    theme: str
    weight: float
    sentence: str
    """With `{play}` for its subject, and fields for the values."""
    values: Mapping[str, float] = {}


class Boards(NamedTuple):
    """All from the side of the player who moves."""

    start: Position
    best: Position
    made: Position


def board_claims(boards: Boards) -> Iterator[Claim]:
    if not boards.start.contact:
        yield from _racing(boards)
        return
    for find in (_hits, _entering, _contact, _bearing_off):
        yield from find(boards)
    if boards.best.contact:
        for find in (_points, _prime, _spares):
            yield from find(boards)
        if _has_few_back(boards):
            yield from _anchor(boards)
            yield from _back_checkers(boards)


def versus(best: float, made: float, **others: float) -> dict[str, float]:
    return {"best": best, "made": made, **others}


def _has_few_back(boards: Boards) -> bool:
    return facts.back_checkers(boards.start.mover) <= _FEW_BACK


def _hits(boards: Boards) -> Iterator[Claim]:
    start, best, made = boards
    hits, others = facts.hit_points(start, best), facts.hit_points(start, made)
    # A checker hit on the mover's point p loses p pips.
    weight = 0.08 * (len(hits) - len(others)) + 0.008 * (sum(hits) - sum(others))
    values = versus(sum(hits), sum(others), count=len(hits), point=max(hits, default=0))
    if not hits or len(hits) < len(others):
        return
    if len(hits) == len(others):
        sentence = _("{play} sets your opponent back {best} pips instead of {made}.")
    elif len(hits) > 1:
        sentence = _("{play} hits {count} checkers.")
    elif hits[0] > HOME:
        sentence = _("{play} hits on the {point}-point and sets your opponent back {best} pips.")
    elif start.variant.bar_enters_first and not facts.waiting(start.opponent):
        sentence = _("{play} hits on your {point}-point, so your opponent must enter first.")
    else:
        sentence = _("{play} hits on your {point}-point.")
    yield Claim("tempo", weight, sentence, values)


def _entering(boards: Boards) -> Iterator[Claim]:
    start, best, made = boards
    if best.mover_may_hit and not made.mover_may_hit:
        yield Claim("tempo", 0.1, _("{play} brings a checker home and earns the right to hit."))
    elif not best.mover_may_hit:
        front, other = (
            next(at for at, count in enumerate(each.mover) if count) for each in (best, made)
        )
        sentence = _("{play} heads for home and the right to hit, reaching the {point}-point.")
        yield Claim("tempo", 0.012 * min(other - front, 5), sentence, {"point": front})
    entered, others = (
        facts.waiting(start.mover) - facts.waiting(each.mover) for each in (best, made)
    )
    sentence = ngettext(
        "{play} enters {best} checker instead of {made}.",
        "{play} enters {best} checkers instead of {made}.",
        entered,
    )
    yield Claim("entering", 0.035 * (entered - others), sentence, versus(entered, others))


def _point_worths(position: Position, below: int) -> dict[int, float]:
    # Against a checker on the bar every home point counts, however deep.
    least = 0.06 if position.opponent[BAR] else 0
    return {
        point: max(_WORTH[point], least) if point <= HOME else _WORTH.get(point, _OTHER_WORTH)
        for point in facts.points(position.mover)
        if point <= HOME or (point < below and point in facts.in_play(position))
    }


def _points(boards: Boards) -> Iterator[Claim]:
    start, best, made = boards
    below = BACK if _has_few_back(boards) else BAR
    held, others = _point_worths(best, below), _point_worths(made, below)
    weight = sum(held.values()) - sum(others.values())
    more = sorted(held.keys() - facts.points(made.mover), key=lambda point: -held[point])
    if not more:
        return
    new = [point for point in more if start.mover[point] < 2]
    if more[0] not in new:
        sentence = _("{play} keeps your {point}-point.")
    elif len(new) > 1:
        sentence = _("{play} makes your {point}-point and your {other}-point.")
    else:
        sentence = _("{play} makes your {point}-point.")
    other = new[1] if len(new) > 1 else 0
    yield Claim("points", weight, sentence, {"point": more[0], "other": other})


def _anchor(boards: Boards) -> Iterator[Claim]:
    start, best, made = boards
    held, others = (facts.points(each.mover) & _ANCHOR_WORTH.keys() for each in (best, made))
    point = max(held - others, key=_ANCHOR_WORTH.__getitem__, default=None)
    if point is None or point not in facts.in_play(best):
        return
    lost = max((_ANCHOR_WORTH[each] for each in others - held), default=0)
    # A second anchor adds less than the first.
    weight = (_ANCHOR_WORTH[point] - lost) / (2 if held & others else 1)
    if start.mover[point] > 1:
        sentence = _("{play} keeps your anchor on the {point}-point.")
    else:
        sentence = _("{play} makes an anchor on the {point}-point.")
    yield Claim("anchor", weight, sentence, {"point": point})


def _prime(boards: Boards) -> Iterator[Claim]:
    before, best, made = map(facts.prime, boards)
    # A hit alone can put more of the same points in a checker's way.
    same_points = facts.prime(boards.made._replace(opponent=boards.best.opponent)) >= best
    if best < _SHORTEST_PRIME or same_points:
        return
    if min(boards.best.mover[1 : HOME + 1]) > 1 >= min(boards.made.mover[1 : HOME + 1]):
        sentence = _("{play} leaves your home board closed.")
    elif best > before:
        sentence = _("{play} builds a prime of {best} points in a row.")
    else:
        sentence = _("{play} keeps a prime of {best} points in a row.")
    yield Claim("prime", 0.025 * best * min(best - made, 2), sentence, {"best": best})


def _spares(boards: Boards) -> Iterator[Claim]:
    start, best, made = (each.mover for each in boards)
    if rearmost(best) <= HOME:
        return
    buried, others = (sum(each[1 : _DEEP + 1]) for each in (best, made))
    sentence = _(
        "{play} buries fewer checkers: {best} on your two lowest points instead of {made}."
    )
    yield Claim("distribution", 0.045 * (others - buried), sentence, versus(buried, others))
    stack = max(range(HOME, BAR), key=made.__getitem__)
    if made[stack] >= _STACK and best[stack] < min(start[stack], made[stack]):
        sentence = _("{play} unstacks your {point}-point, to {best} checkers instead of {made}.")
        if best[stack] > 1:
            yield Claim(
                "distribution", 0.022, sentence, versus(best[stack], made[stack], point=stack)
            )
    free = (at for at in _NEXT_TO_MAKE if boards.best.opponent[BAR - at] < 2 and best[at] < 2)
    point = next(free, None)
    if point is None or made[point] > 1 or point not in facts.in_play(boards.best):
        return
    if best[point] and not (start[point] or made[point] or boards.start.opponent[BAR - point]):
        yield Claim("distribution", 0.03, _("{play} starts your {point}-point."), {"point": point})
    aimed, others = facts.builders(best, point), facts.builders(made, point)
    if aimed > 1 and best[point] >= made[point]:
        sentence = _("{play} aims {best} builders at your {point}-point instead of {made}.")
        values = versus(aimed, others, point=point)
        yield Claim("distribution", 0.025 * (aimed - others), sentence, values)


def _back_checkers(boards: Boards) -> Iterator[Claim]:
    start, best, made = (each.mover for each in boards)
    before, left, others = map(facts.back_checkers, (start, best, made))
    lead = facts.lead(boards.best)
    values = versus(left, others, pips=abs(lead))
    if left < min(before, others) and lead >= _CLEAR_RACE:
        sentence = _("{play} runs a back checker while you lead the race by {pips} pips.")
        yield Claim("race", 0.07, sentence, values)
    elif left < min(before, others):
        sentence = _("{play} runs a back checker, leaving {best} behind instead of {made}.")
        yield Claim("back-checkers", 0.04, sentence, values)
    elif left > others and lead <= -_CLEAR_RACE:
        sentence = _("{play} stays back while you trail in the race by {pips} pips.")
        yield Claim("race", 0.05, sentence, values)
    elif left == others and left:
        front, other, old = (
            next((at for at in range(BACK, BAR) if each[at]), BAR) for each in (best, made, start)
        )
        if front < min(other, old) and best[front] == 1 and front != FAR_HOME:
            if start[old] == before > 1 and old < BAR and best[old] == before - 1:
                sentence = _("{play} splits your back checkers, to the {point}-point.")
            else:
                sentence = _("{play} moves a back checker up to the {point}-point.")
            yield Claim("back-checkers", 0.035, sentence, {"point": front})


def _contact(boards: Boards) -> Iterator[Claim]:
    _start, best, made = boards
    lead = facts.lead(best)
    if made.contact and not best.contact and lead >= _CLEAR_RACE:
        sentence = _("{play} breaks contact while you lead the race by {pips} pips.")
        yield Claim("race", 0.15, sentence, {"pips": lead})
    if best.contact and not made.contact and lead < -1:
        sentence = _("{play} keeps contact while you trail in the race by {pips} pips.")
        yield Claim("race", 0.15, sentence, {"pips": -lead})


def _bearing_off(boards: Boards) -> Iterator[Claim]:
    start, best, made = (each.mover for each in boards)
    rear = rearmost(start)
    if rear < BACK and start[rear] > 1 and made[rear] and not best[rear]:
        yield Claim("points", 0.05, _("{play} clears your {point}-point."), {"point": rear})
    # With contact, more checkers off is a gain in itself only where they are paid for.
    if boards.start.variant.pays_by_checker:
        yield borne_off(boards, 0.03)


def borne_off(boards: Boards, worth: float) -> Claim:
    """With this worth for each checker more."""
    off, others = (each.mover[OFF] - boards.start.mover[OFF] for each in boards[1:])
    sentence = ngettext(
        "{play} bears off {best} checker instead of {made}.",
        "{play} bears off {best} checkers instead of {made}.",
        off,
    )
    return Claim("race", worth * (off - others), sentence, versus(off, others))


def _racing(boards: Boards) -> Iterator[Claim]:
    start, best, made = (each.mover for each in boards)
    yield borne_off(boards, 0.12)
    home, others = (sum(each[: HOME + 1]) - sum(start[: HOME + 1]) for each in (best, made))
    sentence = ngettext(
        "{play} brings {best} checker home instead of {made}.",
        "{play} brings {best} checkers home instead of {made}.",
        home,
    )
    yield Claim("race", 0.06 * (home - others), sentence, versus(home, others))
    left, others = (
        sum((min(at, BAR) - HOME) * each[at] for at in range(HOME + 1, HAND + 1))
        for each in (best, made)
    )
    sentence = _("{play} cuts the pips needed to get home to {best} instead of {made}.")
    yield Claim("race", 0.02 * (others - left), sentence, versus(left, others))
    sentence = _("{play} cuts your pip count to {best} instead of {made}.")
    yield Claim("race", 0.03 * (pips(made) - pips(best)), sentence, versus(pips(best), pips(made)))
    gaps = [at for at in range(HOME, 0, -1) if best[at] and not (start[at] or made[at])]
    if gaps and sum(map(bool, best[1 : HOME + 1])) > sum(map(bool, made[1 : HOME + 1])):
        yield Claim("race", 0.03, _("{play} fills your empty {point}-point."), {"point": gaps[0]})
