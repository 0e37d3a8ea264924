"""What the formats of other programs have in common."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from bgcore.errors import FormatError
from bgcore.language import _
from bgcore.rules import Game, Variant
from bgcore.rules.game import Score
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
