"""Positions and matches in, from whatever a caller has."""

import warnings
from os import PathLike
from pathlib import Path

from bgcore.errors import BackgammonError, FormatError
from bgcore.formats import parse_position
from bgcore.rules import Game, Match


def position(text: str | Game) -> Game:
    """The game at an XGID, a GNU ID, our own text or any other format of docs/formats.md.

    Raises FormatError or ImpossiblePositionError.
    """
    if isinstance(text, Game):
        return text
    if not isinstance(text, str):
        raise TypeError(f"A position is text or a Game, not {type(text).__name__}.")
    return parse_position(text)


def open_match(path: str | PathLike[str]) -> Match:
    """The match in a file of any format. What is left out of it is named in a warning.

    Raises OSError, or a BackgammonError that names the file.
    """
    # The readers of files would double what `position` takes to load.
    from bgcore.formats.files import MAX_BYTES, not_a_match, read_file

    with Path(path).expanduser().open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    try:
        contents = read_file(data)
        if not contents.matches:
            raise not_a_match()
        if len(contents.matches) > 1:
            raise FormatError(
                "several-matches",
                "This holds {count} matches. bgcore.formats.files.read_file gives them all.",
                count=len(contents.matches),
            )
    except BackgammonError as error:
        raise error.at(str(path)) from None
    for sentence in contents.left_out:
        warnings.warn(f"{path}: {sentence}", stacklevel=2)
    return contents.matches[0]
