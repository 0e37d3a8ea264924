"""The files in a zip or a gzip file, with size limits that do not trust its headers."""

import zlib
from collections.abc import Iterator
from gzip import BadGzipFile, GzipFile
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from bgcore.errors import FormatError
from bgcore.formats.intake import MAX_BYTES, check_size, inflates_too_far
from bgcore.language import _

MAX_ZIP_BYTES = 200_000_000
MAX_FILES = 20_000
_MOST_INFLATION = 100
"""Match files shrink to a twentieth at most."""
_SMALL = 20_000
"""Up to this size a file may have shrunk by any factor."""
_DIRECTORY_ENTRY = b"PK\x01\x02"
_ENCRYPTED = 1
_GZIP = b"\x1f\x8b"
_CLUTTER = ("__macosx", "icon\r", "thumbs.db", "desktop.ini")
_FAULTS = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


def is_clutter(path: str) -> bool:
    """Whether a file in a zip or a folder is one that a system left there."""
    parts = [part for part in path.replace("\\", "/").lower().split("/") if part not in (".", "..")]
    return any(part.startswith(".") or part in _CLUTTER for part in parts)


def gunzipped(data: bytes) -> bytes:
    """What a gzip file holds. Any other data comes back as it is."""
    if not data.startswith(_GZIP):
        return data
    try:
        content = GzipFile(fileobj=BytesIO(data)).read(MAX_BYTES + 1)
    except (BadGzipFile, EOFError, zlib.error):
        raise FormatError("bad-gzip", _("This gzip file is damaged or cut off.")) from None
    check_size(len(content))
    return content


class Archive:
    """Raises FormatError for a zip that cannot be opened at all."""

    def __init__(self, data: bytes) -> None:
        check_size(len(data), MAX_ZIP_BYTES)
        # Counted beforehand, since listing millions of entries would itself take too long.
        if data.count(_DIRECTORY_ENTRY) > MAX_FILES:
            raise FormatError(
                "too-many-files",
                _("This zip has more than {limit:,} files, the most that can be opened."),
                limit=MAX_FILES,
            )
        try:
            self._zip = ZipFile(BytesIO(data))
        except _FAULTS:
            raise _damaged() from None
        entries = self._zip.infolist()
        # Entries that share their bytes would each pass the limit on inflation.
        if sum(entry.compress_size for entry in entries) > len(data):
            raise _damaged()
        self._entries = [
            entry
            for entry in entries
            if not (entry.filename.endswith("/") or is_clutter(entry.filename))
        ]

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[tuple[str, bytes | FormatError]]:
        """Each file's name, with its content or the reason why it cannot be had."""
        for entry in self._entries:
            try:
                yield entry.filename, self._read(entry)
            except FormatError as error:
                yield entry.filename, error

    def _read(self, entry: ZipInfo) -> bytes:
        # The library inflates other methods without a bound.
        if entry.flag_bits & _ENCRYPTED or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise FormatError(
                "zip-method", _("This has a password or an unusual compression. Unpack it first.")
            )
        check_size(entry.file_size)
        if entry.file_size > _SMALL + _MOST_INFLATION * entry.compress_size:
            raise inflates_too_far()
        try:
            with self._zip.open(entry) as file:
                return file.read(entry.file_size + 1)
        except _FAULTS:
            raise _damaged() from None


def _damaged() -> FormatError:
    return FormatError("bad-zip", _("This zip is damaged or cut off."))
