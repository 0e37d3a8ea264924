"""Reads eXtreme Gammon's .xg and .xgp files, through gammonview. Its first player is player 0.

Only a file of this kind imports this module, since the page has to fetch the library for it.
It takes the library's records, not its `convert_xg`, which finds plays only in analysed games.
"""

import struct
import zlib
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from io import BytesIO

from gvformat.xg import read_xg as records_in  # type: ignore

from bgcore.errors import BackgammonError, FormatError
from bgcore.formats import omissions
from bgcore.formats.contents import Contents
from bgcore.formats.foreign import cube_limit, sides_of
from bgcore.formats.intake import check_games, inflates_too_far
from bgcore.formats.matches import galaxy
from bgcore.formats.matches.boards import Sides, played_between, variant_numbered
from bgcore.formats.matches.replay import replay
from bgcore.formats.matches.transcript import (
    Commented,
    Cubed,
    Event,
    GameTranscript,
    Outcome,
    Placed,
    Rolled,
    Transcript,
)
from bgcore.formats.matches.xg.archive import notes_in, rollouts_in
from bgcore.formats.matches.xg.decisions import Decision, only_position, rollouts_of
from bgcore.formats.matches.xg.rollouts import Record, cube_choices, play_choices
from bgcore.formats.slices import Slices
from bgcore.formats.xg_rollouts import united
from bgcore.language import _
from bgcore.rules import Double, Pass, Take
from bgcore.rules.dice import FACES
from bgcore.rules.game import Cube
from bgcore.rules.match import Details

MAX_INFLATED = 64_000_000
"""Some 250 games: a turn takes 5 kB."""
_HEADER, _RECORD = 8232, 2560
_THUMBNAIL_SIZE = slice(20, 24)
_RECORDS_A_SLICE = 40
# What the library leaves unread.
_VARIATION, _ROUND, _BOARD_AT_CUBE = 96, slice(1654, 1912), 36
_MATCH_ID, _FOR_MONEY, _CLOCK, _AUTOMATIC_DOUBLES = 268, 584, 1912, 64
_ANSWERS_AT_CUBE = 20
"""Three numbers: the answers to the double, to a beaver and to a raccoon."""
_NOTE_ON = {"header_game": 56, "cube": 292, "move": 2524}
_NOTE_ON_RESULT = 60
"""In the game's header."""
_HIGHEST_EXPONENT = 30
_UNLIMITED = 99999
_DAY_ZERO = date(1899, 12, 30)
_ANSWERS: dict[int, Pass | Take | Double] = {0: Pass(), 1: Take(), 2: Double()}


def read_xg(data: bytes) -> Slices[Contents]:
    stream = data[_HEADER + int.from_bytes(data[_THUMBNAIL_SIZE], "little") :]
    # Inflated twice, so that a bad file is refused before any record is parsed.
    for _piece in _inflated(stream):
        yield
    reader = None
    try:
        for piece in _inflated(stream):
            for kind, record, raw in _records(data, piece):
                if (reader is None) != (kind == "header_match"):
                    raise _damaged()
                reader = reader or _Reader(record, raw, notes_in(data), rollouts_in(data))
                reader.read(kind, record, raw)
            yield
    except BackgammonError:
        raise
    except (ValueError, LookupError, OverflowError, struct.error):
        raise _damaged() from None
    if reader is None or not reader.transcript.games:
        raise _damaged()
    return (yield from reader.finished())


def _inflated(stream: bytes) -> Iterator[bytes]:
    source, inflater, total = BytesIO(stream), zlib.decompressobj(), 0
    size = _RECORDS_A_SLICE * _RECORD
    while not inflater.eof:
        # Fed a little at a time, since it copies whatever it leaves over.
        packed = inflater.unconsumed_tail + source.read(2 * size - len(inflater.unconsumed_tail))
        try:
            piece = inflater.decompress(packed, size)
        except zlib.error:
            raise _damaged() from None
        total += len(piece)
        if total > MAX_INFLATED:
            raise inflates_too_far()
        if len(piece) % _RECORD or not (piece or inflater.eof):
            raise _damaged()
        yield piece


def _records(data: bytes, piece: bytes) -> Iterator[tuple[str, Record, bytes]]:
    """The library inflates without a bound, so it is given one record at a time, as a file."""
    header = data[: _THUMBNAIL_SIZE.start].ljust(_HEADER, b"\0")
    for at in range(0, len(piece), _RECORD):
        raw = piece[at : at + _RECORD]
        for kind, record in records_in(header + zlib.compress(raw, 0)):
            yield kind, record, raw


def _damaged() -> FormatError:
    return FormatError("bad-xg", _("This eXtreme Gammon file is damaged or cut off."))


class _Reader:
    def __init__(self, header: Record, raw: bytes, notes: dict[int, str], rollouts: bytes) -> None:
        self._variant = variant_numbered(raw[_VARIATION])
        self._sides = self._start()
        self._notes, self._placed_notes = notes, set[int]()
        self._rollouts, self._decisions = rollouts, list[Decision]()
        self._before_the_roll: list[Event] = []
        """A note on a double that was not given. It belongs to the turn that follows."""
        self._game_header = b""
        self._is_analysed = False
        self._automatic_doubles = 0
        self._game_has_begun = False
        self._left_out = {
            omissions.RATINGS: bool(header["elo1"] or header["elo2"]),
            omissions.CLOCKS: _number(raw, _CLOCK) > 0,
        }
        day = (_DAY_ZERO + timedelta(header["date"] // 1)).isoformat() if header["date"] > 1 else ""
        stage = raw[_ROUND].decode("utf-16-le", "replace").partition("\0")[0]
        self.transcript = Transcript(
            self._variant,
            0 if header["match_length"] == _UNLIMITED else header["match_length"],
            (_text(header["player1"]) or "White", _text(header["player2"]) or "Black"),
            {key: header[key.removesuffix("s")] for key in ("crawford", "jacoby", "beavers")},
            Details(
                _text(header["event"]),
                _text(stage),
                day,
                _text(header["location"]),
                match_id=str(_number(raw, _MATCH_ID) or ""),
            ),
            [],
            cube_limit(1 << _exponent(header["cube_limit_code"])),
            left_out=omissions.other_fields(["Stake"] * bool(raw[_FOR_MONEY])),
        )

    def finished(self) -> Slices[Contents]:
        """The notes that belong to no game are those on the match."""
        transcript = self.transcript
        transcript.games[-1].events += self._before_the_roll
        notes = (note for index, note in self._notes.items() if index not in self._placed_notes)
        details = transcript.details._replace(comment=_text("\n".join(notes)))
        match = galaxy.corrected((yield from replay(transcript._replace(details=details))))
        found = yield from rollouts_of(match, self._decisions)
        # A money game that was rolled out as a match has other equities.
        rollouts = united(filter(None, found)) if match.settings.length == transcript.length else ()
        match = replace(match, xg_rollouts=rollouts)
        is_open = transcript.games[0].outcome is None
        position = only_position(match, self._decisions) if is_open else None
        analysis = omissions.ANALYSIS_BUT_ROLLOUTS if rollouts else omissions.ANALYSIS
        applying = self._left_out | {
            analysis: self._is_analysed or bool(found),
            omissions.ROLLOUTS: None in found,
        }
        left_out = (_(sentence) for sentence, applies in applying.items() if applies)
        noted = (position,) if position else ()
        return Contents((match,), left_out=(*left_out, *transcript.left_out), noted=noted)

    def _start(self) -> Sides:
        return dict(self._variant.start), dict(self._variant.start)

    def read(self, kind: str, record: Record, raw: bytes) -> None:
        games = self.transcript.games
        waiting, self._before_the_roll = self._before_the_roll, []
        if waiting and kind != "move":
            games[-1].events += waiting
        if kind == "header_game":
            score = record["score1"], record["score2"]
            if min(score) < 0:
                raise _damaged()
            games.append(GameTranscript(score, record["is_crawford"]))
            check_games(len(games))
            self._sides, self._game_header, self._game_has_begun = self._start(), raw, False
            # The game's other records count the cube as if these had not happened.
            doubles = 0 if self.transcript.length else _number(raw, _AUTOMATIC_DOUBLES)
            self._automatic_doubles = _exponent(doubles)
            if self._automatic_doubles:
                games[-1].events.append(Placed(cube=1 << self._automatic_doubles))
        elif kind == "cube":
            board = struct.unpack_from("<26b", raw, _BOARD_AT_CUBE)
            games[-1].events += self._cube(record, sides_of(board), raw)
        elif kind == "move":
            games[-1].events += (*self._move(record, raw), *waiting)
            self._is_analysed |= record["nmoves"] > 0
        elif kind == "footer_game" and record["winner"] and record["points"] > 0:
            games[-1].outcome = Outcome(_player(record["winner"]), record["points"])
        if kind == "cube" and record["doubled"] != 1:
            self._before_the_roll += self._note(_number(raw, _NOTE_ON[kind]))
        elif kind in _NOTE_ON:
            games[-1].events += self._note(_number(raw, _NOTE_ON[kind]))
        elif kind == "footer_game":
            games[-1].events += self._note(_number(self._game_header, _NOTE_ON_RESULT))

    def _note(self, index: int) -> Iterator[Event]:
        if index >= 0 and index not in self._placed_notes:
            self._placed_notes.add(index)
            if index not in self._notes:
                self._left_out[omissions.NOTES] = True
            elif text := _text(self._notes[index]):
                yield Commented(text)

    def _arrive(self, player: int, sides: Sides, cube: int) -> Iterator[Event]:
        """A set-up, where the board is not as the last play left it."""
        self._game_has_begun = True
        if sides != self._sides and any(sides):
            self._sides = sides
            value, owner = self._cube_of(cube)
            yield Placed(player, sides, value, (owner,))

    def _cube_of(self, code: int) -> Cube:
        value = 1 << _exponent(abs(code) + self._automatic_doubles)
        return Cube(value, _player(code) if code else None)

    def _cube(self, record: Record, sides: Sides, raw: bytes) -> Iterator[Event]:
        player = _player(record["actif"])
        game, cube = len(self.transcript.games) - 1, self._cube_of(record["cube_b"])
        choices = tuple(cube_choices(record, raw, self._rollouts))
        is_open = record["doubled"] == 1 and record["take"] not in _ANSWERS
        self._decisions.append(Decision(game, player, sides, cube, None, choices, is_open))
        if not self._game_has_begun:
            yield from self._arrive(player, sides, record["cube_b"])
        if record["doubled"] == 1:
            yield Cubed(player, Double())
            for number in struct.unpack_from("<3i", raw, _ANSWERS_AT_CUBE):
                player, answer = 1 - player, _ANSWERS.get(number)
                if answer:
                    yield Cubed(player, answer)
                if answer != Double():
                    break

    def _move(self, record: Record, raw: bytes) -> Iterator[Event]:
        player, dice = _player(record["actifp"]), (record["dice"][0], record["dice"][1])
        if not all(die in FACES for die in dice):
            return
        yield from self._arrive(player, sides_of(record["pos_before"]), record["cube_a"])
        game, cube = len(self.transcript.games) - 1, self._cube_of(record["cube_a"])
        choices = tuple(play_choices(record, raw, self._rollouts))
        self._decisions.append(Decision(game, player, self._sides, cube, dice, choices))
        # The board before is seen from the first player, but the one after from the mover.
        leaves = sides_of(record["pos_after"])
        if not any(leaves):
            yield Rolled(player, dice)
            return
        before, self._sides = self._sides, leaves[::-1] if player else leaves
        yield played_between(self._variant, player, dice, before, self._sides)


def _number(raw: bytes, at: int) -> int:
    return int.from_bytes(raw[at : at + 4], "little", signed=True)


def _exponent(number: int) -> int:
    return min(max(number, 0), _HIGHEST_EXPONENT)


def _player(sign: int) -> int:
    return int(sign < 0)


def _text(units: str) -> str:
    """A character beyond 16 bits comes as its two halves."""
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace").strip()
