"""What `bgcore info` reports of a match."""

from bgcore.formats.documents import Document
from bgcore.formats.matches.warnings import match_warnings
from bgcore.rules import Match


def summary(match: Match) -> Document:
    return {
        "match_length": match.settings.length,
        "players": list(match.players),
        "games": [
            {
                "score_before": list(log.start.score),
                "winner": log.game.result.winner if log.game.result else None,
                "points": log.game.result.points if log.game.result else 0,
                "plays": log.plays,
            }
            for log in match.games
        ],
        "final_score": list(match.score),
        "warnings": match_warnings(match),
    }
