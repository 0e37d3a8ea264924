"""The `board:` line of FIBS, which GNU Backgammon also sends to external players.

The line is written for one side, “the player”, which is our player 0.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from bgcore.errors import FormatError, excerpt
from bgcore.formats.fields import parse_choice, parse_power_of_two
from bgcore.formats.foreign import VARIATIONS, at_score, require_variant, sides_of
from bgcore.formats.positions.text import with_dice
from bgcore.language import _
from bgcore.rules import BAR, OFF, Game, Phase, Position, Settings
from bgcore.rules.game import Cube
from bgcore.rules.referee import set_up
from bgcore.rules.variant import HYPERGAMMON, STANDARD

NAME = "FIBS"
LINE = r"(?i)(?<![a-z])board:([^:]{0,99}):[^:]{0,99}((?: ?: ?-?[0-9]{1,20}){12,99})"
"""It finds a line that is cut short too, but needs more numbers than “Board: XGID=…” has."""
_NUMBERS = 50
_UNLIMITED = 9999
"""The length that FIBS gives a money session."""


class _State(NamedTuple):
    """The fields after the board. A side's colour, 1 or -1, is the sign of its checkers."""

    turn: int
    die: int
    second_die: int
    opponents_die: int
    opponents_second_die: int
    cube: int
    may_double: int
    opponent_may_double: int
    was_doubled: int
    colour: int
    direction: int
    home: int
    bar: int
    borne_off: int
    opponent_borne_off: int
    on_bar: int
    opponent_on_bar: int
    can_move: int
    forced_move: int
    did_crawford: int
    redoubles: int
    """How many beavers a money session allows. In a match, this or `did_crawford` is set
    once a side needs one point and the game is not the Crawford game."""

    @property
    def dice(self) -> tuple[tuple[int, int], tuple[int, int]]:
        return (self.die, self.second_die), (self.opponents_die, self.opponents_second_die)


def parse_fibs(found: re.Match[str]) -> Game:
    """Takes a match of LINE."""
    numbers = [int(field) for field in found[2].split(":")[1:]]
    if len(numbers) != _NUMBERS:
        raise FormatError(
            "bad-fibs",
            _("“{text}” is not a FIBS board, which has two names and 50 numbers."),
            text=excerpt(found[0]),
        )
    length, first_score, second_score = numbers[:3]
    board, state = numbers[3:29], _State(*numbers[29:])
    parse_choice("turn", str(state.turn), ("1", "-1", "0"))
    parse_choice("colour", str(state.colour), ("1", "-1"))
    parse_choice("direction", str(state.direction), ("1", "-1"))

    by_gnubg = _is_by_gnubg(found[1], state)
    turn, doubled = _turn_and_double(state, by_gnubg)
    position = _position(board, state, turn)
    settings = Settings(
        position.variant, 0 if length == _UNLIMITED else length, beavers=state.redoubles > 0
    )
    game = Game(settings, position, Phase.ROLL, turn, cube=_cube(state, turn))
    # GNU Backgammon writes and reads the opponent's score first, unless a double is on offer.
    score = (second_score, first_score) if by_gnubg and not doubled else (first_score, second_score)
    game = at_score(game, score, crawford=not (state.did_crawford or state.redoubles))
    if doubled:
        is_beaver = game.cube.owner == 1 - turn
        return set_up(replace(game, phase=Phase.BEAVERED if is_beaver else Phase.DOUBLED))
    dice = next(filter(any, (state.dice[turn], state.dice[1 - turn])), None)
    return set_up(with_dice(game, f"{dice[0]}-{dice[1]}" if dice else ""))


def _is_by_gnubg(player: str, state: _State) -> bool:
    """FIBS calls the player “You”, and gives dice only to the side that threw them."""
    is_from_the_bottom = (state.colour, state.direction) == (1, -1)
    return player.strip() != "You" and is_from_the_bottom and state.dice[0] == state.dice[1]


def _turn_and_double(state: _State, by_gnubg: bool) -> tuple[int, bool]:
    """Whose turn it is, and whether that side's double waits for an answer."""
    turn = int(state.turn == -state.colour)
    if state.was_doubled:
        # For FIBS it is always the player who was doubled.
        return turn if by_gnubg else 1, True
    # While the player's own double waits, FIBS lets neither side double.
    if not (state.may_double or state.opponent_may_double or any(map(any, state.dice))):
        return 0, True
    return turn, False


def _position(board: list[int], state: _State, turn: int) -> Position:
    ordered = board if state.direction < 0 else board[::-1]
    sides = sides_of([count * state.colour for count in ordered])
    totals = {
        sum(sides[0].values()) + state.borne_off,
        sum(sides[1].values()) + state.opponent_borne_off,
    }
    variant = HYPERGAMMON if totals == {HYPERGAMMON.checkers} else STANDARD
    return Position.of(variant, sides[turn], sides[1 - turn])


def _cube(state: _State, turn: int) -> Cube:
    value = parse_power_of_two("cube", str(state.cube))
    if state.may_double and state.opponent_may_double:
        return Cube(value)
    if state.may_double or state.opponent_may_double:
        return Cube(value, 0 if state.may_double else 1)
    return Cube(value, turn if value > 1 else None)


def format_fibs(game: Game) -> str:
    """As GNU Backgammon writes it, with the side on turn as the player. Raises FormatError."""
    settings, own, other = game.settings, game.position.mover, game.position.opponent
    require_variant(settings.variant, NAME, VARIATIONS)
    board = (-other[BAR], *(own[at] - other[BAR - at] for at in range(1, BAR)), own[BAR])
    dice = game.dice or (0, 0)
    state = _State(
        1,
        *dice,
        *dice,
        cube=game.cube.value,
        may_double=game.cube.owner != 1 - game.turn,
        opponent_may_double=game.cube.owner != game.turn,
        was_doubled=game.standing in (Phase.DOUBLED, Phase.BEAVERED),
        colour=1,
        direction=-1,
        home=OFF,
        bar=BAR,
        borne_off=own[OFF],
        opponent_borne_off=other[OFF],
        on_bar=own[BAR],
        opponent_on_bar=other[BAR],
        can_move=0,
        forced_move=0,
        did_crawford=settings.length - 1 in game.score and not game.crawford,
        redoubles=not game.crawford if settings.length else settings.beavers,
    )
    first = game.turn if state.was_doubled else 1 - game.turn
    numbers = (settings.length, game.score[first], game.score[1 - first], *board, *state)
    names = "mover:opponent" if state.was_doubled else "opponent:mover"
    return f"board:{names}:" + ":".join(str(int(number)) for number in numbers)
