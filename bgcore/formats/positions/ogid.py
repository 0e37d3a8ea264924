"""OpenGammon's position IDs. White is our player 0.

Read here and not by gammonview, since a pasted position should not wait for a download.
"""

import re
from collections import Counter
from dataclasses import replace

from bgcore.formats.fields import bad_field
from bgcore.formats.foreign import at_score
from bgcore.formats.positions.text import with_dice
from bgcore.rules import BAR, Game, Phase, Position, Settings
from bgcore.rules.game import Cube
from bgcore.rules.referee import set_up
from bgcore.rules.variant import HYPERGAMMON, STANDARD

ID = (
    r"(?<![0-9a-z])(?P<white>[0-9a-p]*+):(?P<black>[0-9a-p]*+)"
    r":(?P<owner>[BWND?])(?P<cube>[0-9])(?P<action>[OTPN]):(?P<dice>[0-9]{0,2}):(?P<acted>[WB])"
    r"(?::(?P<state>[A-Z]*)(?::(?P<first>[0-9]{0,9})(?::(?P<second>[0-9]{0,9})"
    r"(?::(?P<length>[0-9]{0,9})(?P<stage>[A-Z]?)[0-9]*(?::[0-9]*(?::(?P<checkers>[0-9]+))?)?)?)?)?)?"
)
_VARIANTS = {str(variant.checkers): variant for variant in (STANDARD, HYPERGAMMON)}
_PLAYERS = {"W": 0, "B": 1}


def parse_ogid(found: re.Match[str]) -> Game:
    """Takes a match of ID."""
    checkers = found["checkers"] or str(STANDARD.checkers)
    if checkers not in _VARIANTS:
        raise bad_field("checkers", checkers, ", ".join(_VARIANTS))
    sides = (
        Counter(BAR - int(digit, 26) for digit in found["white"]),
        Counter(int(digit, 26) for digit in found["black"]),
    )
    # The ID names who acted last. After a double, the turn is still that side's.
    offered = found["action"] == "O"
    turn = _PLAYERS[found["acted"]] ^ (not offered)
    if found["state"] == "IW" and not found["dice"]:
        turn = 0
    crawford = found["stage"] == "C"
    no_cube = found["owner"] == "D" and found["cube"] == "0" and not (crawford or offered)
    settings = Settings(_VARIANTS[checkers], int(found["length"] or 0), cube=not no_cube)
    position = Position.of(settings.variant, sides[turn], sides[1 - turn])
    cube = Cube(1 << int(found["cube"]), _PLAYERS.get(found["owner"]))
    game = Game(settings, position, Phase.ROLL, turn, cube=cube)
    game = at_score(game, (int(found["first"] or 0), int(found["second"] or 0)), crawford)
    return set_up(replace(game, phase=Phase.DOUBLED) if offered else with_dice(game, found["dice"]))
