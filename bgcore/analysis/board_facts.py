"""What can be counted on the board after a play, from the side of the player who made it."""

from collections.abc import Collection
from functools import cache
from itertools import accumulate, groupby

from bgcore.rules import BAR, HAND, Position, Turn, plays
from bgcore.rules.dice import FACES, ROLLS, Dice, to_play, ways
from bgcore.rules.position import HOME, Side, distance, pips, rearmost
from bgcore.rules.referee import ACEY_DEUCEY
from bgcore.rules.steps import after, dice_to_play, single_steps, without

FAR_HOME = BAR - HOME
"""The lowest point of the opponent's home."""
BACK = FAR_HOME - 1
"""Back checkers and anchors stand on the opponent's bar-point or behind it."""
MIDPOINT = 13
ZONE = 11
_FEW_BACK = 6


def in_play(position: Position) -> range:
    """The points that an opposing checker has still to pass."""
    return range(BAR + 1 - rearmost(position.opponent), BAR)


def blots(position: Position) -> list[int]:
    return [point for point in in_play(position) if position.mover[point] == 1]


def points(side: Side) -> set[int]:
    return {point for point in range(1, BAR) if side[point] > 1}


def prime(position: Position) -> int:
    """The most points in a row that stand in an opposing checker's way."""
    return len(prime_points(position))


def hit_points(start: Position, played: Position) -> list[int]:
    """Where the play hit, from the rear forwards."""
    struck = (at for at in range(1, BAR) if played.opponent[at] < start.opponent[at])
    return [BAR - at for at in struck]


def back_checkers(side: Side) -> int:
    return sum(side[BACK:])


def pips_to_get_out(side: Side) -> int:
    """What the back checkers need to get past the opponent's bar-point."""
    return sum((at - BACK + 1) * side[at] for at in range(BACK, BAR + 1))


def waiting(side: Side) -> int:
    return side[BAR] + side[HAND]


def lead(position: Position) -> int:
    return pips(position.opponent) - pips(position.mover)


def builders(side: Side, point: int) -> int:
    """How many points have a spare checker or a blot within one die of this point."""
    return sum(side[point + die] not in (0, 2) for die in FACES)


def plays_in_full(position: Position, dice: Dice) -> bool:
    return len(dice_to_play(position, dice)) == len(to_play(dice))


def home_points(side: Side) -> int:
    return sum(count > 1 for count in side[1 : HOME + 1])


def home_blots(side: Side) -> list[int]:
    return [point for point in range(1, HOME + 1) if side[point] == 1]


def anchors(side: Side) -> set[int]:
    return {point for point in points(side) if point >= BACK}


def can_block(position: Position) -> bool:
    """Whether a side has the checkers for a board or a prime. If not, only hits and pips count."""
    return position.variant.checkers > HOME


def has_few_back(side: Side) -> bool:
    """With more, as early in Dutch or Acey-Deucey, advice about back checkers makes no sense."""
    return back_checkers(side) <= _FEW_BACK


def in_zone(side: Side) -> int:
    """The checkers that are near enough to join an attack."""
    return sum(side[1 : ZONE + 1])


def prime_points(position: Position) -> tuple[int, ...]:
    """The longest row of points in an opposing checker's way."""
    runs = groupby(in_play(position), lambda point: position.mover[point] > 1)
    return max((tuple(run) for held, run in runs if held), key=len, default=())


def blotting_rolls(position: Position) -> int:
    """How many of the mover's own 36 rolls would have to leave a blot, as the board stands."""

    @cache
    def stays_safe(reached: Position, due: tuple[int, ...]) -> bool:
        """It stops at the first safe play, since listing them all would freeze the page."""
        # A step can lift one blot and cover another.
        if len(blots(reached)) > 2 * len(due):
            return False
        return not due or any(
            stays_safe(after(reached, step), without(due, die))
            for die in set(due)
            for step in single_steps(reached, die)
        )

    return of_36([dice for dice in ROLLS if not stays_safe(position, dice_to_play(position, dice))])


def shots(position: Position, targets: Collection[int]) -> int:
    return of_36(hitting_rolls(position, targets))


def hitting_rolls(position: Position, targets: Collection[int]) -> frozenset[Dice]:
    """The opponent's rolls that can hit a blot on one of these points.

    An acey-deucey counts with the double that it names, but without the roll after that.
    """
    theirs, wanted = position.flipped(), {BAR - point for point in targets}
    return frozenset(dice for dice in ROLLS if wanted and _roll_hits(theirs, dice, wanted))


def of_36(rolls: Collection[Dice]) -> int:
    return sum(map(ways, rolls))


def _roll_hits(position: Position, dice: Dice, wanted: set[int]) -> bool:
    if _is_in_range(position, dice, wanted) and _can_hit(Turn.begin(position, dice), wanted):
        return True
    earns_double = position.variant.has_acey_deucey and dice == ACEY_DEUCEY
    return (
        earns_double
        and plays_in_full(position, dice)
        and any(
            _can_hit(Turn.begin(play.position, (die, die)), wanted)
            for play in plays(position, dice)
            for die in FACES
        )
    )


def _is_in_range(position: Position, dice: Dice, wanted: set[int]) -> bool:
    """Whether any checker stands at a distance that this roll makes. Most rolls end here."""
    mover, lengths = position.mover, {dice[1], *accumulate(to_play(dice))}
    places = (point + length for point in wanted for length in lengths)
    return any(mover[at] or (at == BAR and mover[HAND]) for at in places if at <= BAR)


def _can_hit(turn: Turn, wanted: set[int]) -> bool:
    """Tries only the steps that can lead to a hit, since listing every play would be too slow."""
    for source in range(HAND, 0, -1):
        for die in dict.fromkeys(turn.due) if turn.position.mover[source] else ():
            if _may_lead_to_hit(turn, source, die, wanted) and (onward := turn.then(source, die)):
                step = onward.steps[-1]
                if (step.hits and step.target in wanted) or _can_hit(onward, wanted):
                    return True
    return False


def _may_lead_to_hit(turn: Turn, source: int, die: int, wanted: set[int]) -> bool:
    if turn.position.must_enter:
        return source >= BAR
    rest = without(turn.due, die)
    stops = [distance(source) - die - sum(rest[:count]) for count in range(len(rest) + 1)]
    if not turn.position.mover_may_hit:
        return any(stop <= HOME for stop in stops[:-1])
    return not wanted.isdisjoint(stops)
