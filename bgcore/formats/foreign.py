"""What the formats of other programs have in common."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from bgcore.errors import FormatError
from bgcore.language import _
from bgcore.rules import Game, Phase, Variant
from bgcore.rules.game import Cube, Score
from bgcore.rules.variant import STANDARD


class Export(NamedTuple):
    text: str
    left_out: tuple[str, ...] = ()
    """Sentences for players on what the format could not hold."""


def left_out(format_name: str, things: Iterable[str]) -> tuple[str, ...]:
    sentence = _("{format} does not hold {thing}.")
    return tuple(sentence.format(format=format_name, thing=_(thing)) for thing in things)


def require_standard(variant: Variant, format_name: str) -> None:
    if variant is not STANDARD:
        raise FormatError(
            "standard-only",
            _("{format} holds only standard backgammon, not {variant}. Use our own format."),
            format=format_name,
            variant=variant.name,
        )


def dice_of(game: Game) -> str:
    return "".join(map(str, game.dice or ()))


def before_offers(game: Game) -> tuple[Cube, int]:
    """The cube before the double on offer, and 1 for a double, 2 for a beaver, 3 for a raccoon."""
    if game.standing not in (Phase.DOUBLED, Phase.BEAVERED):
        return game.cube, 0
    redoubles = 1 if game.standing is Phase.BEAVERED else 2 * (game.cube.owner == 1 - game.turn)
    value = game.cube.value >> redoubles
    if redoubles and value:
        return Cube(value, game.turn if value > 1 else None), 1 + redoubles
    return game.cube, 1


def at_score(game: Game, score: Score, crawford: bool) -> Game:
    """The Crawford mark of an ID counts only where a side is one point from winning."""
    length = game.settings.length
    if 0 < length <= max(score):
        raise FormatError(
            "match-over",
            _("At {first}-{second} a match to {length} is already over."),
            first=score[0],
            second=score[1],
            length=length,
        )
    return replace(game, score=score, crawford=crawford and length - 1 in score)
