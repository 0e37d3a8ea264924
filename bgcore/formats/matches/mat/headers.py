"""The headers of a .mat file, such as `; [Event "Cup"]`."""

import re

from bgcore.formats import omissions
from bgcore.formats.foreign import cube_limit, variant_called
from bgcore.formats.matches.dates import as_stated
from bgcore.language import _
from bgcore.rules import Variant
from bgcore.rules.match import Details

HEADERS = {
    "event": "Event",
    "round": "Round",
    "date": "EventDate",
    "site": "Site",
    "annotator": "Transcriber",
    "match_id": "Match ID",
}
SWITCHES = {"crawford": "Crawford", "jacoby": "Jacoby", "beavers": "Beaver"}
POST_CRAWFORD = "PostCrawford"
"""Our own header, for a file that begins after the Crawford game."""

_OTHERS_READ = ("Player 1", "Player 2", "Variation", "CubeLimit", "Date", "matchtitle")
_READ = {
    key.lower() for key in (*HEADERS.values(), *SWITCHES.values(), POST_CRAWFORD, *_OTHERS_READ)
}
_STAKE = re.compile(r"[^\d.,-]*+([0-9]{1,9}(?:\.[0-9]{1,9}|,[0-9]{1,2})?)[^\d.,]*+")
"""With or without a currency. `1,000` could be one or a thousand, and is not read."""


class Headers:
    """Keys have any letter case, and the first value of a repeated key is used."""

    def __init__(self) -> None:
        self._found: dict[str, tuple[str, str]] = {}

    def add(self, key: str, value: str) -> None:
        self._found.setdefault(key.lower(), (key, value))

    def get(self, key: str, default: str = "") -> str:
        return self._found.get(key.lower(), (key, default))[1]

    def variant(self) -> Variant | None:
        return variant_called(name) if (name := self.get("Variation")) else None

    def options(self) -> dict[str, bool]:
        options = {
            option: self.get(key).lower() in ("on", "yes", "true", "1")
            for option, key in SWITCHES.items()
            if key.lower() in self._found
        }
        return options | {"cube": self.get("CubeLimit") != "1"}

    def cube_limit(self) -> int:
        stated = self.get("CubeLimit")
        return cube_limit(int(stated)) if re.fullmatch("[0-9]{1,9}", stated) else 0

    def stake(self) -> float | None:
        found = _STAKE.fullmatch(self.get("Stake"))
        stake = float(found[1].replace(",", ".")) if found else 0.0
        return (int(stake) if stake.is_integer() else stake) or None

    def details(self, comment: str) -> Details:
        found = {name: self.get(key) for name, key in HEADERS.items()}
        found["event"] = found["event"] or self.get("matchtitle")
        found["date"] = as_stated(found["date"] or self.get("Date"))
        return Details(**found, comment=comment)

    def left_out(self) -> tuple[str, ...]:
        read = _READ | {"stake"} if _STAKE.fullmatch(self.get("Stake")) else _READ
        keys = [key for key, value in self._found.values() if value and key.lower() not in read]
        others = [key for key in keys if not key.lower().endswith(" elo")]
        ratings = (_(omissions.RATINGS),) if others != keys else ()
        return (*ratings, *omissions.other_fields(others))
