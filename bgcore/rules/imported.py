"""What other programs' files hold, but no player may do here."""

from dataclasses import dataclass

from bgcore.rules.actions import Beaver, Double, Move
from bgcore.rules.dice import Dice
from bgcore.rules.game import Cube
from bgcore.rules.position import BAR, OFF, Position
from bgcore.rules.steps import Step, after
from bgcore.rules.turn import Turn


@dataclass(frozen=True, slots=True)
class Illegal:
    """An action that was played on from, although the rules forbid it."""

    action: Move | Double | Beaver


@dataclass(frozen=True, slots=True)
class Phantom:
    """A play written down at the end of a game, but never made. It changes nothing."""

    dice: Dice
    move: Move


@dataclass(frozen=True, slots=True)
class Raccoon:
    """The doubler answers a beaver by doubling once more."""


@dataclass(frozen=True, slots=True)
class SetUp:
    """The game goes on from another position, with player `turn` to roll."""

    turn: int
    position: Position
    cube: Cube


@dataclass(frozen=True, slots=True)
class Stated:
    """The result as a file gives it: a resignation out of turn, or a score of its own."""

    winner: int
    points: int


Imported = Illegal | Phantom | Raccoon | SetUp | Stated


def as_written(position: Position, dice: Dice, move: Move) -> Turn:
    """Moves the checkers whatever the dice. A hop that no board can show is left out."""
    start, steps = position, []
    for source, target in sorted(move.hops, reverse=True):
        in_the_way = position.opponent[BAR - target] if OFF < target < BAR else 0
        if position.mover[source] and target <= BAR and in_the_way < 2:
            steps.append(Step(source, target, abs(source - target), in_the_way == 1))
            position = after(position, steps[-1])
    return Turn(start, dice, tuple(steps), position, ())
