"""What one die can do, and the plays that a roll allows."""

from collections.abc import Iterator
from enum import Enum
from functools import cache
from itertools import compress
from typing import NamedTuple

from bgcore.rules.dice import Dice, to_play
from bgcore.rules.position import BAR, HAND, HOME, OFF, Position, distance


class Step(NamedTuple):
    source: int
    target: int
    die: int
    hits: bool


class Play(NamedTuple):
    steps: tuple[Step, ...]
    position: Position
    """The result, still from the mover's view."""


class Obstacle(Enum):
    """Why a die cannot move a checker. The values are the codes of the refusals."""

    NO_CHECKER = "no-checker"
    BAR_FIRST = "bar-first"
    HAND_FIRST = "hand-first"
    BLOCKED = "blocked"
    MAY_NOT_HIT = "may-not-hit"
    NOT_ALL_HOME = "not-all-home"
    HIGHER_CHECKER = "higher-checker"


def obstacle(position: Position, source: int, die: int) -> Obstacle | None:
    """What stops this one step, whatever the other dice show."""
    mover = position.mover
    if source == OFF or not mover[source]:
        return Obstacle.NO_CHECKER
    if source == HAND and mover[BAR]:
        return Obstacle.BAR_FIRST
    if source < BAR and position.must_enter:
        return Obstacle.BAR_FIRST if mover[BAR] else Obstacle.HAND_FIRST
    target = distance(source) - die
    if target > OFF:
        if not position.is_blocked(target):
            return None
        return Obstacle.MAY_NOT_HIT if position.opponent[BAR - target] == 1 else Obstacle.BLOCKED
    if any(mover[HOME + 1 :]):
        return Obstacle.NOT_ALL_HOME
    if target < OFF and any(mover[source + 1 : HOME + 1]):
        return Obstacle.HIGHER_CHECKER
    return None


def step_from(position: Position, source: int, die: int) -> Step:
    """The step that this die would be, legal or not."""
    quiet, hitting = _steps(source, die)
    return hitting if position.opponent[BAR - quiet.target] == 1 else quiet


@cache
def _steps(source: int, die: int) -> tuple[Step, Step]:
    """Without and with a blot on the target."""
    target = max(distance(source) - die, OFF)
    return Step(source, target, die, False), Step(source, target, die, target != OFF)


def single_steps(position: Position, die: int) -> Iterator[Step]:
    """Every step that one die allows, from the rear forwards."""
    if position.finished:
        return
    mover = position.mover
    for source in range(HAND, OFF, -1):
        if mover[source] and obstacle(position, source, die) is None:
            yield step_from(position, source, die)


def after(position: Position, step: Step) -> Position:
    variant, mover, opponent, may_hit, opponent_may_hit = position
    moved = list(mover)
    moved[step.source] -= 1
    moved[step.target] += 1
    if step.hits:
        struck = list(opponent)
        struck[BAR - step.target] -= 1
        struck[BAR] += 1
        opponent = tuple(struck)
    return Position(
        variant, tuple(moved), opponent, may_hit or step.target <= HOME, opponent_may_hit
    )


def without(dice: tuple[int, ...], die: int) -> tuple[int, ...]:
    index = dice.index(die)
    return dice[:index] + dice[index + 1 :]


def most_steps(position: Position, dice: tuple[int, ...]) -> int:
    """How many of these dice can be played. It stops at the first way to play them all."""
    most = 0
    for die in dict.fromkeys(dice):
        rest = without(dice, die)
        for step in single_steps(position, die):
            most = max(most, 1 + most_steps(after(position, step), rest)) if rest else 1
            if most == len(dice):
                return most
    return most


def dice_to_play(position: Position, dice: Dice) -> tuple[int, ...]:
    """The dice that every legal play uses: as many as possible, and else the larger."""
    rolled = to_play(dice)
    count = most_steps(position, rolled)
    if count == 1 and not most_steps(position, rolled[:1]):
        return rolled[-1:]
    return rolled[:count]


def wins(position: Position) -> bool:
    return position.mover[OFF] == position.variant.checkers


def _number(step: Step) -> int:
    """Those of two plays add up alike only if their dice and their results are the same."""
    moved = (1 << 4 * step.target) - (1 << 4 * step.source)
    return moved + (1 << 4 * (HAND + step.die)) + (step.hits << 4 * (HAND + 7) + step.target)


@cache
def _numbers(die: int) -> list[tuple[int, ...]]:
    """By source: where the other side may have a blot, and the step's number without and with."""
    pairs = (_steps(source, die) for source in range(HAND + 1))
    return [(BAR - quiet.target, _number(quiet), _number(hitting)) for quiet, hitting in pairs]


def plays(position: Position, dice: Dice) -> list[Play]:
    """One play for each distinct result. The list is empty when the roll cannot be played."""
    due = dice_to_play(position, dice)
    if not due:
        return []
    reached: dict[int, tuple[tuple[Step, ...], Position, tuple[int, ...]]] = {
        0: ((), position, due)
    }
    for _ in due:
        previous, reached = reached, {}
        for so_far, (steps, start, left) in previous.items():
            if start.finished:
                continue
            opponent = start.opponent
            sources = [*compress(range(HAND, OFF, -1), reversed(start.mover))]
            for die in dict.fromkeys(left):
                rest, numbers = without(left, die), _numbers(die)
                for source in sources:
                    # Most steps lead to a known result, and their number tells that cheaply.
                    landing, quiet, hitting = numbers[source]
                    number = so_far + (hitting if opponent[landing] == 1 else quiet)
                    if number not in reached and obstacle(start, source, die) is None:
                        step = step_from(start, source, die)
                        reached[number] = (*steps, step), after(start, step), rest
    return [Play(steps, result) for steps, result, _ in reached.values()]
