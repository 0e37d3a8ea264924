"""Our position text, `VARIANT:MOVER:OPPONENT[:DICE][:key=value…]`. See docs/formats.md."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache, lru_cache
from itertools import compress

from bgcore.errors import FormatError, excerpt
from bgcore.formats.fields import (
    bad_field,
    parse_choice,
    parse_number,
    parse_power_of_two,
    parse_switch,
    unknown_field,
)
from bgcore.formats.notation import place_name
from bgcore.language import _
from bgcore.rules import HAND, OFF, Game, Phase, Position, Settings, Variant
from bgcore.rules.dice import high_first
from bgcore.rules.game import Cube
from bgcore.rules.position import Side
from bgcore.rules.referee import set_up
from bgcore.rules.variant import variant_named

_PLACES = {place_name(place): place for place in range(1, HAND + 1)}
_SWITCHES = ("jacoby", "beavers", "stake_doubles", "reroll_opening", "winner_starts")
_KEYS = (
    "cube",
    "owner",
    "offer",
    "stakes",
    "length",
    "score",
    "crawford",
    "backgammons",
    *_SWITCHES,
    "cube_limit",
)
_OWNERS = ("mover", "opponent")
_OFFERS = {"double": Phase.DOUBLED, "beaver": Phase.BEAVERED}


def parse_position(text: str, turn: int = 0) -> Game:
    """The game at this position, with player `turn` as the mover.

    Raises FormatError or ImpossiblePositionError.
    """
    parts = "".join(text.lower().split()).split(":")
    if len(parts) < 3:
        raise FormatError(
            "bad-position",
            _("“{text}” is not a position. Expected VARIANT:MOVER:OPPONENT[:DICE] or an ID."),
            text=excerpt(text.strip()),
        )
    variant = variant_named(parts[0])
    (mover, mover_hits), (opponent, opponent_hits) = map(parse_side, parts[1:3])
    position = Position.of(variant, mover, opponent, (mover_hits, opponent_hits))
    rest = [part for part in parts[3:] if part]
    dice = rest.pop(0) if rest and "=" not in rest[0] else ""
    fields = {key: value for key, _equals, value in (part.partition("=") for part in rest)}
    if unknown := [key for key in fields if key not in _KEYS]:
        raise unknown_field(unknown[0], _KEYS)
    game = Game(_parse_settings(variant, fields), position, Phase.ROLL, turn)
    return set_up(with_dice(_with_cube(_with_score(game, fields), fields), dice))


def format_position(game: Game | Position) -> str:
    """Canonical text. A bare Position has neither dice nor fields."""
    if isinstance(game, Position):
        earned = game.variant.hitting_is_earned
        mover = format_side(game.mover, earned and game.mover_may_hit)
        opponent = format_side(game.opponent, earned and game.opponent_may_hit)
        return f"{game.variant.name}:{mover}:{opponent}"
    parts = [format_position(game.position)]
    phase = game.standing
    if game.dice:
        parts.append(f"{game.dice[0]}{game.dice[1]}" + "n" * game.named)
    elif phase is Phase.CHOOSE:
        parts.append("choose")
    parts += [f"{key}={value}" for key, value in _fields(game, phase).items() if value]
    return ":".join(parts)


# The plays of a roll mostly leave the other side as it is.
@lru_cache(16)
def format_side(side: Side, hits: bool) -> str:
    counts = side[:OFF:-1]
    items = [*map(_item, compress(range(HAND, OFF, -1), counts), filter(None, counts))]
    return ",".join(items + ["hits"] * hits)


@cache
def _item(place: int, count: int) -> str:
    return place_name(place) + (f"x{count}" if count > 1 else "")


def _fields(game: Game, phase: Phase) -> dict[str, object]:
    """Every field, with a false value where it has its default."""
    settings, (value, owner) = game.settings, game.cube
    score = f"{game.score[game.turn]}-{game.score[1 - game.turn]}"
    return {
        "cube": "off" if settings.turns_off("cube") else value > 1 and value,
        "owner": owner is not None and _OWNERS[owner != game.turn],
        "offer": next((name for name, offer in _OFFERS.items() if offer is phase), None),
        "stakes": game.stakes > 1 and game.stakes,
        "length": settings.length,
        "score": settings.length and any(game.score) and score,
        "crawford": "game" if game.crawford else settings.turns_off("crawford") and "off",
        "backgammons": settings.turns_off("backgammons") and "off",
        **{name: getattr(settings, name) and "on" for name in _SWITCHES},
        "cube_limit": settings.cube_limit,
    }


def parse_side(text: str) -> tuple[Counter[int], bool]:
    counts: Counter[int] = Counter()
    items = [item for item in text.split(",") if item]
    for item in items:
        found = re.fullmatch(r"(hand|bar|[0-9]+)(?:[x×]([0-9]{1,4}))?", item)
        if found and found[1] in _PLACES:
            counts[_PLACES[found[1]]] += int(found[2] or 1)
        elif item != "hits":
            raise FormatError(
                "bad-checkers",
                _("“{text}” names no checkers. Write hand, bar or a point from 1 to 24, like 6x5."),
                text=excerpt(item),
            )
    return counts, "hits" in items


def _parse_settings(variant: Variant, fields: dict[str, str]) -> Settings:
    crawford = fields.get("crawford", "on")
    switches = {
        key: parse_switch(key, fields[key]) for key in ("backgammons", *_SWITCHES) if key in fields
    }
    return Settings(
        variant,
        length=parse_number("length", fields.get("length", "0")),
        cube=fields.get("cube") != "off",
        crawford=parse_choice("crawford", crawford, ("off", "on", "game")) > 0,
        cube_limit=parse_number("cube_limit", fields.get("cube_limit", "0")),
        stake=None,
        **switches,
    )


def _with_score(game: Game, fields: dict[str, str]) -> Game:
    text, length = fields.get("score", "0-0"), game.settings.length
    found = re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", text)
    if not found or 0 < length <= max(map(int, found.groups())):
        raise bad_field("score", text, _("two numbers below the match length, like 2-4"))
    score = int(found[1 + game.turn]), int(found[2 - game.turn])
    crawford = fields.get("crawford") == "game"
    if crawford and not (game.settings.crawford and length - 1 in score):
        raise bad_field("crawford", "game", _("a match with a side one point from winning"))
    return replace(game, score=score, crawford=crawford)


def _with_cube(game: Game, fields: dict[str, str]) -> Game:
    game = replace(game, stakes=parse_power_of_two("stakes", fields.get("stakes", "1")))
    if not game.settings.cube:
        for key in ("cube", "owner", "offer"):
            if fields.get(key, "off") != "off":
                raise bad_field(key, fields[key], _("a game with the cube"))
        return game
    owner = None
    if "owner" in fields:
        owner = game.turn ^ parse_choice("owner", fields["owner"], _OWNERS)
    game = replace(game, cube=Cube(parse_power_of_two("cube", fields.get("cube", "1")), owner))
    if "offer" in fields:
        parse_choice("offer", fields["offer"], tuple(_OFFERS))
        return replace(game, phase=_OFFERS[fields["offer"]])
    return game


def with_dice(game: Game, text: str) -> Game:
    if not text:
        return game
    if game.phase is not Phase.ROLL:
        raise FormatError("bad-dice", _("No dice are rolled while a double is on offer."))
    bonus = game.settings.variant.has_acey_deucey
    if text == "choose" and bonus:
        return replace(game, phase=Phase.CHOOSE)
    found = re.fullmatch(r"([1-6])-?([1-6])(n?)", text)
    if not found or (found[3] and not (bonus and found[1] == found[2])):
        raise FormatError(
            "bad-dice",
            _("“{text}” is not a roll. Write 31 or, in Acey-Deucey only, choose or 55n."),
            text=excerpt(text),
        )
    dice = high_first((int(found[1]), int(found[2])))
    return replace(game, phase=Phase.MOVE, dice=dice, named=bool(found[3]))
