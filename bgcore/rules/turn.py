"""A play being entered step by step, as a person does it."""

from collections.abc import Iterator
from typing import NamedTuple

from bgcore.rules.dice import Dice
from bgcore.rules.position import BAR, HAND, OFF, Position
from bgcore.rules.steps import (
    Step,
    after,
    dice_to_play,
    most_steps,
    obstacle,
    step_from,
    wins,
    without,
)


class Turn(NamedTuple):
    start: Position
    dice: Dice
    steps: tuple[Step, ...]
    position: Position
    due: tuple[int, ...]
    """The dice that have still to be played. Unplayable ones were never among them."""

    @classmethod
    def begin(cls, position: Position, dice: Dice) -> "Turn":
        return cls(position, dice, (), position, dice_to_play(position, dice))

    @property
    def complete(self) -> bool:
        return not self.due

    def then(self, source: int, die: int) -> "Turn | None":
        """The turn after this step, or None if no legal play goes on that way."""
        if die not in self.due or obstacle(self.position, source, die):
            return None
        step = step_from(self.position, source, die)
        position = after(self.position, step)
        # The last checker off ends the game, even with a die unused.
        due = () if wins(position) else without(self.due, die)
        if most_steps(position, due) < len(due):
            return None
        return Turn(self.start, self.dice, (*self.steps, step), position, due)

    def continuations(self, source: int | None = None) -> Iterator["Turn"]:
        """The turn after each step that may come next, from one place or from any."""
        for place in range(HAND, OFF, -1) if source is None else (source,):
            if self.position.mover[place]:
                for die in dict.fromkeys(self.due):
                    if turn := self.then(place, die):
                        yield turn

    def next_steps(self) -> list[Step]:
        """Every step that can still be completed to a legal play."""
        return [turn.steps[-1] for turn in self.continuations()]

    def undone(self) -> "Turn":
        """The turn before its last step."""
        turn = Turn.begin(self.start, self.dice)
        for step in self.steps[:-1]:
            turn = turn.then(step.source, step.die) or turn
        return turn

    def routes(self, source: int) -> dict[int, "Turn"]:
        """Where one checker can go with one or more dice, by the way that hits least."""
        routes: dict[int, Turn] = {}
        reached = list(self.continuations(source))
        while reached:
            for turn in reached:
                target = turn.steps[-1].target
                if target not in routes or turn.hits < routes[target].hits:
                    routes[target] = turn
            reached = [on for turn in reached for on in turn.continuations(turn.steps[-1].target)]
        return routes

    @property
    def hits(self) -> int:
        return self.position.opponent[BAR] - self.start.opponent[BAR]

    @property
    def entrance(self) -> int:
        """Where the next entering checker comes from."""
        return HAND if self.position.mover[HAND] and not self.position.mover[BAR] else BAR
