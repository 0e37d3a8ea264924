"""The computer as a player. It sees the game as it stands, and so never the dice to come."""

from bgcore.engine.calls import EngineError, EngineTask
from bgcore.engine.checker_play import NamedDouble, R, rank_doubles, rank_plays
from bgcore.engine.cube_action import CubeAction, judge_cube, takes_beaver
from bgcore.engine.easy_levels import habits
from bgcore.engine.levels import Level
from bgcore.engine.resigning import accepts
from bgcore.engine.tie_breaks import Choice
from bgcore.language import _
from bgcore.rules import (
    Accept,
    Action,
    Beaver,
    Choose,
    Double,
    Game,
    Move,
    Pass,
    Phase,
    Reject,
    Take,
)


def decide(game: Game, level: Level, seed: int = 0) -> EngineTask[Action | None]:
    """What the deciding side does. None means that it rolls.

    An easy level's choice depends on the position and on `seed`, which is not the dice's seed.
    """
    check_unfinished(game)
    if game.resignation:
        return Accept() if (yield from accepts(game, game.resignation)) else Reject()
    if game.phase is Phase.MOVE:
        ranked = yield from preferred_plays(game, level, seed)
        return Move.of(ranked[0].play.steps if ranked else ())
    if game.phase is Phase.CHOOSE:
        return Choose((yield from preferred_doubles(game, level, seed))[0].die)
    if game.phase is Phase.OPENING:
        return None
    action = yield from preferred_cube(game, level, seed)
    if game.phase is Phase.DOUBLED:
        return Beaver() if action.beaver else Take() if action.take else Pass()
    if game.phase is Phase.BEAVERED:
        return Take() if takes_beaver(action) else Pass()
    return Double() if action.double else None


def preferred_plays(game: Game, level: Level, seed: int) -> EngineTask[list[Choice]]:
    """The level's choice, then the others from the best down."""
    style = habits.STYLES.get(level.name)
    ranked = yield from rank_plays(game, level)
    if not (style and ranked):
        return ranked
    return _first(habits.favourite_play(game, ranked, style, seed), ranked)


def preferred_doubles(game: Game, level: Level, seed: int) -> EngineTask[list[NamedDouble]]:
    style = habits.STYLES.get(level.name)
    ranked = yield from rank_doubles(game, level)
    return _first(habits.favourite_double(game, ranked, style, seed), ranked) if style else ranked


def preferred_cube(game: Game, level: Level, seed: int) -> EngineTask[CubeAction]:
    style = habits.STYLES.get(level.name)
    action = yield from judge_cube(game, level)
    return habits.misjudged_cube(game, action, style, seed) if style else action


def _first(chosen: R, ranked: list[R]) -> list[R]:
    return sorted(ranked, key=lambda each: each is not chosen)


def check_unfinished(game: Game) -> None:
    if game.phase is Phase.OVER:
        raise EngineError("game-over", _("The game is over, so there is nothing to decide."))
