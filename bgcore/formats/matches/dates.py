"""The day on which a match was played, from the ways in which files write it."""

import re
from datetime import date

_YEAR_FIRST = r"([0-9]{4})[-./ ]? ?([0-9]{1,2})[-./ ]? ?([0-9]{1,2})(?![0-9])"
_YEAR_LAST = r"([0-9]{1,2})([-./]) ?([0-9]{1,2})\2 ?([0-9]{4})(?![0-9])"
_WEEKDAY = r"(?:[^\W\d_]+\.?,? )?"
_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th|er|\.)?"
_MONTH = r"(?P<month>[^\W\d_]{3,})\.?"
_GAP = r"[-/, ]{1,2}(?:de |of )?"
_YEAR = r"(?P<year>[0-9]{4})(?![0-9])"
_IN_WORDS = (
    _WEEKDAY + _GAP.join((_DAY, _MONTH, _YEAR)),
    _WEEKDAY + _GAP.join((_MONTH, _DAY, _YEAR)),
)
_MONTHS = (
    "january januar enero janvier ocak ιανουαρίου",
    "february februar febrero février şubat φεβρουαρίου",
    "march märz marzo mars mart μαρτίου",
    "april abril avril nisan απριλίου",
    "may mai mayo mayıs μαΐου",
    "june juni junio juin haziran ιουνίου",
    "july juli julio juillet temmuz ιουλίου",
    "august agosto août ağustos αυγούστου",
    "september septiembre septembre eylül σεπτεμβρίου",
    "october oktober octubre octobre ekim οκτωβρίου",
    "november noviembre novembre kasım νοεμβρίου",
    "december dezember diciembre décembre aralık δεκεμβρίου",
)
"""In the languages of the page."""


def day_of(text: str) -> str:
    """As YYYY-MM-DD. Empty where there is no whole date, or it could be either of two."""
    text = text.strip()
    if (found := re.match(_YEAR_FIRST, text)) and len(found[0]) >= len("YYYYMMDD"):
        return _day(*map(int, found.groups()))
    if found := re.match(_YEAR_LAST, text):
        first, second, year = int(found[1]), int(found[3]), int(found[4])
        # Those who write dots put the day first.
        days = {_day(year, second, first), "" if found[2] == "." else _day(year, first, second)}
        days.discard("")
        return days.pop() if len(days) == 1 else ""
    return _in_words(text)[0]


def as_stated(text: str) -> str:
    """YYYY-MM-DD if the text is only a date. Otherwise the text, so that nothing is lost."""
    is_all = re.fullmatch("[-./0-9 ]*", text) or not _in_words(text)[1]
    return (is_all and day_of(text)) or text


def _in_words(text: str) -> tuple[str, str]:
    """The day with which a text begins, and the rest of the text."""
    text = " ".join(text.lower().split())
    for pattern in _IN_WORDS:
        if found := re.match(pattern, text):
            # A month may be cut short, as long as no other begins the same.
            months = [
                at for at, names in enumerate(_MONTHS, 1) if f" {found['month']}" in f" {names}"
            ]
            if len(months) == 1:
                return _day(int(found["year"]), months[0], int(found["day"])), text[found.end() :]
    return "", text


def _day(year: int, month: int, day: int) -> str:
    try:
        return date(year, month, day).isoformat()
    except ValueError:
        return ""
