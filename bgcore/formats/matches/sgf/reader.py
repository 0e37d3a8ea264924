"""Reads GNU Backgammon's .sgf files. White is player 0."""

import re
from collections import Counter
from collections.abc import Iterator

from bgcore.errors import FormatError
from bgcore.formats import omissions
from bgcore.formats.fields import parse_number
from bgcore.formats.foreign import variant_called
from bgcore.formats.intake import check_games
from bgcore.formats.matches.dates import as_stated
from bgcore.formats.matches.sgf.syntax import Node, Tree, trees
from bgcore.formats.matches.transcript import (
    Commented,
    Cubed,
    Event,
    GameTranscript,
    Outcome,
    Placed,
    Played,
    Resigned,
    Rolled,
    Transcript,
    unread,
)
from bgcore.formats.slices import Slices
from bgcore.language import _
from bgcore.rules import Double, Pass, Take
from bgcore.rules.hops import Hop
from bgcore.rules.match import Details

COLOURS = ("W", "B")
LETTERS = ("zabcdefghijklmnopqrstuvwxy", "zxwvutsrqponmlkjihgfedcbay")
"""Each player's places, from off to the bar."""
DETAILS = {
    "event": "EV",
    "round": "RO",
    "date": "DT",
    "site": "PC",
    "annotator": "AN",
    "comment": "GC",
    "match_id": "ID",
}

_SET_UP = ("PL", "DI", "AE", "AW", "AB", "CV", "CP")
_WANTED = frozenset(
    ("GM", "MI", "PW", "PB", "RU", "SU", "RE", "C", *COLOURS, *_SET_UP, *DETAILS.values())
)
_CUBE: dict[str, Double | Take | Pass] = {"double": Double(), "take": Take(), "drop": Pass()}
_RULES = ("", "nocube", "crawford", "crawfordgame", "jacoby", "beaver", "beavers")
_CHESS_RESULTS = {"1-0": "w+", "0-1": "b+"}
_LONGEST_ROOT = 10_000
_PLAYERS = {"w": 0, "b": 1}
_PLACES = LETTERS[0][1:]
_RESIGNATION = re.compile("resign(?::([123]))?")
_ANSWERS = ("accept", "reject")
_ABOUT_THE_FILE = ("FF", "CA", "AP")
_OMISSIONS = {
    # The last six are marks for good and bad moves and rolls.
    omissions.ANALYSIS: ("A", "DA", "LU", "GS", "MR", "CR", "BM", "DO", "BC", "DC", "GB", "GW"),
    omissions.RATINGS: ("WR", "BR"),
    omissions.CLOCKS: ("TM", "WL", "BL"),
}


def declared_encoding(data: bytes | str) -> str:
    found = isinstance(data, bytes) and re.search(rb"\bCA\s*\[\s*([-\w]+)", data[:_LONGEST_ROOT])
    return found[1].decode() if found else ""


def split_matches(text: str) -> Slices[list[list[Tree]]]:
    """The games of each match."""
    matches: list[list[Tree]] = []
    for number, tree in enumerate(trees(text, _WANTED), 1):
        check_games(number)
        if not matches or _opens_match(matches[-1][0].nodes[0], tree.nodes[0]):
            matches.append([])
        matches[-1].append(tree)
        yield
    return matches


def read_sgf(match: list[Tree]) -> Slices[Transcript]:
    first = match[0].nodes[0]
    if _word(first, "GM") != "6":
        raise FormatError("other-game", _("This .sgf file holds no backgammon game."))
    games = []
    for tree in match:
        games.append(_game(tree.nodes))
        if _names(tree.nodes[0]) == _names(first)[::-1] != _names(first):
            games[-1].swap_sides()
        yield
    rules = _rules(first)
    if "RU" in first:
        # Only the mark can tell whether a file begins with the Crawford game or after it.
        games[0].crawford = bool(games[0].crawford)
    details = Details(**{name: _text(first, key) for name, key in DETAILS.items()})
    return Transcript(
        variant_called(_variant_name(first)),
        _match_info(first).get("length", 0),
        (_text(first, "PW") or "White", _text(first, "PB") or "Black"),
        {
            "cube": "nocube" not in rules,
            "crawford": "crawford" in rules or ("SU" in first and not rules),
            "jacoby": "jacoby" in rules,
        },
        details._replace(date=as_stated(details.date)),
        games,
        left_out=tuple(_left_out(match)),
    )


def _opens_match(first: Node, root: Node) -> bool:
    """Whether a game is no part of the match that began with `first`."""
    if any(_names(root)) and set(_names(root)) != set(_names(first)):
        return True
    if _word(root, "GM") != _word(first, "GM"):
        return True
    if ("SU" in root or "RU" in root) and _variant_name(root) != _variant_name(first):
        return True
    info, length = _match_info(root), _match_info(first).get("length", 0)
    at_zero = info.get("ws") == info.get("bs") == 0
    return info.get("length", length) != length or (at_zero and not info.get("game"))


def _left_out(match: list[Tree]) -> Iterator[str]:
    if any(tree.has_variations for tree in match):
        yield _(omissions.VARIATIONS)
    words = [_word(node, colour) for tree in match for node in tree.nodes for colour in COLOURS]
    if sum(bool(_RESIGNATION.fullmatch(word)) for word in words) > words.count("accept"):
        yield _(omissions.REFUSED_RESIGNATIONS)
    skipped = [name for tree in match for name in tree.skipped if name not in _ABOUT_THE_FILE]
    for sentence, names in _OMISSIONS.items():
        if any(name in names for name in skipped):
            yield _(sentence)
            skipped = [name for name in skipped if name not in names]
    yield from omissions.other_fields(skipped)


def _names(root: Node) -> tuple[str, str]:
    return _word(root, "PW"), _word(root, "PB")


def _text(node: Node, key: str) -> str:
    return node.get(key, [""])[0].strip()


def _word(node: Node, key: str) -> str:
    return _squeezed(_text(node, key))


def _squeezed(value: str) -> str:
    return "".join(value.lower().split())


def _rules(root: Node) -> str:
    return _squeezed(":".join(root.get("RU", [])))


def _variant_name(root: Node) -> str:
    """PlayStrategy names it in SU, and GNU Backgammon among the rules."""
    rules = ":".join(root.get("RU", [])).split(":")
    named = (rule for rule in rules if _squeezed(rule) not in _RULES)
    return _text(root, "SU") or next(named, "")


def _match_info(root: Node) -> dict[str, int]:
    pairs = (_squeezed(value).partition(":") for value in root.get("MI", []))
    wanted = ("length", "game", "ws", "bs")
    return {key: parse_number(key, value) for key, _colon, value in pairs if key in wanted}


def _game(nodes: list[Node]) -> GameTranscript:
    root = nodes[0]
    info, rules = _match_info(root), _rules(root)
    stated = _word(root, "RE")
    result = re.match(r"([wb])\+([0-9]{1,9})?", _CHESS_RESULTS.get(stated, stated))
    return GameTranscript(
        score=(info["ws"], info["bs"]) if {"ws", "bs"} <= info.keys() else None,
        crawford=True if "crawfordgame" in rules else None,
        events=list(_events(nodes)),
        outcome=result and Outcome(_PLAYERS[result[1]], int(result[2]) if result[2] else None),
    )


def _events(nodes: list[Node]) -> Iterator[Event]:
    offer = None
    for node in nodes:
        if any(key in node for key in _SET_UP):
            yield from _set_up(node)
        for player, colour in enumerate(COLOURS):
            word = _word(node, colour)
            if found := _RESIGNATION.fullmatch(word):
                offer = Resigned(player, int(found[1] or 1))
            elif offer and word in _ANSWERS:
                yield from [offer] * (word == "accept")
                offer = None
            elif word:
                # PlayStrategy opens with an empty move of White's when Black starts.
                yield _move(player, word)
        if comment := _text(node, "C"):
            yield Commented(comment)


def _move(player: int, word: str) -> Event:
    if word in _CUBE:
        return Cubed(player, _CUBE[word])
    if found := re.fullmatch("([1-6])([1-6])((?:[a-z]{2}){0,4})", word):
        places = [LETTERS[player].index(letter) for letter in found[3]]
        hops = tuple(map(Hop, places[::2], places[1::2]))
        return Played(player, (int(found[1]), int(found[2])), hops)
    return unread(f"{COLOURS[player]}[{word}]")


def _set_up(node: Node) -> Iterator[Event]:
    player = _PLAYERS.get(_word(node, "PL"))
    dice = re.fullmatch("([1-6])([1-6])", _word(node, "DI"))
    placed = Placed(player)
    if any(key in node for key in ("AE", "AW", "AB")):
        cleared, white, black = (_letters(node, key) for key in ("AE", "AW", "AB"))
        if set(cleared + white + black) <= set(_PLACES):
            sides = Counter(map(LETTERS[0].index, white)), Counter(map(LETTERS[1].index, black))
            # Without AE, or with one that clears every point, the node gives the whole board.
            whole = not cleared or set(cleared) >= set(_PLACES[:-1])
            left = set() if whole else set(_PLACES) - set(cleared)
            kept = frozenset(map(LETTERS[0].index, left)), frozenset(map(LETTERS[1].index, left))
            placed = placed._replace(sides=sides, kept=kept)
        else:
            yield unread("AE AW AB")
    if cube := _word(node, "CV"):
        if re.fullmatch("[0-9]{1,18}", cube) and int(cube).bit_count() == 1:
            placed = placed._replace(cube=int(cube))
        else:
            yield unread(f"CV[{cube}]")
    if "CP" in node:
        placed = placed._replace(owner=(_PLAYERS.get(_word(node, "CP")),))
    if placed != Placed(player):
        yield placed
    if dice:
        yield Rolled(player, (int(dice[1]), int(dice[2])))
    elif placed == Placed(player) and "PL" in node:
        yield placed


def _letters(node: Node, key: str) -> list[str]:
    """A property's places, with a range such as `a:c` written out."""
    letters = []
    for value in filter(None, map(_squeezed, node.get(key, []))):
        if found := re.fullmatch("([a-y]):([a-y])", value):
            first, last = sorted(map(_PLACES.index, found.groups()))
            letters += list(_PLACES[first : last + 1])
        else:
            letters.append(value)
    return letters
