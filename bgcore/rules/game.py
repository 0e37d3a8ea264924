"""One moment of one game: all that the next decision depends on."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

from bgcore.rules.dice import Dice
from bgcore.rules.position import Position, Side
from bgcore.rules.settings import Settings

Score = tuple[int, int]


class Phase(Enum):
    OPENING = "opening"
    """Each side throws one die, or where the starter is known, it rolls both."""
    ROLL = "roll"
    MOVE = "move"
    CHOOSE = "choose"
    DOUBLED = "doubled"
    BEAVERED = "beavered"
    RESIGNED = "resigned"
    """A resignation waits for its answer."""
    OVER = "over"


class Cube(NamedTuple):
    value: int = 1
    """While a double is on offer, the value before it."""
    owner: int | None = None


_CENTRED = Cube()


class Resignation(NamedTuple):
    player: int
    level: int
    interrupted: Phase


class Ending(Enum):
    BORNE_OFF = "borne-off"
    PASSED = "passed"
    RESIGNED = "resigned"
    TIMED_OUT = "timed-out"


class Result(NamedTuple):
    winner: int
    ending: Ending
    level: int
    """1, 2 for a gammon or 3 for a backgammon; the checkers that the loser pays for; or on time,
    the points that win the match."""
    multiplier: int
    """The cube, or what the stake has been doubled to."""
    stated: int | None = None
    """The points that an imported file gives, where the rules give others."""

    @property
    def points(self) -> int:
        return self.by_the_rules if self.stated is None else self.stated

    @property
    def by_the_rules(self) -> int:
        return self.level * self.multiplier


@dataclass(frozen=True, slots=True)
class Game:
    settings: Settings
    position: Position
    """From the view of the player whose turn it is."""
    phase: Phase = Phase.OPENING
    turn: int = 0
    """Whose turn it is, 0 or 1. It stays with a doubler while the other side decides."""
    dice: Dice | None = None
    named: bool = False
    """The dice are a double named after an acey-deucey."""
    cube: Cube = _CENTRED
    stakes: int = 1
    """What thrown acey-deuceys have doubled this game's stake to."""
    score: Score = (0, 0)
    """Before this game."""
    crawford: bool = False
    """This is the Crawford game."""
    resignation: Resignation | None = None
    result: Result | None = None
    starter_known: bool = False
    """Before the first roll: the side on turn starts, and rolls both dice."""

    @classmethod
    def start(cls, settings: Settings, score: Score = (0, 0), crawford: bool = False) -> "Game":
        return cls(settings, Position.start(settings.variant), score=score, crawford=crawford)

    def started_by(self, player: int) -> "Game":
        # Both sides start alike, so the position needs no turning.
        return replace(self, turn=player, starter_known=True)

    @property
    def throws_for_start(self) -> bool:
        """Whether the next dice are one of each side's."""
        return self.phase is Phase.OPENING and not self.starter_known

    @property
    def decider(self) -> int:
        """The player who acts next."""
        if self.resignation:
            return 1 - self.resignation.player
        return 1 - self.turn if self.phase is Phase.DOUBLED else self.turn

    @property
    def standing(self) -> Phase:
        """The phase, or while a resignation is on offer, the phase that it interrupted."""
        return self.resignation.interrupted if self.resignation else self.phase

    @property
    def score_after(self) -> Score:
        if self.result is None:
            return self.score
        first, second = self.score
        points = self.result.points
        return (first, second + points) if self.result.winner else (first + points, second)

    def side(self, player: int) -> Side:
        return self.position.mover if player == self.turn else self.position.opponent

    # Only a person who looks at a game needs these, so the rules load nothing for them.

    def __repr__(self) -> str:
        from bgcore.formats import format_position

        state = "over" if self.result else f"player {self.decider} to act"
        return f"<Game, {state}: {format_position(self)}>"

    def __str__(self) -> str:
        from bgcore.api.text_board import text_board

        return text_board(self)

    def _repr_svg_(self) -> str:
        from bgcore.api.drawing import svg

        return str(svg(self))
