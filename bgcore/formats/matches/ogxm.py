"""Reads the .ogxm and .gvab files of HedgeHog and GammonView, through gammonview.

White is player 0. Only a file of this kind imports this module.
"""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

# The reader imports these only once it meets a file, too late for the page's bundle.
import gvformat.ogxm2_passthrough  # type: ignore
import gvformat.ogxm2_writer  # type: ignore # noqa: F401
from gvformat.reader import read_gvab  # type: ignore

from bgcore.errors import BackgammonError, FormatError
from bgcore.formats import omissions
from bgcore.formats.intake import check_games, check_size
from bgcore.formats.matches.boards import Sides, played_between, variant_numbered
from bgcore.formats.matches.transcript import (
    Cubed,
    Event,
    GameTranscript,
    Outcome,
    Placed,
    Transcript,
)
from bgcore.formats.positions import ogid
from bgcore.formats.slices import Slices
from bgcore.language import _
from bgcore.rules import BAR, Double, Game, Pass, Take, Variant
from bgcore.rules.match import Details

Fields = dict[str, Any]

_MAX_BYTES = 2_000_000
"""Some 200 analysed games. The library reads a file in one go."""
_CUBE: dict[int, Double | Take | Pass] = {
    21: Double(),
    22: Take(),
    23: Pass(),
    32: Double(),
    33: Double(),
}
"""By the number of a ply's action. The last two are the beaver and the raccoon."""


def read_ogxm(data: bytes) -> Slices[Transcript]:
    check_size(len(data), _MAX_BYTES)
    try:
        match = read_gvab(data)
        check_games(len(match["games"]))
        variant, games = variant_numbered(match.get("variant", 0)), []
        for game in match["games"]:
            yield
            games.append(_game(variant, game))
        stamp = match.get("timestamp")
        day = datetime.fromtimestamp(stamp, UTC).date().isoformat() if stamp else ""
    except BackgammonError:
        raise
    except (ValueError, LookupError, OverflowError, OSError):
        raise FormatError("bad-ogxm", _("This OGXM file is damaged or cut off.")) from None
    return Transcript(
        variant,
        match["match_length"],
        (match.get("player_white") or "White", match.get("player_black") or "Black"),
        {key: bool(match.get(key.removesuffix("s"))) for key in ("crawford", "jacoby", "beavers")},
        Details(event=match.get("event") or "", date=day, site=match.get("site") or ""),
        games,
        left_out=(_(omissions.ANALYSIS),) if match.get("analysis_info") else (),
    )


def _game(variant: Variant, game: Fields) -> GameTranscript:
    plies, winner = game["plies"], game.get("winner")
    return GameTranscript(
        _position(plies[0]["ogid_before"]).score if plies else None,
        bool(game.get("is_crawford")),
        list(_events(variant, plies)),
        Outcome(winner, game["points_won"]) if winner in (0, 1) and game["points_won"] else None,
    )


def _events(variant: Variant, plies: list[Fields]) -> Iterator[Event]:
    sides: Sides = dict(variant.start), dict(variant.start)
    for ply in plies:
        player = 1 - ply["color"]
        if not (ply["action_id"] in _CUBE or ply.get("d1")):
            continue
        before = _position(ply["ogid_before"])
        if _sides(before) != sides:
            sides = _sides(before)
            yield Placed(player, sides, before.cube.value, (before.cube.owner,))
        if ply["action_id"] in _CUBE:
            yield Cubed(player, _CUBE[ply["action_id"]])
        else:
            left = _sides(_position(ply["ogid_after"]))
            yield played_between(variant, player, (ply["d1"], ply["d2"]), sides, left)
            sides = left


def _position(text: str) -> Game:
    found = re.match(ogid.ID, text)
    if found is None:
        raise ValueError(text)
    return ogid.parse_ogid(found)


def _sides(game: Game) -> Sides:
    first, second = (
        {place: side[place] for place in range(1, BAR + 1) if side[place]}
        for side in map(game.side, (0, 1))
    )
    return first, second
