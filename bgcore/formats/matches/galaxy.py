"""Backgammon Galaxy writes a money game as one game of a match to the table's limit."""

from dataclasses import replace

from bgcore.formats.matches.replay import replayed_under
from bgcore.rules import Beaver, Match
from bgcore.rules.imported import Illegal

_SITE = "backgammongalaxy"
_TABLE_LIMITS = (4, 8, 16)


def may_be_money_game(site: str, length: int) -> bool:
    """Whether `corrected` could change a match from this site and of this length."""
    return length in _TABLE_LIMITS and site.lower() == _SITE


def corrected(match: Match) -> Match:
    """Turns such a match back into a money game. Any other is returned unchanged."""
    limit = match.settings.length
    if not may_be_money_game(match.details.site, limit) or len(match.games) != 1:
        return match
    log = match.games[0]
    if any(log.start.score):
        return match
    settings = replace(
        match.settings,
        length=0,
        jacoby=True,
        beavers=any(entry.action == Illegal(Beaver()) for entry in log.entries),
        cube_limit=limit if log.game.cube.value <= limit else 0,
    )
    return replace(match, settings=settings, games=(replayed_under(settings, log),))
