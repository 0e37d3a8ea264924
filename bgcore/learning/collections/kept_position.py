"""A position with a name, tags and a note. See docs/collections.md."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from bgcore.formats import format_position, parse_position
from bgcore.formats.documents import Document, checked, clean, member
from bgcore.formats.stored_values import natural, number, row
from bgcore.rules import Game


class Figure(NamedTuple):
    """What a rollout gave for one choice."""

    action: str
    equity: float
    interval: float


class KeptPosition(NamedTuple):
    position: str
    collection: str = ""
    name: str = ""
    tags: tuple[str, ...] = ()
    note: str = ""
    figures: tuple[Figure, ...] = ()
    """The best first. They overrule the search."""
    trials: int = 0
    added: int = 0
    """Counts up as positions are added, for sorting."""
    black: bool = False
    """Whether it was Black that had to decide when the position was kept."""

    @property
    def game(self) -> Game:
        """With player 0 to decide."""
        return _with_player_0_to_decide(self.position)

    @property
    def as_kept(self) -> Game:
        """In its own colours, which a note may speak of."""
        return parse_position(self.position, self.game.turn ^ self.black)


@lru_cache(maxsize=1024)
def _with_player_0_to_decide(position: str) -> Game:
    game = parse_position(position)
    return parse_position(position, 1) if game.decider else game


def parse_tags(text: str) -> tuple[str, ...]:
    """Split at commas, semicolons and `#`. Of two that differ only in case, the first is kept."""
    tags: dict[str, str] = {}
    for tag in re.split("[,;#]", text):
        tags.setdefault(" ".join(tag.casefold().split()), " ".join(tag.split()))
    return tuple(filter(None, tags.values()))


def matching(kept: Iterable[KeptPosition], search: str) -> list[KeptPosition]:
    """Those that have each word of the search in their name, tags or note."""
    words = search.casefold().replace("#", " ").split()

    def text_of(each: KeptPosition) -> str:
        return " ".join((each.name, *each.tags, each.note)).casefold()

    return [each for each in kept if all(word in text_of(each) for word in words)]


def fields_of(kept: KeptPosition) -> Document:
    lists = {"tags": list(kept.tags), "figures": list(map(list, kept.figures))}
    return {name: value for name, value in (kept._asdict() | lists).items() if value}


def from_fields(fields: Document) -> KeptPosition:
    figures = (row(each, len(Figure._fields), "figures") for each in _list(fields, "figures"))
    return KeptPosition(
        format_position(parse_position(member(fields, "position", str))),
        clean(fields.get("collection", ""), "collection"),
        clean(fields.get("name", ""), "name"),
        tuple(clean(tag, "tags") for tag in _list(fields, "tags")),
        clean(fields.get("note", ""), "note"),
        tuple(
            Figure(clean(action, "action"), number(equity, "equity"), number(doubt, "interval", 0))
            for action, equity, doubt in figures
        ),
        natural(fields.get("trials", 0), "trials"),
        natural(fields.get("added", 0), "added"),
        checked(fields.get("black", False), bool, "black"),
    )


def _list(fields: Document, key: str) -> list[object]:
    return checked(fields.get(key, []), list, key)
