"""eXtreme Gammon's position IDs. Its bottom side is our player 0."""

import re
from dataclasses import replace

from bgcore.errors import FormatError, excerpt
from bgcore.formats.fields import bad_field, parse_choice, parse_number
from bgcore.formats.foreign import (
    NO_CUBE_LIMIT,
    at_score,
    before_offers,
    cube_limit,
    dice_of,
    require_variant,
)
from bgcore.formats.positions.text import with_dice
from bgcore.language import _
from bgcore.rules import BAR, OFF, Game, Phase, Position, Settings
from bgcore.rules.game import Cube
from bgcore.rules.referee import HIGHEST_CUBE, set_up
from bgcore.rules.variant import NACKGAMMON, STANDARD

NAME = "XGID"
BOARD = "[-a-oA-O]{26}"
_PLAYERS = ("1", "-1", "0")
"""Bottom, top and nobody."""
_CHECKERS = ("-ABCDEFGHIJKLMNO", "-abcdefghijklmno")
_OFFERS = ("D", "B", "R")
"""Doubled, beavered, raccooned. The cube field holds the value before all of them."""
_VARIANTS = (STANDARD, NACKGAMMON)
"""Those with fifteen checkers: any reader would take the rest as borne off."""
_HIGHEST_EXPONENT = HIGHEST_CUBE.bit_length() - 1


def parse_xgid(text: str) -> Game:
    """Reads what follows `XGID=`. The cube limit may be missing."""
    fields = text.split(":")
    if len(fields) not in (9, 10) or not re.fullmatch(BOARD, fields[0]):
        raise FormatError(
            "bad-xgid",
            _("“{text}” is not an XGID, which has a board of 26 letters and nine more fields."),
            text=excerpt(text),
        )
    board, cube, owner, on_turn, dice, bottom, top, rule, length = fields[:9]
    turn = parse_choice("turn", on_turn, _PLAYERS[:2])
    rules = parse_choice("rule", rule, ("0", "1", "2", "3"))
    turned = _cube(cube, owner)
    settings = Settings(
        length=parse_number("length", length),
        jacoby=bool(rules & 1),
        beavers=bool(rules & 2),
        cube_limit=_limit("".join(fields[9:]), turned),
    )
    sides = parse_board(board)
    position = Position.of(STANDARD, sides[turn], sides[1 - turn])
    game = Game(settings, position, Phase.ROLL, turn, cube=turned)
    score = parse_number("score", bottom), parse_number("score", top)
    return set_up(_with_roll(at_score(game, score, bool(rules & 1)), dice.upper()))


def format_xgid(game: Game) -> str:
    """Raises FormatError for a rule set that the ID would misstate."""
    settings = game.settings
    require_variant(settings.variant, NAME, _VARIANTS)
    dice, (value, owner) = _roll_and_cube(game)
    exponent = value.bit_length() - 1
    limit = settings.cube_limit or max(NO_CUBE_LIMIT, value)
    fields = (
        format_board(game),
        exponent,
        _PLAYERS[2 if owner is None else owner],
        _PLAYERS[game.turn],
        dice,
        *game.score,
        int(game.crawford) if settings.length else settings.jacoby + 2 * settings.beavers,
        settings.length,
        limit.bit_length() - 1,
    )
    return "XGID=" + ":".join(map(str, fields))


def parse_board(board: str) -> tuple[dict[int, int], dict[int, int]]:
    """Each player's checkers."""
    return _side(board, 0), _side(board, 1)


def format_board(game: Game) -> str:
    bottom, top = game.side(0), game.side(1)
    return "".join(
        _CHECKERS[0][bottom[index]]
        if index and bottom[index]
        else _CHECKERS[1][top[BAR - index] if index < BAR else 0]
        for index in range(BAR + 1)
    )


def _side(board: str, player: int) -> dict[int, int]:
    """Checkers on the other side's bar have passed their 1-point, and so are off."""
    letters = _CHECKERS[player]
    return {
        place: letters.index(letter)
        for place, letter in enumerate(board[::-1] if player else board)
        if place != OFF and letter in letters[1:]
    }


def _cube(exponent: str, owner: str) -> Cube:
    if parse_number("cube", exponent) > _HIGHEST_EXPONENT:
        raise bad_field("cube", exponent, f"0 … {_HIGHEST_EXPONENT}")
    return Cube(1 << int(exponent), (0, 1, None)[parse_choice("owner", owner, _PLAYERS)])


def _limit(exponent: str, cube: Cube) -> int:
    """Programs that have no limit write anything here, even less than the cube."""
    limit = cube_limit(1 << int(exponent)) if re.fullmatch("[0-9]", exponent) else 0
    return limit if limit >= cube.value else 0


def _with_roll(game: Game, dice: str) -> Game:
    if dice not in _OFFERS:
        return with_dice(game, dice if dice.strip("0") else "")
    if redoubles := _OFFERS.index(dice):
        game = replace(game, cube=Cube(game.cube.value << redoubles, 1 - game.turn))
    return replace(game, phase=Phase.BEAVERED if dice == "B" else Phase.DOUBLED)


def _roll_and_cube(game: Game) -> tuple[str, Cube]:
    cube, offers = before_offers(game)
    return _OFFERS[offers - 1] if offers else dice_of(game) or "00", cube
