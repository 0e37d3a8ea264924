"""Who plays a side, and where the dice come from."""

from enum import Enum

from bgcore.engine.levels import LEVELS
from bgcore.formats.fields import parse_choice
from bgcore.ui.app.values import Value

HUMAN = "human"
FRIEND = "friend"
OPPONENTS = (HUMAN, *LEVELS, FRIEND)
"""As an address or a save names them."""
YOURS, THEIRS, UNSENT = "yours", "theirs", "unsent"


class Local(Value):
    """A person at this device."""


class Computer(Value):
    level: str


class Remote(Value):
    """A distant friend."""

    turn: str
    """YOURS, THEIRS, UNSENT until our link has gone, or nothing once the match has ended."""


class Awaited(Value):
    """Whether it is the player's turn against some distant friend, at the table or not."""

    by_a_friend: bool = False


Seat = Local | Computer | Remote
Seats = tuple[Seat, Seat]


class DiceSource(Enum):
    SEEDED = "random"
    MANUAL = "manual"
    SHARED = "shared"


def seats_against(opponent: str, own: int, turn: str = THEIRS) -> Seats:
    """A person in seat `own`, and this opponent. Raises FormatError."""
    name = OPPONENTS[parse_choice("opponent", opponent, OPPONENTS)]
    other = Local() if name == HUMAN else Remote(turn) if name == FRIEND else Computer(name)
    return (other, Local()) if own else (Local(), other)


def opponent_in(seats: Seats) -> str:
    if any(isinstance(seat, Remote) for seat in seats):
        return FRIEND
    return next((seat.level for seat in seats if isinstance(seat, Computer)), HUMAN)


def turn_in(seats: Seats) -> str:
    """Nothing, unless this is an unfinished match with a distant friend."""
    return next((seat.turn for seat in seats if isinstance(seat, Remote)), "")


def dice_named(name: str) -> DiceSource:
    """Raises FormatError."""
    sources = tuple(DiceSource)
    return sources[parse_choice("dice", name, tuple(source.value for source in sources))]
