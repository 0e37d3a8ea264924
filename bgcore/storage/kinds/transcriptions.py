"""A match that is being typed in."""

from typing import NamedTuple

from bgcore.formats.documents import Document, clean, load, member
from bgcore.storage.kind import Kind
from bgcore.storage.texts import Texts


class Version(NamedTuple):
    """One state of a transcription."""

    time: int
    heading: Document
    """A record without games."""
    lines: list[str]
    text: str
    """As it is stored."""


def versions(texts: Texts) -> list[Version]:
    """The latest first. There are several if two tabs or devices have typed different turns."""
    found = sorted(map(_version, texts.present), key=lambda each: (each.time, each.text))

    def is_continued(index: int) -> bool:
        _time, heading, lines, _text = found[index]
        return any(
            other.heading == heading and other.lines[: len(lines)] == lines
            for other in found[index + 1 :]
        )

    return [found[index] for index in reversed(range(len(found))) if not is_continued(index)]


def _version(text: str) -> Version:
    stored = load(text)
    lines = [clean(line, "lines") for line in member(stored, "lines", list)]
    return Version(member(stored, "time", int), member(stored, "heading", dict), lines, text)


def _read(stored: Document) -> Texts:
    texts = Texts.read(stored.get("versions"))
    versions(texts)
    return texts


TRANSCRIPTION = Kind[Texts](
    "transcription",
    2,
    read=_read,
    write=lambda texts: {"versions": texts.document()},
    merge=Texts.merged,
    migrations=("documents_1.transcription",),
)
"""Under the id of the match that it becomes. An edit replaces the version that it was made in."""
