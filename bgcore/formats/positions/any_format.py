"""A position in any format: ours or another program's, alone, amid other text or in a link."""

import re
from collections.abc import Callable
from typing import Literal
from urllib.parse import unquote

from bgcore.formats.foreign import HOUSE_RULES, Export, left_out
from bgcore.formats.positions import fibs, gnu_id, ogid, snowie, xgid
from bgcore.formats.positions import text as ours
from bgcore.language import N_, _
from bgcore.rules import VARIANTS, Game, Phase

PositionKind = Literal["text", "xgid", "gnuid"]

_BASE64 = "[A-Za-z0-9+/]"
_POSITION_ID = f"(?<!{_BASE64})(?P<position>{_BASE64}{{14}})(?!{_BASE64})"
_MATCH_ID = f"(?<!{_BASE64})(?P<match>{_BASE64}{{12}})(?!{_BASE64})"
# These are meant as GNU IDs, so a fault in them is reported. Others are found by their shape.
_GNU_IDS = (
    rf"\A ?{_POSITION_ID}(?: ?:? ?{_MATCH_ID})? ?\Z",
    rf"\A ?{_MATCH_ID} ?[: ] ?{_POSITION_ID} ?\Z",
    f"{_POSITION_ID}:{_MATCH_ID}",
    f"(?i)(?:position|gnu ?(?:bg)?)[- ]?id ?[:=]? ?{_POSITION_ID}",
)
# In a link, a slash may stand on either side of an ID as well as in it.
_BASE64_WORD = f"(?<![A-Za-z0-9+])(?=({_BASE64}{{%d}})(?![A-Za-z0-9+]))"
_NEAR = 100
"""How far a match ID may stand from its position ID."""
_XGID_FIELDS = r"([-\w]*(?: ?: ?-?\w+){0,10})"
_XGIDS = (rf"(?i)(?<![-\w])(?=[-a-p]{{26}} ?:){_XGID_FIELDS}", rf"(?i)xgid ?[=:] ?{_XGID_FIELDS}")
_OURS = rf"(?i)(?<![-\w])(?:{'|'.join(VARIANTS)})(?: ?[,:=] ?[-\w×]*)+"

_WRITERS: dict[PositionKind, tuple[str, Callable[[Game], str]]] = {
    "text": (N_("Position text"), ours.format_position),
    "xgid": (xgid.NAME, xgid.format_xgid),
    "gnuid": (gnu_id.NAME, gnu_id.format_gnu_id),
}
POSITION_KINDS = tuple(_WRITERS)
_ASPECTS: dict[str, Callable[[Game], object]] = {
    N_("the rule set"): lambda game: game.settings.variant,
    N_("the score"): lambda game: sorted(game.score),
    N_("the beaver rule"): lambda game: game.settings.beavers,
    N_("the cube's limit"): lambda game: game.settings.cube_limit,
    N_("automatic doubles"): lambda game: game.settings.automatic_doubles,
    N_("that the cube is not used"): lambda game: game.settings.cube,
    N_("that there is no Crawford rule"): lambda game: (
        game.settings.applies("crawford") and not game.settings.crawford
    ),
    N_("the resignation on offer"): lambda game: game.resignation is None,
    N_("that the game is over"): lambda game: game.phase is Phase.OVER,
}


def find_position(text: str, turn: int = 0) -> Game | None:
    """Like `parse_position`, but None where the text holds nothing that looks like one."""
    text = unquote(text.removeprefix("\ufeff"))
    words = " ".join(text.split())
    # This comes first, since a player's name in it may look like anything.
    if found := re.search(fibs.LINE, words):
        return fibs.parse_fibs(found)
    for pattern in _XGIDS:
        if found := re.search(pattern, words):
            return xgid.parse_xgid(found[1].replace(" ", ""))
    for line in text.splitlines():
        line = " ".join(line.split())
        if (found := re.search(_OURS, line)) and found[0].count(":") > 1:
            # Where the position opens the line, a stray space must not cut it short.
            return ours.parse_position(found[0] if found.start() else line, turn)
    if found := re.search(ogid.ID, words):
        return ogid.parse_ogid(found)
    if ";" in words and (found := re.search(snowie.LINE, words)):
        return snowie.parse_snowie(found)
    return _find_gnu_id(words, turn)


def _find_gnu_id(words: str, turn: int) -> Game | None:
    for pattern in _GNU_IDS:
        if found := re.search(pattern, words):
            match_id = found.groupdict().get("match") or _match_id(words, *found.span("position"))
            return gnu_id.parse_gnu_id(found["position"], match_id, turn)
    for found in re.finditer(_BASE64_WORD % 14, words):
        if gnu_id.is_position_id(found[1]):
            match_id = _match_id(words, *found.span(1))
            is_cut = not match_id and re.match(f":{_BASE64}", words[found.end(1) :])
            return None if is_cut else gnu_id.parse_gnu_id(found[1], match_id, turn)
    return None


def _match_id(words: str, start: int, end: int) -> str | None:
    """The one that belongs to the position ID at this place."""
    if labelled := re.search(f"(?i)match[- ]?id ?[:=]? ?{_MATCH_ID}", words):
        return labelled["match"]
    near = f"{words[end : end + _NEAR]} {words[max(start - _NEAR, 0) : start]}"
    return next(filter(gnu_id.is_match_id, re.findall(_BASE64_WORD % 12, near)), None)


def parse_position(text: str, turn: int = 0) -> Game:
    """The game at this position. Player `turn` is the mover, unless an ID says who is.

    Raises FormatError or ImpossiblePositionError.
    """
    return find_position(text, turn) or ours.parse_position(text, turn)


def write_position(game: Game, kind: PositionKind) -> Export:
    """The position, and what reading it would not bring back. Raises FormatError."""
    name, write = _WRITERS[kind]
    text = write(game)
    read = parse_position(text)
    lost = [thing for thing, aspect in _ASPECTS.items() if aspect(game) != aspect(read)]
    lost += (rule for rule, on in HOUSE_RULES.items() if on(game.settings) != on(read.settings))
    return Export(text, left_out(_(name), lost))
