"""Positions and matches in, from whatever a caller has."""

from bgcore.formats import parse_position
from bgcore.rules import Game


def position(text: str | Game) -> Game:
    """The game at an XGID, a GNU ID, our own text or any other format of docs/formats.md.

    Raises FormatError or ImpossiblePositionError.
    """
    if isinstance(text, Game):
        return text
    if not isinstance(text, str):
        raise TypeError(f"A position is text or a Game, not {type(text).__name__}.")
    return parse_position(text)
