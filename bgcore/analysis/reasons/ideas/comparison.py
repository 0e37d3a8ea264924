"""Two plays of one roll, side by side."""

from functools import cached_property
from typing import NamedTuple

from bgcore.analysis import board_facts
from bgcore.analysis.position_kinds import kind_of
from bgcore.analysis.reasons.reason import Reason
from bgcore.rules import BAR, OFF, Position
from bgcore.rules.dice import Dice
from bgcore.rules.position import HOME, rearmost

CLEAR_LEAD = 10
"""Pips after the roll. The opponent's own roll is worth about 8."""
CLEAR_DEFICIT = -6
DIRECT_SHOT = 11
STRONG_BOARD = 4
_WELL_OFF = 5
_DEAD_BOARD = 10
"""Checkers on the three lowest points."""


class Claim(NamedTuple):
    theme: str
    weight: float
    idea: Reason
    fact: Reason


class Evidence(NamedTuple):
    """What the engine has found by playing each of the opponent's rolls after both plays."""

    hit_share: float | None = None
    """The part of the loss that is due to hitting rolls."""
    culprit: int | None = None
    """The point of a blot left by the play made, if shots at it cause nearly all of the loss."""
    follows: Reason | None = None
    """What the opponent does with the rolls that make most of the difference."""


class Risk(NamedTuple):
    """The opponent's rolls that hit after a play."""

    blots: tuple[int, ...]
    rolls: frozenset[Dice]
    costly_blots: tuple[int, ...]
    """Without the back checkers, which lose little by being hit unless the board is strong."""
    costly_rolls: frozenset[Dice]

    @classmethod
    def after(cls, position: Position, strong: bool) -> "Risk":
        blots = tuple(board_facts.blots(position))
        costly = tuple(point for point in blots if strong or point < board_facts.BACK)
        rolls = board_facts.hitting_rolls(position, blots)
        dear = rolls if costly == blots else board_facts.hitting_rolls(position, costly)
        return cls(blots, rolls, costly, dear)

    @property
    def shots(self) -> int:
        return board_facts.of_36(self.rolls)

    @property
    def costly(self) -> int:
        return board_facts.of_36(self.costly_rolls)


_NO_RISK = Risk((), frozenset(), (), frozenset())


class Comparison:
    """All from the side of the player who moves."""

    def __init__(self, start: Position, best: Position, made: Position, turn_ends: bool) -> None:
        self.start, self.best, self.made, self.turn_ends = start, best, made, turn_ends
        self.sides = start.mover, best.mover, made.mover
        self.kind = kind_of(start)
        self.lead = board_facts.lead(best)
        self.board = board_facts.home_points(best.mover)
        self.their_board = board_facts.home_points(start.opponent)
        self.their_blots = tuple(BAR - point for point in board_facts.home_blots(start.opponent))
        self.hits = board_facts.hit_points(start, best)
        self.other_hits = board_facts.hit_points(start, made)
        self.has_few_back = (
            board_facts.has_few_back(start.mover) or not start.variant.starts_in_hand
        )
        self.their_back = board_facts.back_checkers(start.opponent)
        self.their_anchors = {BAR - point for point in board_facts.anchors(start.opponent)}

    @property
    def _back_blots_cost(self) -> bool:
        """A loose hit on the two deepest points costs little until the board is nearly closed."""
        if self.their_board > STRONG_BOARD or not board_facts.can_block(self.start):
            return True
        in_the_open = any(1 in side[board_facts.BACK : BAR - 2] for side in self.sides[1:])
        return self.their_board == STRONG_BOARD and in_the_open

    @cached_property
    def risk(self) -> Risk:
        return Risk.after(self.best, self._back_blots_cost) if self.turn_ends else _NO_RISK

    @cached_property
    def other_risk(self) -> Risk:
        return Risk.after(self.made, self._back_blots_cost) if self.turn_ends else _NO_RISK

    @property
    def wall(self) -> tuple[int, ...]:
        """The opponent's longest row of points ahead of the mover's last checker."""
        return tuple(BAR - point for point in board_facts.prime_points(self.start.flipped()))

    @property
    def targets(self) -> range:
        """Where a back checker is worth attacking. On the deep points that takes a strong board."""
        return range(board_facts.BACK, BAR - (1 if self.their_board >= STRONG_BOARD else 2))

    @property
    def waits_for_shot(self) -> bool:
        """The opponent's back checkers are gone, and it has still to get past the mover's."""
        behind = self.lead < (CLEAR_LEAD * 2 if self.board >= 5 else 0)
        return not board_facts.back_checkers(self.best.opponent) and self.best.contact and behind

    @property
    def comes_home(self) -> bool:
        """The mover's back checkers are gone, and the opponent waits for a shot."""
        return bool(self.their_back) and not board_facts.back_checkers(self.start.mover)

    @property
    def bears_in(self) -> bool:
        return self.start.contact and rearmost(self.start.mover) <= board_facts.ZONE

    @property
    def contains(self) -> bool:
        """The opponent has only a straggler or two to bring home, and would then win the race."""
        theirs = self.best.opponent
        stragglers = sum(theirs[HOME + 3 :])
        anchored = board_facts.anchors(theirs) and not theirs[OFF] and sum(theirs[1:3]) < 8
        back = board_facts.back_checkers(theirs)
        if theirs[OFF] >= _WELL_OFF and 0 < back <= 2:
            return True
        return (
            self.lead < -2 * CLEAR_LEAD
            and not anchored
            and len(self.wall) < 4
            and sum(theirs[: HOME + 1]) >= HOME + 2
            and 0 < stragglers == back <= 2
        )

    @property
    def their_board_is_dead(self) -> bool:
        return sum(self.start.opponent[1:4]) >= _DEAD_BOARD

    @property
    def attacks(self) -> bool:
        """The opponent has a checker on the bar and no anchor, against a board worth fearing."""
        on_bar = self.best.opponent[BAR] and not board_facts.anchors(self.best.opponent)
        return bool(on_bar) and (self.board >= 3 or self.best.opponent[BAR] > 1)
