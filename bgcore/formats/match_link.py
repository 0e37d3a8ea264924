"""A match with its notes, packed into the text of a link. See docs/formats.md."""

import re
from dataclasses import replace

from bgcore.errors import FormatError
from bgcore.formats import link_codec
from bgcore.formats.documents import checked, load, member
from bgcore.formats.intake import check_games
from bgcore.formats.record import replaying, to_document
from bgcore.formats.short_actions import expanded, shortened
from bgcore.formats.slices import Slices
from bgcore.language import _
from bgcore.rules import Match

KEY = "match"
"""Of the page's address."""
MOST_BYTES = 250_000
_VERSION = "1"
_LONGEST = 2 * MOST_BYTES
"""No link that we write has more characters."""
_LINK = re.compile(f"#{KEY}=([0-9][^&]*+)")


def pack_match(match: Match) -> str:
    """Raises FormatError for more than a link holds."""
    # Nothing that the dice came from travels, whether a game is over or not.
    logs = tuple(replace(log, seed=None, shared_dice=None) for log in match.games)
    record = to_document(replace(match, games=logs))
    for game in record["games"]:
        game["actions"] = shortened(game["actions"])
    body = link_codec.json_bytes(record)
    if len(body) > MOST_BYTES:
        raise FormatError(
            "long-match", _("This match is too large for a link. Send it as a file instead.")
        )
    return _VERSION + link_codec.encode(body)


def linked_in(text: str) -> str:
    """What `unpacking` takes, if the text has a match's link."""
    found = _LINK.search(text)
    return found[1] if found else ""


def unpacking(text: str) -> Slices[Match]:
    """Mail may have wrapped it, or put words after it. Raises a BackgammonError."""
    text = re.sub("[^-A-Za-z0-9]", "", text[:_LONGEST])
    if re.match("[2-9]", text):
        raise FormatError(
            "unknown-version",
            _("This link is from a newer release. Update the page, and open it again."),
        )
    try:
        body, _header = link_codec.decode(text.removeprefix(_VERSION), MOST_BYTES)
        record = load(body.decode())
        games = member(record, "games", list)
        check_games(len(games))
        for game in games:
            game["actions"] = expanded(member(checked(game, dict, "game"), "actions", str))
            yield
    except link_codec.OversizedError:
        raise FormatError(
            "too-large", _("This link holds too much to be opened. Ask for the match as a file.")
        ) from None
    except (ValueError, FormatError):
        raise FormatError(
            "bad-link", _("This match link is damaged or cut off. Ask for it again.")
        ) from None
    return (yield from replaying(record))
