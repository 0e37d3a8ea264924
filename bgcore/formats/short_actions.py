"""A game's actions in about four characters a turn, for a link.

Links that have been sent must open for ever, so this uses no rule and no list of legal plays.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import cycle, product
from string import ascii_lowercase, ascii_uppercase, digits

_FACES = range(1, 7)
_ROLLS = dict(zip(digits + ascii_uppercase, product(_FACES, _FACES), strict=True))
_PLACES = dict(zip(ascii_lowercase, [*map(str, range(1, 25)), "bar", "hand"], strict=True))
_ROLL_SIGNS = {f"roll {first} {second}": sign for sign, (first, second) in _ROLLS.items()}
_LETTERS = {place: letter for letter, place in _PLACES.items()}
_ENTRY = 25
"""The bar and the hand both count as this point."""
_NO_PLAY, _LOW_FIRST = ".", "~"
_TOKEN = re.compile(r"\([^()]*+\)|[0-9A-Z.]|~?[a-z]{1,4}+")


def shortened(actions: Iterable[str]) -> str:
    """Takes a record's actions. Hits lose their stars, which follow from the board."""
    tokens, dice = [], (0, 0)
    for action in (each.replace("*", "") for each in actions):
        if sign := _ROLL_SIGNS.get(action):
            tokens.append(sign)
            dice = _ROLLS[sign]
        else:
            tokens.append(_short_play(action, dice) or f"({action})")
            dice = 0, 0
    return "".join(tokens)


def expanded(text: str) -> list[str]:
    """Raises ValueError."""
    tokens, actions, dice = _TOKEN.findall(text), [], (0, 0)
    if sum(map(len, tokens)) != len(text):
        raise ValueError("unknown sign")
    for token in tokens:
        if token in _ROLLS:
            dice = _ROLLS[token]
            actions.append("roll {} {}".format(*dice))
        else:
            actions.append(token[1:-1] if token.startswith("(") else _play(token, dice))
    return actions


def _short_play(action: str, dice: Sequence[int]) -> str:
    """Empty unless this is a play whose steps each use a die of the roll just before it."""
    sources = "".join(_LETTERS.get(step.partition("/")[0], "") for step in action.split()[1:])
    ways = (sources or _NO_PLAY, _LOW_FIRST + sources) if all(dice) else ()
    return next((way for way in ways if _TOKEN.fullmatch(way) and _play(way, dice) == action), "")


def _play(token: str, dice: Sequence[int]) -> str:
    in_order = cycle(sorted(dice, reverse=not token.startswith(_LOW_FIRST)))
    words = ["move"]
    for letter, die in zip(token.strip(_NO_PLAY + _LOW_FIRST), in_order, strict=False):
        target = min(ascii_lowercase.index(letter) + 1, _ENTRY) - die
        words.append(f"{_PLACES[letter]}/{target if target > 0 else 'off'}")
    return " ".join(words)
