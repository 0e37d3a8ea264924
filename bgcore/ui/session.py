"""A match on this device: its record, and what the record leaves out."""

from dataclasses import dataclass, replace

from bgcore.rules import Game, Match, Position, Turn
from bgcore.rules.match import GameLog
from bgcore.rules.position import Side
from bgcore.ui.clock import Clock

HUMAN = "human"
UNSAVED = ""
"""The id of what is on the board only for the moment, such as a lesson."""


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
    own: tuple[int, ...] = (0, 1)
    """The players whose errors come back for practice."""
    studying: bool = False
    """It is being stepped through, and nothing happens by itself."""
    review: str = ""
    """Kept as text, so that it costs nothing until it is looked at."""
    clock: Clock | None = None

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

    @property
    def viewer(self) -> int:
        """The player whose numbers the points bear."""
        return self.game.turn if self.computer is None or self.studying else self.bottom

    @property
    def position(self) -> Position:
        """With the steps of the turn in hand."""
        return self.turn.position if self.turn else self.game.position

    @property
    def sides(self) -> tuple[Side, Side]:
        """Both players' checkers in that position."""
        position = self.position
        sides = position.mover, position.opponent
        return sides[::-1] if self.game.turn else sides

    def may_hit(self, player: int) -> bool:
        position = self.position
        return position.mover_may_hit if player == self.game.turn else position.opponent_may_hit

    def with_match(self, match: Match) -> "Session":
        """The session at the start of the match's present decision."""
        game, turn = match.game, self.turn
        # Steps already made outlast a resignation that is offered and rejected.
        interrupted = turn and (game.resignation or self.game.resignation)
        if not (interrupted and turn and (turn.start, turn.dice) == (game.position, game.dice)):
            turn = Turn.begin(game.position, game.dice) if game.dice else None
        return replace(self, match=match, turn=turn)

    def with_log(self, log: GameLog) -> "Session":
        return self.with_match(self.match.with_log(log))

    def as_it_stood(self, game: int, entries: int) -> "Session":
        log = self.match.games[game]
        games = (*self.match.games[:game], replace(log, entries=log.entries[:entries]))
        return replace(self, turn=None).with_match(replace(self.match, games=games))
