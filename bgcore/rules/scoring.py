"""What a game is worth when it ends."""

from bgcore.rules.game import Ending, Game, Result
from bgcore.rules.position import BAR, HOME, OFF, Side, rearmost
from bgcore.rules.settings import Settings

SINGLE, GAMMON, BACKGAMMON = LEVELS = (1, 2, 3)


def level_lost(loser: Side) -> int:
    """What this side would lose if the other bore off its last checker now."""
    if loser[OFF]:
        return SINGLE
    return BACKGAMMON if rearmost(loser) >= BAR - HOME else GAMMON


def gammons_count(game: Game) -> bool:
    if game.settings.variant.pays_by_checker:
        return False
    return not (game.settings.jacoby and game.cube.owner is None)


def level_paid(settings: Settings, level: int) -> int:
    return level if settings.backgammons else min(level, GAMMON)


def result(game: Game, winner: int, ending: Ending, level: int = SINGLE) -> Result:
    if game.settings.variant.pays_by_checker:
        return Result(winner, ending, sum(game.side(1 - winner)[OFF + 1 :]), game.stakes)
    paid = level_paid(game.settings, level) if gammons_count(game) else SINGLE
    return Result(winner, ending, paid, game.cube.value)


def result_on_board(game: Game) -> Result:
    """The result of a game in which a side has borne off all its checkers."""
    winner = 0 if game.side(0)[OFF] == game.settings.variant.checkers else 1
    return result(game, winner, Ending.BORNE_OFF, level_lost(game.side(1 - winner)))


def on_time(game: Game) -> Result:
    winner = 1 - game.decider
    return Result(winner, Ending.TIMED_OUT, max(game.settings.length - game.score[winner], 1), 1)


def stated(game: Game, winner: int, points: int) -> Result:
    """A result that a file gives. A game that was still going counts as resigned."""
    level = min(max(points // game.cube.value, SINGLE), BACKGAMMON)
    found = game.result or result(game, winner, Ending.RESIGNED, level)
    return found._replace(winner=winner, stated=None if found.by_the_rules == points else points)


def resignations(game: Game) -> tuple[int, ...]:
    """The levels worth offering: those that the deciding side can still lose."""
    side = game.side(game.decider)
    if side[OFF] or not gammons_count(game):
        return (SINGLE,)
    worst = BACKGAMMON if game.position.contact else level_lost(side)
    return LEVELS[: level_paid(game.settings, worst)]
