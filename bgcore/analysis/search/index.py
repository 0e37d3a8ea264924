"""All that a search needs of a match, at 14 bytes a decision: it neither replays nor reviews."""

import json
import zlib
from array import array
from binascii import a2b_base64, b2a_base64, crc32
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from bgcore.analysis.judging.judgement import Judgement
from bgcore.analysis.review.finding import Finding
from bgcore.analysis.search.columns import KEYS, LARGEST, NUMBERS, PLACES
from bgcore.analysis.statistics.topics import ACTIONS, decision_of, keys_of
from bgcore.engine.stakes import unit
from bgcore.errors import FormatError
from bgcore.formats import format_position
from bgcore.formats.documents import Document, checked, clean, member
from bgcore.formats.positions.text import format_side
from bgcore.formats.slices import Slices
from bgcore.language import _
from bgcore.rules import VARIANTS, Game, Match
from bgcore.rules.notes import notes_on
from bgcore.rules.position import pips

FORMAT = 1
_FACTS = {name: number for number, name in enumerate((*KEYS, *NUMBERS))}
LAYOUT = crc32(repr((FORMAT, KEYS, NUMBERS)).encode())
"""An index with another was made when a theme or a kind had another number."""
_LOSS_BYTES, _LEAD_BYTES = 4, 2
_DIGITS = 6
"""As in a stored review, so that one read back gives the same index."""
_MOST_BYTES, _AT_A_TIME = 100_000_000, 50_000


class Row(NamedTuple):
    moment: tuple[int, int]
    game: Game
    judgement: Judgement | None = None
    note: str = ""


class Index(NamedTuple):
    """Its three parts are compressed apart, since most searches need only some."""

    variant: str = "standard"
    size: int = 0
    board: bytes = b""
    facts: bytes = b""
    sources: bytes = b""
    """Where each row is in its match, and what its position's text has beside the columns."""
    notes: Mapping[int, str] = {}
    is_judged: bool = True
    layout: int = LAYOUT

    def document(self) -> Document:
        parts = [b2a_base64(each, newline=False).decode() for each in self[2:5]]
        notes = {str(row): text for row, text in self.notes.items()}
        known = {"layout": self.layout, "variant": self.variant, "rows": self.size}
        return known | {"parts": parts, "notes": notes}

    @classmethod
    def read(cls, stored: Document) -> "Index":
        """Raises FormatError. The parts are checked when they are unpacked."""
        try:
            board, facts, sources = map(a2b_base64, member(stored, "parts", list))
            notes = member(stored, "notes", dict)
            notes = {int(row): clean(text, "notes") for row, text in notes.items()}
            variant = VARIANTS[member(stored, "variant", str)].name
        except (KeyError, TypeError, ValueError):
            raise _damaged() from None
        size, layout = member(stored, "rows", int), member(stored, "layout", int)
        return cls(variant, size, board, facts, sources, notes, True, layout)


def rows_of(match: Match, findings: Iterable[Finding]) -> Iterator[Row]:
    """A row for each finding that judges a decision."""
    return (row_at(match, f.game, f.index, f.judgement) for f in findings if f.judgement)


def row_at(match: Match, game: int, index: int, judgement: Judgement | None = None) -> Row:
    log = match.games[game]
    note = "\n".join(notes_on(log, index)) if log.comments else ""
    return Row((game, index), log.entries[index].before, judgement, note)


def indexing(decisions: Iterable[Row]) -> Slices[Index]:
    """The rows are of one rule set, and all judged or none."""
    # One side's turns differ little from each other, and so compress well together.
    by_turn = {}
    for row in decisions:
        by_turn[row.game.turn, *row.moment] = row
        yield
    rows = [by_turn[key] for key in sorted(by_turn)]
    if not rows:
        return Index()
    boards, facts, terms = bytearray(), bytearray(), list[str]()
    losses, leads = array("f"), array("h")
    for row in rows:
        mover, opponent = row.game.position.mover, row.game.position.opponent
        boards += bytes(own | other << 4 for own, other in zip(mover, opponent, strict=True))
        facts += _facts(row.game, row.judgement)
        losses.append(round(row.judgement.loss, _DIGITS) if row.judgement else 0)
        leads.append(pips(opponent) - pips(mover))
        terms.append(_terms(row.game))
        yield
    numbers = {text: number for number, text in enumerate(dict.fromkeys(terms))}
    games, entries = zip(*(row.moment for row in rows), strict=True)
    sources = [games, entries, [numbers[each] for each in terms], list(numbers)]
    yield
    return Index(
        rows[0].game.settings.variant.name,
        len(rows),
        (yield from _packed(_by_column(boards, len(PLACES)))),
        (yield from _packed(_by_column(facts, len(_FACTS)) + losses.tobytes() + leads.tobytes())),
        (yield from _packed(json.dumps(sources, separators=(",", ":")).encode())),
        {number: row.note for number, row in enumerate(rows) if row.note},
        rows[0].judgement is not None,
    )


class IndexColumns:
    """An index, unpacked as far as it is asked for. Each method raises FormatError."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self.count, self.variant, self.notes = index.size, index.variant, index.notes
        self.unit: float = unit(VARIANTS[index.variant])
        self.is_judged = index.is_judged
        self._board = self._facts = b""

    def column(self, name: str) -> bytes:
        first = _FACTS[name] * self.count
        return self._unpacked_facts()[first : first + self.count]

    def checkers(self, place: int) -> bytes:
        self._board = self._board or _unpacked(self._index.board, len(PLACES) * self.count)
        return self._board[place * self.count : (place + 1) * self.count]

    def losses(self) -> Sequence[float]:
        first = len(_FACTS) * self.count
        return array("f", self._unpacked_facts()[first : first + _LOSS_BYTES * self.count])

    def leads(self) -> Sequence[int]:
        return array("h", self._unpacked_facts()[-_LEAD_BYTES * self.count :])

    def moments(self) -> Sequence[tuple[int, int]]:
        return self._sources[0]

    def position(self, row: int) -> str:
        variant, *rights, rest = self._sources[1][row].split(":", 3)
        counts = [self.checkers(place)[row] for place in PLACES]
        sides = tuple(each & 15 for each in counts), tuple(each >> 4 for each in counts)
        texts = map(format_side, sides, map(bool, rights))
        return ":".join((variant, *texts, f"{self.column('dice')[row] or ''}{rest}")).removesuffix(
            ":"
        )

    def _unpacked_facts(self) -> bytes:
        size = (len(_FACTS) + _LOSS_BYTES + _LEAD_BYTES) * self.count
        self._facts = self._facts or _unpacked(self._index.facts, size)
        return self._facts

    @cached_property
    def _sources(self) -> tuple[list[tuple[int, int]], list[str]]:
        try:
            text = zlib.decompressobj().decompress(self._index.sources, _MOST_BYTES)
            games, entries, numbers, terms = json.loads(text)
            moments = list(zip(map(int, games), map(int, entries), strict=True))
            texts = [checked(each, str, "terms") for each in terms]
            if len(moments) == len(numbers) == self.count and all(t.count(":") > 2 for t in texts):
                return moments, [texts[number] for number in numbers]
        except (zlib.error, ValueError, TypeError, IndexError):
            pass
        raise _damaged()


def _facts(game: Game, judged: Judgement | None) -> bytes:
    made = judged.advice.options[judged.made].action if judged else ""
    keys = {"decision": decision_of(game), "made": made if made in ACTIONS else ""}
    keys |= {str(topic): key for topic, key in keys_of(game, judged).items()}
    length, (high, low) = game.settings.length, sorted(game.dice or (0, 0), reverse=True)
    numbers = (
        game.decider,
        bool(judged and judged.counts),
        10 * high + low,
        game.cube.value.bit_length() - 1,
        *(length and length - game.score[side] for side in (game.turn, 1 - game.turn)),
    )
    named = (table.index(keys[name]) for name, table in KEYS.items())
    return bytes((*named, *(min(number, LARGEST) for number in numbers)))


def _terms(game: Game) -> str:
    """The position's text without its checkers and dice. Few of them differ in one match."""
    variant, mover, opponent, *rest = format_position(game).split(":")
    rights = ("hits" if side.endswith("hits") else "" for side in (mover, opponent))
    return ":".join((variant, *rights, ":".join(rest)[2 if game.dice else 0 :]))


def _by_column(rows: bytearray, width: int) -> bytes:
    return b"".join(rows[column::width] for column in range(width))


def _packed(data: bytes) -> Slices[bytes]:
    """A long session has megabytes."""
    packer, packed = zlib.compressobj(), b""
    for first in range(0, len(data), _AT_A_TIME):
        packed += packer.compress(data[first : first + _AT_A_TIME])
        yield
    return packed + packer.flush()


def _unpacked(packed: bytes, size: int) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(packed, min(max(size, 0), _MOST_BYTES) + 1)
    except zlib.error:
        raise _damaged() from None
    if len(data) != size or not unpacker.eof:
        raise _damaged()
    return data


def _damaged() -> FormatError:
    return FormatError("damaged-index", _("It is damaged."))
