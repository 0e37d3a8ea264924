"""What a list needs to know of a match, so that it need not replay it."""

from binascii import crc32

from bgcore.formats.documents import Document
from bgcore.formats.positions.text import format_position
from bgcore.rules import Match, Phase


def heading(match: Match) -> Document:
    """The players, rules, score and date. Its cost does not grow with the number of games."""
    details = match.details
    return standing(match) | {
        "players": list(match.players),
        "variant": match.settings.variant.name,
        "length": match.settings.length,
        "helped": match.helped,
        "date": details.date,
        "event": details.event,
        "site": details.site,
    }


def standing(match: Match) -> Document:
    """The part of the heading that would take a replay to work out from the record."""
    return {
        "score": list(match.score),
        "over": match.winner is not None,
        "set_up": bool(match.games) and match.games[0].start.phase is not Phase.OPENING,
        "stamp": stamp(match),
    }


def stamp(match: Match) -> int:
    """Changes when the match goes on or a move is taken back."""
    entries = len(match.games[-1].entries) if match.games else 0
    return crc32(f"{len(match.games)} {entries} {format_position(match.game)}".encode())
