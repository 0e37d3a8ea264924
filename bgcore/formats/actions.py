"""The one language of the record, the command box and the terminal."""

import re

from bgcore.errors import FormatError, excerpt
from bgcore.formats.notation import format_steps, parse_play, place_name
from bgcore.language import _
from bgcore.rules import (
    Accept,
    Action,
    Beaver,
    Choose,
    Double,
    Move,
    Pass,
    Reject,
    Resign,
    Roll,
    Take,
)
from bgcore.rules.referee import Entry

_PLAIN: dict[str, Action] = {
    "double": Double(),
    "take": Take(),
    "pass": Pass(),
    "beaver": Beaver(),
    "accept": Accept(),
    "reject": Reject(),
    "resign": Resign(),
}
_WORDS = {action: word for word, action in _PLAIN.items()}
_SYNONYMS = {"drop": "pass", "redouble": "double"}


def parse_action(text: str) -> Action:
    """Reads an action; the word `move` may be left out. Raises FormatError."""
    word, _space, rest = " ".join(text.lower().split()).partition(" ")
    word = _SYNONYMS.get(word, word)
    if word == "move":
        return Move(parse_play(rest))
    if word == "roll":
        if dice := re.fullmatch(r"([0-9]) ?[-,]? ?([0-9])", rest):
            return Roll((int(dice[1]), int(dice[2])))
        raise FormatError("bad-roll", _("Give two dice, like “roll 3 1”."))
    if word == "choose":
        if die := re.fullmatch(r"([0-9])(?:[- ]?\1)?", rest):
            return Choose(int(die[1]))
        raise FormatError("bad-choice", _("Name the double with one number, like “choose 5”."))
    if word == "resign" and re.fullmatch(r"[0-9]{1,3}", rest):
        return Resign(int(rest))
    if word in _PLAIN and not rest:
        return _PLAIN[word]
    if "/" in text or re.match(r"[0-9]+-[0-9]", word):
        return Move(parse_play(text))
    raise FormatError(
        "unknown-action",
        _("“{text}” is not an action. Try a play like 8/5 6/5, or one of: {words}."),
        text=excerpt(text.strip()),
        words=", ".join(["roll", "move", "choose", *_PLAIN]),
    )


def format_action(action: Action) -> str:
    match action:
        case Roll((first, second)):
            return f"roll {first} {second}"
        case Move(hops):
            return " ".join(["move", *(f"{place_name(a)}/{place_name(b)}" for a, b in hops)])
        case Choose(die):
            return f"choose {die}"
        case Resign(level) if level is not None:
            return f"resign {level}"
    return _WORDS[action]


def format_entry(entry: Entry) -> str:
    """An action that has happened, with its hits marked."""
    return f"move {format_steps(entry.steps)}" if entry.steps else format_action(entry.action)
