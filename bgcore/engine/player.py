"""The computer as a player. It sees the game as it stands, and so never the dice to come."""

from bgcore.engine.calls import EngineError, Thinking
from bgcore.engine.checker_play import rank_doubles, rank_plays
from bgcore.engine.cube_action import judge_cube, takes_beaver
from bgcore.engine.levels import Level
from bgcore.engine.resigning import accepts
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


def decide(game: Game, level: Level) -> Thinking[Action | None]:
    """What the deciding side does. None is to roll."""
    check_unfinished(game)
    if game.resignation:
        return Accept() if (yield from accepts(game, game.resignation)) else Reject()
    if game.phase is Phase.MOVE:
        ranked = yield from rank_plays(game, level)
        return Move.of(ranked[0].play.steps if ranked else ())
    if game.phase is Phase.CHOOSE:
        return Choose((yield from rank_doubles(game, level))[0].die)
    if game.phase is Phase.OPENING:
        return None
    action = yield from judge_cube(game, level)
    if game.phase is Phase.DOUBLED:
        return Beaver() if action.beaver else Take() if action.take else Pass()
    if game.phase is Phase.BEAVERED:
        return Take() if takes_beaver(action) else Pass()
    return Double() if action.double else None


def check_unfinished(game: Game) -> None:
    if game.phase is Phase.OVER:
        raise EngineError("game-over", _("The game is over, so there is nothing to decide."))
