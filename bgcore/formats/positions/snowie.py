"""Snowie's position line: 40 fields, each ended by a semicolon, seen from the side on roll."""

import re

from bgcore.formats.fields import parse_power_of_two
from bgcore.formats.foreign import at_score, sides_of
from bgcore.formats.positions.text import with_dice
from bgcore.rules import Game, Phase, Position, Settings
from bgcore.rules.game import Cube
from bgcore.rules.referee import set_up
from bgcore.rules.variant import STANDARD

_NUMBER = " ?-?[0-9]{1,9} ?"
LINE = rf"(?<![-0-9])((?:{_NUMBER};){{5}})[^;]{{0,99}};[^;]{{0,99}};((?:{_NUMBER};){{32}}{_NUMBER})"


def parse_snowie(found: re.Match[str]) -> Game:
    """Takes a match of LINE. Its player 1 is our player 0, as in a GNU ID."""
    length, jacoby, _unused, _unused, on_roll = map(int, found[1].split(";")[:-1])
    crawford, own, other, cube, owner, *board, die, other_die = map(int, found[2].split(";"))
    turn = int(not on_roll)
    game = Game(
        Settings(length=length, jacoby=bool(jacoby)),
        Position.of(STANDARD, *sides_of(board)),
        Phase.ROLL,
        turn,
        cube=Cube(parse_power_of_two("cube", str(cube)), turn ^ (owner < 0) if owner else None),
    )
    game = at_score(game, (other, own) if turn else (own, other), bool(crawford))
    return set_up(with_dice(game, f"{die}{other_die}" if die or other_die else ""))
