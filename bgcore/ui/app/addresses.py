"""What follows the # in the page's address: `play=dutch&length=5`."""

import re
from urllib.parse import quote, unquote

from bgcore.formats import format_position, parse_position
from bgcore.formats.fields import parse_choice
from bgcore.rules import Game
from bgcore.ui.app.values import Form

VIEW_KEYS = ("turn", "bottom")
"""Position text is written from the mover's side, so a link has to add who that is."""
_COLOURS = ("white", "black")


def parse_form(text: str) -> Form:
    # A plus stays a plus, since GNU IDs hold them. A bare name switches that option on.
    pairs = (pair.partition("=") for pair in text.removeprefix("#").split("&") if pair)
    return {unquote(key): unquote(value) if equals else "on" for key, equals, value in pairs}


def format_form(form: Form) -> str:
    return "&".join(f"{key}={quote(value, safe=':,=')}" for key, value in form.items())


def read_moment(form: Form) -> tuple[int, int] | None:
    """Of `at=2.14`: a game, and how many of its actions have happened."""
    found = re.fullmatch(r"(\d{1,9})\.(\d{1,9})", form.get("at", ""))
    return (int(found[1]), int(found[2])) if found else None


def position_form(game: Game, bottom: int, key: str = "position") -> Form:
    """Brings back the same picture."""
    view = zip(VIEW_KEYS, (game.turn, bottom), strict=True)
    return {key: format_position(game)} | {name: _COLOURS[side] for name, side in view if side}


def read_position(form: Form, key: str = "position") -> tuple[Game, int]:
    """The game, and who sits at the bottom. Raises a BackgammonError."""
    turn, bottom = (parse_choice(name, form.get(name, "white"), _COLOURS) for name in VIEW_KEYS)
    return parse_position(form[key], turn), bottom
