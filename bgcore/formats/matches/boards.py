"""What the binary formats share, which give the board after a play in place of its steps."""

from bgcore.formats.foreign import variant_called
from bgcore.formats.matches.transcript import Checkers, Played
from bgcore.rules import Move, Position, Turn, Variant
from bgcore.rules.dice import Dice
from bgcore.rules.hops import leading_to

Sides = tuple[Checkers, Checkers]
"""Player 0's checkers and player 1's."""

_VARIATIONS = {0: "Backgammon", 1: "Nackgammon", 2: "Hypergammon", 3: "LongGammon"}


def variant_numbered(number: int) -> Variant:
    return variant_called(_VARIATIONS.get(number, str(number)))


def played_between(
    variant: Variant, player: int, dice: Dice, before: Sides, after: Sides
) -> Played:
    """The legal play that leads from one board to the other, or else the board that was left."""
    start, end = (Position.of(variant, each[player], each[1 - player]) for each in (before, after))
    turn = leading_to(Turn.begin(start, dice), end)
    if turn or start == end:
        return Played(player, dice, Move.of(turn.steps if turn else ()).hops)
    return Played(player, dice, leaves=(after[player], after[1 - player]))
