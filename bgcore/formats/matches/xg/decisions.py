"""What an .xg file says of single decisions: their rollouts, and an .xgp file's one position."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bgcore.errors import BackgammonError
from bgcore.formats.contents import NotedPosition
from bgcore.formats.matches.boards import Sides
from bgcore.formats.matches.xg.rollouts import Choice, rollout_at
from bgcore.formats.slices import Slices
from bgcore.rules import Double, Game, Match, Position, Roll
from bgcore.rules.dice import Dice
from bgcore.rules.game import Cube
from bgcore.rules.imported import SetUp
from bgcore.rules.referee import act
from bgcore.rules.xg_rollout import XgRollout


class Decision(NamedTuple):
    game: int
    player: int
    sides: Sides
    cube: Cube
    dice: Dice | None
    rolled_out: tuple[Choice, ...]
    awaits_answer: bool = False
    """The player has doubled, and the file has no take or pass."""

    def within(self, match: Match) -> Game:
        """Raises a BackgammonError."""
        sides = self.sides[self.player], self.sides[1 - self.player]
        set_up = SetUp(self.player, Position.of(match.settings.variant, *sides), self.cube)
        game = act(match.games[self.game].start, set_up).after
        return act(game, Roll(self.dice)).after if self.dice else game


def rollouts_of(match: Match, decisions: Sequence[Decision]) -> Slices[list[XgRollout | None]]:
    """None for each that cannot be read."""
    found: list[XgRollout | None] = []
    for decision in decisions:
        for choice in decision.rolled_out:
            try:
                found.append(rollout_at(decision.within(match), choice))
            except BackgammonError:
                found.append(None)
            yield
    return found


def only_position(match: Match, decisions: Sequence[Decision]) -> NotedPosition | None:
    """An .xgp file is one unfinished turn: the cube's record, and the play's if there are dice."""
    has_dice = [bool(each.dice) for each in decisions]
    if len(match.games) > 1 or has_dice not in ([False], [True], [False, True]):
        return None
    if len({each.player for each in decisions}) > 1:
        return None
    try:
        game = decisions[-1].within(match)
    except BackgammonError:
        # As a match it opens all the same, with a warning that names the fault.
        return None
    if decisions[-1].awaits_answer:
        with suppress(BackgammonError):
            game = act(game, Double()).after
    notes = match.details.comment, *(note.text for note in match.games[0].comments)
    return NotedPosition(game, "\n\n".join(filter(None, notes)), match.xg_rollouts)
