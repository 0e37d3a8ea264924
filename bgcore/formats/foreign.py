"""What the formats of other programs have in common."""

import re
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bgcore.errors import FormatError, excerpt
from bgcore.formats.fields import bad_field
from bgcore.language import N_, _
from bgcore.rules import BAR, Game, Phase, Settings, Variant
from bgcore.rules.game import Cube, Score
from bgcore.rules.variant import HYPERGAMMON, NACKGAMMON, STANDARD


class Variation(NamedTuple):
    """What GNU Backgammon calls a rule set in its files."""

    mat: str
    sgf: str


VARIATIONS = {
    STANDARD: Variation("Backgammon", ""),
    NACKGAMMON: Variation("NackGammon", "Nackgammon"),
    HYPERGAMMON: Variation("HyperGammon (3)", "Hypergammon3"),
}
_SPELLINGS = {
    STANDARD: "(?:standard|normal|classic)?(?:backgammon)?",
    NACKGAMMON: "nack(?:gammon)?",
    HYPERGAMMON: "(?:3che(?:ck|qu)er)?hyper(?:gammon)?3?",
}


NO_CUBE_LIMIT = 1024
"""What other programs write for a cube without a limit."""

HOUSE_RULES: dict[str, Callable[[Settings], bool]] = {
    N_("that a backgammon counts as a gammon"): lambda settings: settings.turns_off("backgammons"),
    N_("that the starter rolls again"): lambda settings: settings.reroll_opening,
    N_("that the winner starts the next game"): lambda settings: settings.winner_starts,
}
"""Those that no other program's format holds, each with whether it is in force."""


class Export(NamedTuple):
    text: str
    left_out: tuple[str, ...] = ()
    """Sentences for players on what the format could not hold."""


def left_out(format_name: str, things: Iterable[str]) -> tuple[str, ...]:
    sentence = _("{format} does not hold {thing}.")
    return tuple(sentence.format(format=format_name, thing=_(thing)) for thing in things)


def variant_called(name: str) -> Variant:
    """The rule set that another program's file names. One that we lack is refused."""
    for variant, spelling in _SPELLINGS.items():
        if re.fullmatch(spelling, re.sub(r"[\W_]", "", name.lower())):
            return variant
    raise FormatError(
        "unknown-variant",
        _("This file's rule set is “{name}”, which is not played here."),
        name=excerpt(name),
    )


def cube_limit(stated: int) -> int:
    """Our setting for the limit that another program states."""
    return stated if 1 < stated < NO_CUBE_LIMIT else 0


def require_variant(variant: Variant, format_name: str, held: Container[Variant]) -> None:
    if variant not in held:
        raise FormatError(
            "standard-only",
            _("{format} cannot hold the rule set {variant}. Use our own format."),
            format=format_name,
            variant=_(variant.title),
        )


def sides_of(board: Sequence[int]) -> tuple[dict[int, int], dict[int, int]]:
    """From 26 counts: the other side's bar, the points with its checkers negative, and the bar."""
    own = {at: board[at] for at in range(1, BAR) if board[at] > 0} | {BAR: abs(board[BAR])}
    other = {BAR - at: -board[at] for at in range(1, BAR) if board[at] < 0} | {BAR: abs(board[0])}
    return {at: n for at, n in own.items() if n}, {at: n for at, n in other.items() if n}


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
    if min(score) < 0:
        raise bad_field("score", str(min(score)), _("a whole number"))
    if 0 < length <= max(score):
        raise FormatError(
            "match-over",
            _("At {first}-{second} a match to {length} is already over."),
            first=score[0],
            second=score[1],
            length=length,
        )
    return replace(game, score=score, crawford=crawford and length - 1 in score)
