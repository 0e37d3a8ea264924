"""The opening plays and the replies to them, from the rollouts of tools/openings.py."""

from dataclasses import replace
from typing import NamedTuple

from bgcore.formats import parse_action
from bgcore.rules import Game, Phase, Settings, Variant, apply
from bgcore.rules.dice import FACES, Dice
from bgcore.rules.game import Score
from bgcore.rules.settings import TAVLA

RULE_SETS = ("standard", "nackgammon", "hypergammon")
"""Those that have a table. Where checkers start in hand, an opening roll leaves little choice."""
SCORES: dict[str, tuple[int, Score]] = {
    "money": (0, (0, 0)),
    "dmp": (1, (0, 0)),
    "go": (2, (0, 1)),
    "save": (2, (1, 0)),
    "tavla": (0, (0, 0)),
}
"""The match length and the score, the mover's first, for money, double match point, gammon-go
and gammon-save, which are the Crawford game, and for a single game of Tavla."""
OTHER_SIDE = {"money": "money", "dmp": "dmp", "go": "save", "save": "go", "tavla": "tavla"}
ROLLS = tuple(f"{high}{low}" for high in FACES for low in range(1, high + 1))
FIRST_ROLLS = tuple(roll for roll in ROLLS if roll[0] != roll[1])


def scores_of(rule_set: str) -> list[str]:
    return [score for score in SCORES if score != "tavla" or rule_set == "standard"]


def has_replies(rule_set: str, score: str) -> bool:
    return rule_set == "standard" and score != "tavla"


def first_rolls(score: str) -> tuple[str, ...]:
    """Tavla's starter rolls both dice again, and so may open with a double."""
    return ROLLS if score == "tavla" else FIRST_ROLLS


def dice(roll: str) -> Dice:
    return int(roll[0]), int(roll[1])


def first_position(variant: Variant, score: str, roll: str) -> Game:
    length, points = SCORES[score]
    options = TAVLA if score == "tavla" else {}
    settings = Settings(variant, length, automatic_doubles=0, stake=None, cube_limit=0, **options)
    start = Game.start(settings, points, crawford=any(points))
    return replace(start, phase=Phase.MOVE, dice=dice(roll))


class Figure(NamedTuple):
    play: str
    loss: float
    """Against the best play."""
    interval: float
    """Half the 95% interval of the loss; for the best play, of its equity."""
    trials: int


class Opening(NamedTuple):
    score: str
    """The mover's, as a key of SCORES."""
    after: str
    """The roll that this replies to, which was played best. Empty for a first roll."""
    roll: str
    equity: float
    figures: tuple[Figure, ...]
    """The best first."""

    @property
    def too_close(self) -> tuple[Figure, ...]:
        """The plays that the rollout could not tell from the best."""
        return tuple(each for each in self.figures[1:] if each.loss <= each.interval)


Book = dict[tuple[str, str, str], Opening]
"""By score, first roll replied to, and roll. A roll that cannot be played is not in it."""


def file_of(rule_set: str) -> str:
    """In web/data."""
    return f"openings-{rule_set}.csv"


def read_book(data: bytes) -> Book:
    lines = data.decode().splitlines()
    found: Book = {}
    for score, after, roll, play, value, interval, trials in (row.split(",") for row in lines[1:]):
        known = found.get((score, after, roll))
        figure = Figure(play, float(value) if known else 0.0, float(interval), int(trials))
        known = known or Opening(score, after, roll, float(value), ())
        found[score, after, roll] = known._replace(figures=(*known.figures, figure))
    return found


def position_of(variant: Variant, book: Book, opening: Opening) -> Game:
    """With player 0 to play."""
    if not opening.after:
        return first_position(variant, opening.score, opening.roll)
    first = book[OTHER_SIDE[opening.score], "", opening.after]
    position = apply(
        position_of(variant, book, first), parse_action(first.figures[0].play)
    ).position
    return replace(first_position(variant, opening.score, opening.roll), position=position)
