"""Finds the steps behind a play as people write it: in any order, with stopovers left out."""

from collections.abc import Iterator
from typing import NamedTuple

from bgcore.errors import IllegalActionError
from bgcore.language import _
from bgcore.rules.position import BAR, HAND, OFF, Position
from bgcore.rules.refusals import unplayed, why_not
from bgcore.rules.turn import Turn


class Hop(NamedTuple):
    """One checker's move, with one or more dice. From BAR it may also come from the hand."""

    source: int
    target: int


def resolve(turn: Turn, hops: tuple[Hop, ...]) -> Turn:
    """The completed turn. A stopover that is left out hits only if it has to.

    Raises IllegalActionError, also when the hops could hit either of two blots.
    """
    named = {hop.target for hop in hops}
    found: list[Turn] = []
    for way in (way for reading in _readings(turn, hops) for way in _ways(turn, reading)):
        if all(step.target in named for step in way.steps if step.hits):
            return way
        found.append(way)
    if not found:
        raise _why_not_hops(turn, hops)
    best = min(found, key=lambda way: way.hits)
    if any(way.hits == best.hits and way.position != best.position for way in found):
        raise IllegalActionError(
            "ambiguous", _("That can hit either of two blots. Name the point it stops on.")
        )
    return best


def leading_to(turn: Turn, wanted: Position) -> Turn | None:
    """The legal play with this result, if there is one that can be made from the rear forwards."""
    if turn.complete:
        return turn if turn.position == wanted else None
    mover = turn.position.mover
    source = next((at for at in range(HAND, OFF, -1) if mover[at] > wanted.mover[at]), OFF)
    ways = (leading_to(onward, wanted) for onward in turn.continuations(source)) if source else ()
    return next(filter(None, ways), None)


def _source(turn: Turn, hop: Hop) -> int:
    return turn.entrance if hop.source == BAR else hop.source


def _readings(turn: Turn, hops: tuple[Hop, ...]) -> Iterator[tuple[Hop, ...]]:
    """In Dutch, 15/12*/6 may be 9/6, which earns the right to hit, and then 15/12*/9."""
    yield hops
    if not turn.position.mover_may_hit:
        for index, (source, target) in enumerate(hops):
            for relay in range(target + 1, min(source, BAR)):
                if turn.position.mover[relay]:
                    parts = Hop(source, relay), Hop(relay, target)
                    yield hops[:index] + parts + hops[index + 1 :]


def _ways(turn: Turn, hops: tuple[Hop, ...]) -> Iterator[Turn]:
    if not hops and turn.complete:
        yield turn
    for hop in dict.fromkeys(hops):
        index = hops.index(hop)
        for onward in turn.continuations(_source(turn, hop)):
            landed = onward.steps[-1].target
            if landed >= hop.target:
                rest = () if landed == hop.target else (Hop(landed, hop.target),)
                yield from _ways(onward, hops[:index] + rest + hops[index + 1 :])


def _why_not_hops(turn: Turn, hops: tuple[Hop, ...]) -> IllegalActionError:
    """Plays what can be played, and blames the first hop that is left."""
    for index, hop in enumerate(hops):
        if hop.source != OFF and (onward := turn.routes(_source(turn, hop)).get(hop.target)):
            return _why_not_hops(onward, hops[:index] + hops[index + 1 :])
    if hops:
        return why_not(turn, _source(turn, hops[0]), hops[0].target)
    return unplayed(turn.due[0])
