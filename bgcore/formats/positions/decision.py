"""The positions under which eXtreme Gammon's rollouts of a decision are found."""

from dataclasses import replace

from bgcore.formats.positions.text import format_position
from bgcore.rules import Game, Phase


def positions_of(game: Game) -> tuple[str, ...]:
    """That of its play if it has one, and that of the cube before the roll or the double."""
    if game.phase not in (Phase.ROLL, Phase.MOVE, Phase.DOUBLED):
        return ()
    cube = format_position(replace(game, phase=Phase.ROLL, dice=None))
    return (format_position(game), cube) if game.dice else (cube,)
