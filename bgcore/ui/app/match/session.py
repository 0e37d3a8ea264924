"""A match on this device: its record, and what the record leaves out."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import NamedTuple

from bgcore.formats import parse_position
from bgcore.language import N_, _
from bgcore.rules import Game, Match, Position, Turn
from bgcore.rules.match import GameLog, Note
from bgcore.rules.notes import note_places, notes_on
from bgcore.rules.position import Side
from bgcore.storage.notes import NoteChanges
from bgcore.storage.texts import Texts
from bgcore.ui.app.match.clock import Clock
from bgcore.ui.app.match.seats import Computer, DiceSource, Local, Seat, Seats

UNSAVED = ""
"""The id of what is only looked at, such as a position or a lesson."""
COLOURS = N_("White"), N_("Black")
COMPUTER = N_("Computer")
"""These names are stored in English, and shown in today's language."""

Moment = tuple[int, int]
"""A game of a match, and how many of its entries have happened."""


class History(NamedTuple):
    """What it takes to merge a match with another copy of it. See docs/saving.md."""

    origins: tuple[str, ...] = ()
    """The ids under which it and its copies were first stored."""
    added: int = 0
    """When that was, in milliseconds."""
    corrects: tuple[str, ...] = ()
    """The fingerprints of the earlier versions of its transcription."""
    names: tuple[Texts, Texts] = (Texts(), Texts())
    """Those that a person has written."""
    note_changes: NoteChanges = MappingProxyType({})
    picked: int = 0
    """How often the user has said which seat is theirs."""


@dataclass(frozen=True, slots=True)
class Session:
    id: str
    match: Match
    turn: Turn | None = None
    """The play in hand, whenever there are dice to play."""
    seats: Seats = (Local(), Local())
    dice: DiceSource = DiceSource.SEEDED
    bottom: int = 0
    """The player who sits at the bottom of the board."""
    own: tuple[int, ...] = (0, 1)
    """The players whose errors come back for practice."""
    imported: bool = False
    """It was played elsewhere, so play on it goes into a copy."""
    clock: Clock | None = None
    history: History = field(default=History(), hash=False)

    @classmethod
    def at(cls, game: Game, bottom: int = 0, players: tuple[str, str] = COLOURS) -> "Session":
        """An unsaved match that begins at this position."""
        match = Match(game.settings, players, (GameLog(game),))
        return cls(UNSAVED, match, bottom=bottom).with_match(match)

    @classmethod
    def posing(cls, position: str, solver: str = "", *, black: bool = False) -> "Session":
        """A question. Whoever has to answer it is at the bottom. Raises FormatError."""
        game = parse_position(position)
        game = parse_position(position, 1) if game.decider != black else game
        players = list(COLOURS)
        if solver not in ("", *COLOURS, *map(_, COLOURS)):
            players[game.decider] = solver
        return cls.at(game, game.decider, (players[0], players[1]))

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def log(self) -> GameLog:
        return self.match.games[-1]

    @property
    def end(self) -> Moment:
        return len(self.match.games) - 1, len(self.log.entries)

    @property
    def names(self) -> tuple[str, str]:
        """The players, as they are shown."""
        first, second = map(shown_name, self.match.players)
        return first, second

    @property
    def seat(self) -> Seat:
        """The one that acts next."""
        return self.seats[self.game.decider]

    @property
    def computer(self) -> int | None:
        """The player that the computer is, if it plays."""
        return next((n for n, seat in enumerate(self.seats) if isinstance(seat, Computer)), None)

    @property
    def manual_dice(self) -> bool:
        return self.dice is DiceSource.MANUAL

    @property
    def position(self) -> Position:
        """With the steps of the turn in hand."""
        return self.turn.position if self.turn else self.game.position

    @property
    def sides(self) -> tuple[Side, Side]:
        """Both players' checkers in that position."""
        position = self.position
        sides = position.mover, position.opponent
        return sides[::-1] if self.game.turn else sides

    def may_hit(self, player: int) -> bool:
        position = self.position
        return position.mover_may_hit if player == self.game.turn else position.opponent_may_hit

    def with_match(self, match: Match) -> "Session":
        """The session at the start of the match's present decision."""
        game, turn = match.game, self.turn
        # Steps already made outlast a resignation that is offered and rejected.
        interrupted = turn and (game.resignation or self.game.resignation)
        if not (interrupted and turn and (turn.start, turn.dice) == (game.position, game.dice)):
            turn = Turn.begin(game.position, game.dice) if game.dice else None
        return replace(self, match=match, turn=turn)

    def with_log(self, log: GameLog) -> "Session":
        return self.with_match(self.match.with_log(log))

    def helped(self) -> "Session":
        return self if self.match.helped else replace(self, match=replace(self.match, helped=True))

    def notes_at(self, moment: Moment) -> tuple[str, ...]:
        """On the entry that follows it. Several people, tabs or devices may have left one each."""
        return notes_on(self.match.games[moment[0]], moment[1])

    def with_note(self, moment: Moment, seen: Collection[str], text: str) -> "Session":
        """With this text in place of those `seen` there."""
        game, text = moment[0], text.strip()
        if text == "\n".join(seen):
            return self
        log, changes = self.match.games[game], dict(self.history.note_changes)
        places = note_places(log, moment[1])
        notes = [note for note in log.comments if note.after not in places]
        for after in places:
            present = tuple(note.text for note in log.comments if note.after == after)
            texts = Texts(present, changes.get((game, after), {}))
            texts = texts.edited(seen, [text] if after == places[-1] else [])
            notes += [Note(after, each) for each in texts.present]
            changes |= {(game, after): texts.changes} if texts.changes else {}
        log = replace(log, comments=tuple(sorted(notes, key=lambda note: note.after)))
        games = (*self.match.games[:game], log, *self.match.games[game + 1 :])
        history = self.history._replace(note_changes=changes)
        return replace(self, match=replace(self.match, games=games), history=history)

    def renamed(self, player: int, seen: str, name: str) -> "Session":
        """A name that was written elsewhere, and is no part of the one `seen`, stays beside it."""
        names, name = list(self.history.names), self.match.renamed(player, name).players[player]
        replaced = (each for each in names[player].present if f" / {each} / " in f" / {seen} / ")
        names[player] = names[player].edited(replaced, [name])
        match = self.match.renamed(player, " / ".join(names[player].present))
        return replace(self, match=match, history=self.history._replace(names=(names[0], names[1])))

    def game_at(self, moment: Moment) -> Game:
        log, index = self.match.games[moment[0]], moment[1]
        return log.entries[index - 1].after if index else log.start

    def as_it_stood(self, game: int, entries: int) -> "Session":
        log = self.match.games[game]
        games = (*self.match.games[:game], log.cut(entries))
        return replace(self, turn=None).with_match(replace(self.match, games=games))


def shown_name(name: str) -> str:
    return _(name) if name in (*COLOURS, COMPUTER) else name
