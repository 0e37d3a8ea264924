"""Reads many matches for a command: from files, zips and folders."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from bgcore.analysis.review.match_review import moments
from bgcore.analysis.statistics.listing import Listing, plain
from bgcore.cli import sources
from bgcore.cli.progress import progress
from bgcore.errors import BackgammonError, FormatError, excerpt
from bgcore.formats.archives import MAX_ZIP_BYTES, Archive, is_clutter
from bgcore.formats.files import not_a_match, read_file
from bgcore.formats.fingerprint import fingerprint, unique_id
from bgcore.formats.intake import is_zip
from bgcore.formats.record import read_record, write_record
from bgcore.rules import Match

_NAMES_OFFERED = 5


class MatchFile(NamedTuple):
    listing: Listing
    """Its id is the same for every file of the match."""
    moments: int
    packed: bytes
    """Its record, since a replayed match is a hundred times as large."""

    @classmethod
    def of(cls, match: Match) -> "MatchFile":
        packed = zlib.compress(write_record(match).encode())
        return cls(
            Listing.of(match, unique_id(match, fingerprint(match))), len(moments(match)), packed
        )

    def match(self) -> Match:
        return read_record(zlib.decompress(self.packed).decode())


class Folders:
    """What cannot be read is named on standard error, and the rest go on."""

    def __init__(self, names: Iterable[str]) -> None:
        self.failed = False
        self._names = [each for name in names for each in _within(name)]
        self._left_out: dict[str, list[str]] = defaultdict(list)
        """Each sentence with its files. A site's thousand files all leave out the same."""

    def matches(self) -> Iterator[MatchFile]:
        found = self._matches_in(progress(self._names, "Reading"))
        return (MatchFile.of(match) for _name, match in found)

    def named_matches(self) -> Iterator[tuple[str, Match]]:
        """Each with its file's name, which in a zip follows the zip's."""
        return self._matches_in(self._names)

    def _matches_in(self, names: Iterable[str]) -> Iterator[tuple[str, Match]]:
        for name in names:
            try:
                data = sources.read_bytes(name, MAX_ZIP_BYTES)
                members = Archive(data) if is_zip(data) else [("", data)]
            except (BackgammonError, OSError) as error:
                self._complain(name, error)
                continue
            for member, content in members:
                place = f"{name}: {member}" if member else name
                try:
                    yield from ((place, match) for match in self._read(place, content))
                except BackgammonError as error:
                    self._complain(place, error)
        for sentence, (first, *others) in self._left_out.items():
            more = f" and {len(others)} more" if others else ""
            sources.remark([f"{first}{more}: {sentence}"])

    def _read(self, name: str, content: bytes | BackgammonError) -> tuple[Match, ...]:
        if isinstance(content, BackgammonError):
            raise content
        contents = read_file(content)
        if not contents.matches:
            raise not_a_match()
        for sentence in contents.left_out:
            self._left_out[sentence].append(name)
        return contents.matches

    def _complain(self, name: str, error: Exception) -> None:
        self.failed = True
        cause = error.strerror if isinstance(error, OSError) and error.strerror else error
        sources.remark([f"{name}: {cause}"])


def names_meant(names: list[str], listings: list[Listing]) -> frozenset[str]:
    """A name that nobody has as typed stands for those that differ in capitals or accents."""
    known = Counter(name for listing in listings for name in listing.players)
    found = {name for name in names if name in known}
    loose = {plain(name) for name in names if name not in known}
    found |= {name for name in known if plain(name) in loose}
    if not known:
        raise FormatError("no-matches", "There is no match to review.")
    if not found:
        raise FormatError(
            "no-such-player",
            "No match has a player “{name}”. The most frequent are: {known}.",
            name=excerpt(names[0]),
            known=", ".join(excerpt(name) for name, _count in known.most_common(_NAMES_OFFERED)),
        )
    return frozenset(found)


def _within(name: str) -> list[str]:
    folder = Path(name)
    if not folder.is_dir():
        return [name]
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return [str(path) for path in files if not is_clutter(str(path.relative_to(folder)))]
