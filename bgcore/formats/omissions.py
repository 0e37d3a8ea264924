"""What .mat and .sgf files cannot hold of a match."""

from collections.abc import Iterator

from bgcore.language import N_
from bgcore.rules import Match, Reject
from bgcore.rules.imported import Phantom
from bgcore.rules.match import GameLog

ALTERED_TEXT = N_("every character of the names and comments")


def games_of(match: Match) -> tuple[GameLog, ...]:
    """The players' names stand in the games, so a file needs one."""
    return match.games or match.next_game().games


def one_line(text: str) -> str:
    """Text that can neither break a line nor steer a terminal."""
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())


def held_by_neither(match: Match) -> Iterator[str]:
    settings, games = match.settings, match.games
    actions = {type(entry.action) for log in games for entry in log.entries}
    things = {
        N_("the stake"): settings.stake,
        N_("the touch-move rule"): settings.touch_move,
        N_("the rule of automatic doubles"): settings.automatic_doubles,
        N_("resignations that were not accepted"): Reject in actions or match.game.resignation,
        N_("plays that were never made"): Phantom in actions,
        N_("the seeds that prove the dice"): any(log.seed and log.game.result for log in games),
        N_("the warnings on skipped entries"): any(log.warnings for log in games),
    }
    return (thing for thing, present in things.items() if present)
