"""What each drill asks about a position from real play, and the right figure."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Literal, assert_never, get_args

from bgcore.analysis import board_facts
from bgcore.analysis.cube.score_table import away_of
from bgcore.analysis.cube.take_points import before_doubling, take_point
from bgcore.engine.match_equity import match_equity
from bgcore.rules import Game, Phase
from bgcore.rules.dice import Dice
from bgcore.rules.position import pips

Drill = Literal["pips", "shots", "takes", "equities"]
DRILLS: tuple[Drill, ...] = get_args(Drill)
IN_PERCENT = ("takes", "equities")

ROUND = 10
"""The questions in a round."""
THROWS = 36
_MOST_BLOTS = 2
_MOST_AWAY = 15
_LEAST_PERCENT = 2
"""So that a typed 0.3 can only mean 30%."""
_IN_PLAY = Phase.ROLL, Phase.MOVE
_PHASES = {"pips": _IN_PLAY, "shots": _IN_PLAY, "takes": (Phase.DOUBLED,), "equities": _IN_PLAY}


def question_from(drill: Drill, game: Game) -> Game | None:
    """What to put on the board for a moment of a game, if it makes a question."""
    if game.settings.variant.starts_in_hand or game.phase not in _PHASES[drill]:
        return None
    if drill == "equities":
        # The table speaks of the moment before a game.
        start = Game.start(game.settings, game.score, game.crawford)
        game = replace(start, turn=game.turn, phase=Phase.ROLL)
    elif drill != "takes":
        game = before_doubling(game)
    return game if can_ask(drill, game) else None


def can_ask(drill: Drill, game: Game) -> bool:
    if game.phase is not (Phase.DOUBLED if drill == "takes" else Phase.ROLL):
        return False
    if drill == "pips":
        return True
    if drill == "shots":
        return len(targets(game)) <= _MOST_BLOTS and 0 < right_figure(drill, game) < THROWS
    settings, (mine, theirs) = game.settings, needs(game)
    if settings.variant.pays_by_checker or not (settings.length and settings.cube):
        return False
    is_telling = drill == "takes" or mine != theirs
    return (
        is_telling
        and settings.crawford
        and max(mine, theirs) <= _MOST_AWAY
        and _LEAST_PERCENT <= right_figure(drill, game) <= 100 - _LEAST_PERCENT
    )


def sameness(drill: Drill, game: Game) -> Hashable:
    """Equal for two questions that one round must not both hold."""
    if drill in IN_PERCENT:
        return needs(game), game.crawford, game.cube.value
    return game.position


def right_figure(drill: Drill, game: Game, player: int | None = None) -> float:
    """Pips of `player`, or for the side that decides rolls of 36 or a percentage."""
    match drill:
        case "pips":
            return pips(game.side(game.decider if player is None else player))
        case "shots":
            return board_facts.of_36(hitting_rolls(game))
        case "takes":
            return 100 * take_point(game).dead
        case "equities":
            return 100 * match_equity(*needs(game), is_after_crawford(game))
        case _:
            assert_never(drill)


def targets(game: Game) -> list[int]:
    """The blots that the side on turn has yet to pass, in their owner's numbers."""
    return board_facts.blots(game.position.flipped())


def hitting_rolls(game: Game) -> frozenset[Dice]:
    return board_facts.hitting_rolls(game.position.flipped(), targets(game))


def needs(game: Game) -> tuple[int, int]:
    """The points that the deciding side needs, and those that the other needs."""
    mover, opponent, _crawford = away_of(game)
    return (mover, opponent) if game.decider == game.turn else (opponent, mover)


def is_after_crawford(game: Game) -> bool:
    return 1 in needs(game) and not game.crawford


def estimate(mine: int, theirs: int) -> float:
    """Janowski's rule of thumb for the match equity in percent, before match point."""
    return 50 + 85 * (theirs - mine) / (max(mine, theirs) + 6)
