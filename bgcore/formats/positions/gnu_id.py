"""GNU Backgammon's position and match IDs. It numbers the players the other way round."""

from binascii import a2b_base64, b2a_base64
from dataclasses import replace

from bgcore.errors import BackgammonError, FormatError
from bgcore.formats.foreign import VARIATIONS, at_score, require_variant
from bgcore.formats.positions.text import with_dice
from bgcore.language import _
from bgcore.rules import BAR, Game, Phase, Position, Settings
from bgcore.rules.dice import FACES
from bgcore.rules.game import Cube, Ending, Resignation
from bgcore.rules.referee import set_up
from bgcore.rules.variant import STANDARD

NAME = "GNU ID"
_POSITION_BYTES, _MATCH_BYTES = 10, 9
_WIDTHS = {
    "cube": 4,
    "owner": 2,
    "turn": 1,
    "crawford": 1,
    "state": 3,
    "decider": 1,
    "doubled": 1,
    "resigned": 2,
    "high_die": 3,
    "low_die": 3,
    "length": 15,
    "top_score": 15,
    "bottom_score": 15,
    "no_jacoby": 1,
}
"""The bits of each field of a match ID, from the lowest."""
_CENTRED = 3
_PLAYING = 1
_STATES = {Ending.BORNE_OFF: 2, Ending.RESIGNED: 3, Ending.TIMED_OUT: 3, Ending.PASSED: 4}


def parse_gnu_id(position_id: str, match_id: str | None, turn: int = 0) -> Game:
    """Takes 14 and 12 characters of Base64. Without a match ID, player `turn` is on roll."""
    game = Game(Settings(), _position(position_id), Phase.ROLL, turn)
    return set_up(_with_match(game, _fields(match_id)) if match_id else game)


def is_position_id(text: str) -> bool:
    """Whether 14 characters of Base64 are an ID as programs write it. Hardly any word is."""
    try:
        return _position_id(_position(text)) == text
    except BackgammonError:
        return False


def is_match_id(text: str) -> bool:
    """Whether 12 characters of Base64 are a plausible match ID."""
    fields = _fields(text)
    return (
        not _decode(text) >> sum(_WIDTHS.values())
        and fields["state"] <= max(_STATES.values())
        and max(fields["high_die"], fields["low_die"]) <= max(FACES)
    )


def format_gnu_id(game: Game) -> str:
    """`position:match`. Raises FormatError for what the ID has no room for."""
    require_variant(game.settings.variant, NAME, VARIATIONS)
    return f"{_position_id(game.position)}:{_match_id(game)}"


def _position_id(position: Position) -> str:
    sides = position.opponent, position.mover
    bits = "".join("1" * count + "0" for side in sides for count in side[1 : BAR + 1])
    return _encode(int(bits[::-1], 2), _POSITION_BYTES)


def _encode(number: int, size: int) -> str:
    return b2a_base64(number.to_bytes(size, "little")).decode().rstrip("=\n")


def _decode(text: str) -> int:
    return int.from_bytes(a2b_base64(text + "=="), "little")


def _position(text: str) -> Position:
    bits = f"{_decode(text):0{8 * _POSITION_BYTES}b}"[::-1]
    counts = [len(run) for run in bits.split("0")]
    if len(counts) <= 2 * BAR or any(counts[2 * BAR :]):
        raise FormatError("bad-gnu-id", _("“{text}” is not a GNU position ID."), text=text)
    opponent, mover = (dict(enumerate(counts[start : start + BAR], 1)) for start in (0, BAR))
    return Position.of(STANDARD, mover, opponent)


def _fields(text: str) -> dict[str, int]:
    number, fields = _decode(text), {}
    for name, width in _WIDTHS.items():
        number, fields[name] = divmod(number, 1 << width)
    return fields


def _with_match(game: Game, fields: dict[str, int]) -> Game:
    turn, decider = 1 - fields["turn"], 1 - fields["decider"]
    game = replace(
        game,
        settings=Settings(length=fields["length"], jacoby=not fields["no_jacoby"]),
        turn=turn,
        cube=Cube(1 << fields["cube"], {0: 1, 1: 0}.get(fields["owner"])),
    )
    game = at_score(game, (fields["bottom_score"], fields["top_score"]), bool(fields["crawford"]))
    resigned = fields["resigned"] if fields["state"] == _PLAYING else 0
    if fields["doubled"]:
        answerer = 1 - decider if resigned else decider
        game = replace(game, phase=Phase.BEAVERED if answerer == turn else Phase.DOUBLED)
    elif fields["high_die"] or fields["low_die"]:
        game = with_dice(game, f"{fields['high_die']}{fields['low_die']}")
    if resigned:
        offer = Resignation(1 - decider, resigned, game.phase)
        return replace(game, phase=Phase.RESIGNED, resignation=offer)
    return game


def _match_id(game: Game) -> str:
    value, owner = game.cube
    high_die, low_die = game.dice or (0, 0)
    fields = {
        "cube": value.bit_length() - 1,
        "owner": _CENTRED if owner is None else 1 - owner,
        "turn": 1 - game.turn,
        "crawford": game.crawford,
        "state": _STATES[game.result.ending] if game.result else _PLAYING,
        "decider": 1 - game.decider,
        "doubled": game.standing in (Phase.DOUBLED, Phase.BEAVERED),
        "resigned": game.resignation.level if game.resignation else 0,
        "high_die": high_die,
        "low_die": low_die,
        "length": game.settings.length,
        "top_score": game.score[1],
        "bottom_score": game.score[0],
        "no_jacoby": not game.settings.jacoby,
    }
    number = 0
    for name, width in reversed(_WIDTHS.items()):
        if fields[name] >> width:
            raise FormatError("too-high", _("A GNU ID has no room for so high a cube or score."))
        number = number << width | fields[name]
    return _encode(number, _MATCH_BYTES)
