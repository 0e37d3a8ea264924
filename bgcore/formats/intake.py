"""The limits on what is read, and the one place where bytes become text."""

from bgcore.errors import FormatError
from bgcore.language import _

MAX_BYTES = 20_000_000
MAX_GAMES = 10_000
MAX_DEPTH = 100
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


def as_text(data: bytes | str) -> str:
    if isinstance(data, str):
        return data.removeprefix("\ufeff")
    # Imported here, so that the page fetches the library only to open a file.
    from charset_normalizer import from_bytes

    found = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if found is None:
        raise FormatError("not-text", _("This is not text in UTF-8, UTF-16 or Windows-1252."))
    return str(found)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise FormatError(
            "too-large",
            _("This is larger than {limit} MB, the most that can be opened."),
            limit=MAX_BYTES // 10**6,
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
