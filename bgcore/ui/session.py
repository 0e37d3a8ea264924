"""A match on this device: its record, and what the record leaves out."""

from dataclasses import dataclass, replace

from bgcore.rules import Game, Match, Phase, Turn
from bgcore.rules.match import GameLog

HUMAN = "human"


@dataclass(frozen=True, slots=True)
class Session:
    id: str
    match: Match
    turn: Turn | None = None
    """The play in hand, whenever there are dice to play."""
    manual_dice: bool = False
    opponent: str = HUMAN
    """Or a level."""
    bottom: int = 0
    """The player who sits at the bottom of the board."""

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def computer(self) -> int | None:
        """The player that the computer is, if it plays."""
        return None if self.opponent == HUMAN else 1 - self.bottom

    @property
    def log(self) -> GameLog:
        return self.match.games[-1]

    def with_match(self, match: Match) -> "Session":
        """The session at the start of the match's present decision."""
        game = match.game
        turn = None
        if game.phase is Phase.MOVE and game.dice:
            turn = Turn.begin(game.position, game.dice)
        elif game.resignation:
            turn = self.turn
        # Steps already made outlast a resignation that is rejected.
        if self.turn and self.game.resignation and game.phase is Phase.MOVE:
            turn = self.turn
        return replace(self, match=match, turn=turn)

    def with_log(self, log: GameLog) -> "Session":
        return self.with_match(self.match.with_log(log))
