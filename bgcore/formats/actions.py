"""Actions as text, such as `roll 3 1` or `double`: in records, typed lines and commands."""

import re

from bgcore.errors import FormatError, excerpt
from bgcore.formats.notation import format_steps, parse_play, place_name
from bgcore.formats.positions.text import format_position, parse_position
from bgcore.language import _
from bgcore.rules import (
    Accept,
    Action,
    Beaver,
    Choose,
    Double,
    Game,
    Imported,
    Move,
    Pass,
    Phase,
    Reject,
    Resign,
    Roll,
    Settings,
    Take,
    Timeout,
)
from bgcore.rules.imported import Illegal, Phantom, Raccoon, SetUp, Stated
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
_WORDS: dict[Action | Imported, str] = {action: word for word, action in _PLAIN.items()}
_WORDS |= {Raccoon(): "raccoon", Timeout(): "timeout"}
_SYNONYMS = {"drop": "pass", "redouble": "double"}


def parse_action(text: str) -> Action:
    """Reads a player's action; the word `move` may be left out. Raises FormatError."""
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


def parse_recorded(text: str) -> Action | Imported:
    """Reads a record's action, which may be one that no player types."""
    words = text.lower().split(maxsplit=1)
    rest = " ".join(words[1].split()) if len(words) > 1 else ""
    match words[:1]:
        case ["raccoon"] if not rest:
            return Raccoon()
        case ["timeout"] if not rest:
            return Timeout()
        case ["illegal"] if isinstance(action := parse_action(rest), Move | Double | Beaver):
            return Illegal(action)
        case ["phantom"] if found := re.fullmatch("([1-6]) ([1-6]) move(.*)", rest):
            return Phantom((int(found[1]), int(found[2])), Move(parse_play(found[3])))
        case ["setup"] if found := re.fullmatch("([01]) (.*)", rest):
            game = parse_position(found[2], int(found[1]))
            return SetUp(game.turn, game.position, game.cube)
        case ["result"] if found := re.fullmatch("([01]) ([0-9]{1,30})", rest):
            return Stated(int(found[1]), int(found[2]))
    return parse_action(text)


def format_action(action: Action | Imported) -> str:
    match action:
        case Illegal(inner):
            return f"illegal {format_action(inner)}"
        case Phantom((first, second), move):
            return f"phantom {first} {second} {format_action(move)}"
        case SetUp(turn, position, cube):
            game = Game(Settings(position.variant), position, Phase.ROLL, turn, cube=cube)
            return f"setup {turn} {format_position(game)}"
        case Stated(winner, points):
            return f"result {winner} {points}"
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
    if entry.steps and isinstance(entry.action, Move):
        return f"move {format_steps(entry.steps)}"
    return format_action(entry.action)
