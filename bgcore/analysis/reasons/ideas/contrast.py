"""A principle is stated only if the better play follows it further than the play made.

The ideas that are not listed here are so by the fact that they come with.
"""

from collections.abc import Callable

from bgcore.analysis import board_facts
from bgcore.analysis.board_facts import BACK, MIDPOINT, ZONE
from bgcore.analysis.reasons.ideas.comparison import Claim, Comparison
from bgcore.rules import BAR, Position
from bgcore.rules.position import HOME

_Measure = Callable[[Position], int]
_BIDS = {18: 2, 19: 2, 20: 3, 21: 3, 22: 1}
"""How good an anchor a checker on each point would start."""
_TARGETS = {18: 7, 19: 4, 20: 4, 21: 4, 22: 2, 23: 1}
"""How glad the opponent is to hit there."""


def _points(lowest: int, highest: int) -> _Measure:
    return lambda after: sum(count > 1 for count in after.mover[lowest : highest + 1])


def _blocks(after: Position) -> int:
    held = sum(after.mover[at] > 1 for at in board_facts.in_play(after) if 3 <= at <= ZONE)
    return held + board_facts.prime(after)


def _progress(after: Position) -> int:
    return -board_facts.pips_to_get_out(after.mover)


def _spread(after: Position) -> int:
    return sum(map(bool, after.mover[BACK:BAR]))


def _bid(after: Position) -> int:
    return sum(worth for at, worth in _BIDS.items() if after.mover[at])


def _shelter(after: Position) -> int:
    """Minus the back blots that are worth attacking, and the builders aimed at them."""
    targets = (at for at in _TARGETS if after.mover[at] == 1)
    return -sum(
        _TARGETS[at] * (1 + board_facts.builders(after.opponent, BAR - at)) for at in targets
    )


def _started(after: Position) -> int:
    """The good points that have a checker, with the 5-point counted twice."""
    return sum(map(bool, after.mover[4 : HOME + 2])) + bool(after.mover[5])


_MEASURES: dict[str, _Measure] = {
    f"idea-{idea}": measure
    for measure, ideas in (
        (_points(1, HOME), ("home-point", "keep-board", "close-board")),
        (_points(1, BAR), ("safe-point", "keep-point")),
        (_points(HOME + 1, BACK - 1), ("landing",)),
        (_points(MIDPOINT - 1, BAR), ("link", "outfield")),
        (_points(BACK, BAR - 1), ("second-anchor", "two-anchors")),
        (_blocks, ("keep-block", "blocking-point")),
        (_progress, ("while-on-bar", "spare-back", "extricate", "get-moving", "free-back")),
        (_progress, ("last-checker", "run-ahead", "escape", "run-for-time", "round-to-contain")),
        (_spread, ("split-for-shot", "small-split")),
        (_bid, ("split",)),
        (_shelter, ("under-gun",)),
    )
    for idea in ideas
}
_ATTACKING = ("idea-close-board", "idea-ammunition")


def tells_apart(plays: Comparison, claim: Claim) -> bool:
    code = claim.idea.code
    if code in _ATTACKING and len(plays.other_hits) > len(plays.hits):
        return False
    if code == "idea-purity" and plays.best.mover[1] > plays.made.mover[1]:
        return False
    if code == "idea-slot":
        return _started(plays.best) >= _started(plays.made) + (claim.fact.values["point"] != 3)
    measure = _MEASURES.get(code)
    return measure is None or measure(plays.best) > measure(plays.made)
