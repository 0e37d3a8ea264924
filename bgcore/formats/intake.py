"""The limits on what is read, and the one place where bytes become text."""

from bgcore.errors import FormatError
from bgcore.language import _

MAX_BYTES = 20_000_000
MAX_GAMES = 10_000
MAX_DEPTH = 100
_ANY_NAME = 3.0
"""charset_normalizer's threshold. Real text stays below it; UTF-16 read as bytes reaches 4."""


def as_text(data: bytes | str, declared: str = "") -> str:
    """Uses the first encoding that fits. A few names are too little to tell code pages by."""
    if isinstance(data, str):
        return data.removeprefix("\ufeff")
    # Imported here, so that the page fetches the library only to open a file.
    from charset_normalizer import from_bytes
    from charset_normalizer.utils import iana_name

    order = ["utf_8", "utf_16", iana_name(declared, strict=False), "cp1252", "latin_1"]
    fitting = from_bytes(
        data,
        cp_isolation=[*order, "utf_16_le", "utf_16_be"],
        threshold=_ANY_NAME,
        preemptive_behaviour=False,
    )
    first = (each for name in order for each in fitting if name in each.could_be_from_charset)
    return str(next(first, None) or fitting.best() or "")


def is_xg(data: bytes | str) -> bool:
    """Whether reading this will import the .xg reader. Four bytes are enough."""
    return data[:4] in (b"RGMH", "RGMH")


def is_ogxm(data: bytes | str) -> bool:
    """Likewise for `bgcore.formats.matches.ogxm`."""
    return data[:4] == b"OGXM"


def is_zip(data: bytes | str) -> bool:
    return data[:4] in (b"PK\x03\x04", b"PK\x05\x06")


def inflates_too_far() -> FormatError:
    return FormatError("too-large", _("This unpacks to far more than any match holds."))


def check_size(size: int, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise FormatError(
            "too-large",
            _("This is larger than {limit} MB, the most that can be opened."),
            limit=limit // 10**6,
        )


def check_games(count: int) -> None:
    if count > MAX_GAMES:
        raise FormatError(
            "too-many-games",
            _("This has more than {limit:,} games, the most that can be opened."),
            limit=MAX_GAMES,
        )


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise FormatError(
            "too-deep", _("This nests brackets more than {limit} deep."), limit=MAX_DEPTH
        )
