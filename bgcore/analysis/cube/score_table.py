"""One position at other scores. See docs/studying.md."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from bgcore.analysis.advice import Advice, advise, cube_advice, has_decision, without_beavers
from bgcore.analysis.cube.take_points import before_doubling
from bgcore.engine.calls import EngineTask, together
from bgcore.engine.cube_action import judge_cube
from bgcore.engine.levels import Level
from bgcore.rules import Game, Phase

USUAL_AWAY = 7


class Away(NamedTuple):
    """The points that the side on turn needs, and the other side. Two zeros are money."""

    mover: int
    opponent: int
    crawford: bool = False
    """This is the Crawford game. Otherwise a 1 is post-Crawford."""


MONEY = Away(0, 0)


class Cell(NamedTuple):
    advice: Advice
    provisional: bool = False
    """`advise` rolls this one out, and may find another verdict."""


def away_of(game: Game) -> Away:
    if not (length := game.settings.length):
        return MONEY
    return Away(length - game.score[game.turn], length - game.score[1 - game.turn], game.crawford)


def at_score(game: Game, away: Away) -> Game:
    """The same position and cube. A match keeps its length where that is long enough."""
    length = 0 if away == MONEY else max(game.settings.length, away.mover, away.opponent)
    if length == game.settings.length and away == away_of(game):
        return game
    crawford = game.settings.crawford or not game.settings.length or away.crawford
    mine, theirs = length - away.mover, length - away.opponent
    return replace(
        game,
        settings=replace(game.settings, length=length, crawford=crawford),
        score=(theirs, mine) if game.turn else (mine, theirs),
        crawford=away.crawford,
    )


def match_scores(most: int = USUAL_AWAY) -> list[Away]:
    """From 2 away each, row by row."""
    return [Away(mover, opponent) for mover, opponent in product(range(2, most + 1), repeat=2)]


def match_points(most: int, crawford: bool) -> list[Away]:
    """The scores at which just one side needs one point."""
    needs = range(2, most + 1)
    return [Away(1, each, crawford) for each in needs] + [Away(each, 1, crawford) for each in needs]


def is_possible(game: Game, away: Away) -> bool:
    """The cube cannot have been turned in the Crawford game, nor is there one without a cube."""
    return not away.crawford or (game.settings.cube and game.cube == (1, None))


def verdict_table(game: Game, level: Level, scores: Sequence[Away]) -> EngineTask[dict[Away, Cell]]:
    """The best plays at each score, or without dice the doubler's choices, allowed there or not."""
    if game.phase in (Phase.MOVE, Phase.CHOOSE):
        found = yield from together(advise(at_score(game, away), level) for away in scores)
        return dict(zip(scores, map(Cell, found), strict=True))
    game = before_doubling(game)
    cells = yield from together(_searched(at_score(game, away), level) for away in scores)
    return dict(zip(scores, cells, strict=True))


def _searched(game: Game, level: Level) -> EngineTask[Cell]:
    # In an odd position, a rollout at every score would hold the table back for many seconds.
    action = yield from judge_cube(without_beavers(game), level._replace(trials=None))
    is_rolled_out = level.trials is not None and action.in_question and has_decision(game)
    return Cell(cube_advice(game, action), is_rolled_out)
