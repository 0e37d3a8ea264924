"""The kind of a position, as players name it. See docs/statistics.md."""

from collections.abc import Callable

from bgcore.analysis.board_facts import (
    BACK,
    FAR_HOME,
    MIDPOINT,
    anchors,
    home_points,
    in_zone,
    points,
    prime,
    waiting,
)
from bgcore.language import N_
from bgcore.rules import BAR, HAND, OFF, Position
from bgcore.rules.position import HOME, Side, pips, rearmost

KINDS = {
    "opening": N_("Opening"),
    "middle-game": N_("Middle game"),
    "blitz": N_("Blitz"),
    "priming-battle": N_("Priming battle"),
    "holding-game": N_("Holding game"),
    "mutual-holding-game": N_("Mutual holding game"),
    "back-game": N_("Back game"),
    "containment": N_("Containment"),
    "bearing-in": N_("Bearing in against contact"),
    "race": N_("Race"),
    "bear-off": N_("Bear-off"),
}
"""In the order of a game. The keys are stored, so they must not change."""

_NEARLY_HOME = 9
_HIGH_ANCHORS = range(BACK, 23)


def kind_of(position: Position) -> str:
    """A key of KINDS. With contact, it is the same whichever side is to move."""
    if not position.contact:
        return "bear-off" if rearmost(position.mover) <= HOME else "race"
    views = position, position.flipped()
    return next((kind for kind, fits in _TESTS if any(map(fits, views))), "middle-game")


def _is_spent(side: Side) -> bool:
    """About half of the checkers are buried on the three lowest points."""
    return sum(side[1:4]) >= 7


def _blockade(position: Position) -> int:
    """The most points that the mover holds of six in a row, ahead of a checker still back."""
    last = BAR - rearmost(position.opponent)
    if last > HOME:
        return 0
    held = points(position.mover)
    return max(len(held.intersection(range(low, low + 6))) for low in range(max(last, 1) + 1, 8))


def _contains(position: Position) -> bool:
    """The opponent has a straggler or two, and the rest of its game is spent or walled in."""
    mover, opponent = position.mover, position.opponent
    stragglers = sum(opponent[MIDPOINT:])
    if not 0 < stragglers <= 3 or mover[OFF] or rearmost(mover) <= HOME:
        return False
    if opponent[OFF] or rearmost(opponent) < FAR_HOME or anchors(opponent):
        return bool(opponent[OFF])
    if _is_spent(mover) and anchors(mover):
        return False
    if rearmost(mover) <= _NEARLY_HOME:
        return prime(position) > 5 and home_points(mover) < 5
    return _is_spent(opponent) or (_blockade(position) >= 5 and not anchors(mover))


def _bears_in(position: Position) -> bool:
    mover = position.mover
    if _plays_back(position.flipped()):
        return rearmost(mover) <= HOME
    return rearmost(mover) <= _NEARLY_HOME


def _plays_back(position: Position) -> bool:
    deep = [point for point in anchors(position.mover) if point >= FAR_HOME]
    behind = pips(position.mover) - pips(position.opponent)
    return len(deep) >= 2 and behind >= 50 and not position.mover[HAND]


def _blitzes(position: Position) -> bool:
    mover, opponent = position.mover, position.opponent
    if anchors(opponent) or opponent[HAND] or in_zone(mover) < 8:
        return False
    if not opponent[BAR] or sum(opponent[FAR_HOME:]) < 2 or sum(mover[BACK:]) > 3:
        return False
    # Against a prime, a checker that is sent back costs the attacker too much.
    return home_points(mover) + opponent[BAR] >= 4 and _blockade(position.flipped()) < 4


def _primes(position: Position) -> bool:
    """Each side has checkers behind a prime, or behind five points of six."""
    return all(
        (prime(view) >= 4 or _blockade(view) >= 5)
        and rearmost(view.opponent) >= FAR_HOME
        and not anchors(view.opponent).intersection(range(BACK, 22))
        for view in (position, position.flipped())
    )


def _hold_each_other(position: Position) -> bool:
    return not _opens(position) and all(
        anchors(side).intersection(_HIGH_ANCHORS) for side in (position.mover, position.opponent)
    )


def _holds(position: Position) -> bool:
    """The opponent's back checkers have got away, and have still to pass a point of the mover's."""
    mover, ahead = position.mover, rearmost(position.opponent)
    if ahead >= FAR_HOME or anchors(position.opponent):
        return False
    outposts = [point for point in points(mover) if point >= MIDPOINT and BAR - point < ahead]
    return bool(anchors(mover) or (outposts and rearmost(mover) < BACK))


def _opens(position: Position) -> bool:
    """Few checkers have left the places where they began."""
    start = Position.start(position.variant).mover
    sides = position.mover, position.opponent
    if position.variant.starts_in_hand:
        return sum(map(waiting, sides)) > start[HAND]
    moved = sum(max(now - then, 0) for side in sides for now, then in zip(side, start, strict=True))
    return moved <= sum(start) * 0.6


_TESTS: tuple[tuple[str, Callable[[Position], bool]], ...] = (
    ("containment", _contains),
    ("bearing-in", _bears_in),
    ("back-game", _plays_back),
    ("priming-battle", _primes),
    ("blitz", _blitzes),
    ("mutual-holding-game", _hold_each_other),
    ("opening", _opens),
    ("holding-game", _holds),
)
"""The first that fits either side names the position."""
