"""A match is its settings and a log of actions. Everything else follows by replay."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from bgcore.errors import IllegalActionError, printable
from bgcore.language import _
from bgcore.rules.actions import Action, Roll
from bgcore.rules.dice import Seed, SharedDice
from bgcore.rules.game import Game, Score
from bgcore.rules.imported import Imported
from bgcore.rules.referee import Entry, act
from bgcore.rules.settings import Settings
from bgcore.rules.xg_rollout import XgRollout

Table = Literal["left", "right"]


class Note(NamedTuple):
    after: int
    """How many of the game's entries come before it."""
    text: str


class Details(NamedTuple):
    """What a file says about its match."""

    event: str = ""
    round: str = ""
    date: str = ""
    site: str = ""
    annotator: str = ""
    comment: str = ""
    match_id: str = ""
    """What the site where it was played calls it."""


NO_DETAILS = Details()


@dataclass(frozen=True, slots=True)
class GameLog:
    start: Game
    entries: tuple[Entry, ...] = ()
    seed: Seed | None = None
    table: Table | None = None
    """The side on which checkers enter and bear off, where the starter picked one."""
    comments: tuple[Note, ...] = ()
    warnings: tuple[Note, ...] = ()
    """What an import had to skip or guess. Faults that show in the entries are not repeated."""
    shared_dice: SharedDice | None = None

    @property
    def game(self) -> Game:
        return self.entries[-1].after if self.entries else self.start

    @property
    def rolls(self) -> int:
        return sum(isinstance(entry.action, Roll) for entry in self.entries)

    @property
    def plays(self) -> int:
        return sum(entry.is_play for entry in self.entries)

    def apply(self, action: Action | Imported) -> "GameLog":
        return replace(self, entries=(*self.entries, act(self.game, action)))

    def note_on(self, index: int) -> str:
        """What is noted on the entry with this index, or at -1 on the game as a whole."""
        return "\n".join(note.text for note in self.comments if note.after == index + 1)

    def with_note(self, index: int, text: str) -> "GameLog":
        """The game with this in the place of `note_on(index)`. No text removes the note."""
        if not -1 <= index < len(self.entries):
            raise IndexError(index)
        notes = [note for note in self.comments if note.after != index + 1]
        notes += [Note(index + 1, text.strip())] * bool(text.strip())
        return replace(self, comments=tuple(sorted(notes, key=lambda note: note.after)))

    def cut(self, count: int) -> "GameLog":
        """Its first entries. A note on a later one stays, on the game as a whole."""
        notes = (note if note.after <= count else Note(0, note.text) for note in self.comments)
        comments = tuple(sorted(notes, key=lambda note: note.after))
        warnings = tuple(note for note in self.warnings if note.after <= count)
        return replace(self, entries=self.entries[:count], comments=comments, warnings=warnings)

    def __hash__(self) -> int:
        # Cheap, so that what is drawn of a game can be cached by it.
        return hash((self.start.score, len(self.entries)))

    def __repr__(self) -> str:
        result, (first, second) = self.game.result, self.start.score
        outcome = f"player {result.winner} wins {result.points}" if result else "unfinished"
        return f"<GameLog at {first}-{second}, plays: {self.plays}, {outcome}>"


@dataclass(frozen=True, slots=True)
class Match:
    settings: Settings
    players: tuple[str, str] = ("White", "Black")
    games: tuple[GameLog, ...] = ()
    details: Details = NO_DETAILS
    helped: bool = False
    """A player had hints or the tutor."""
    xg_rollouts: tuple[XgRollout, ...] = ()

    @property
    def game(self) -> Game:
        """The game as it stands: the last one, or the first before it has begun."""
        return self.games[-1].game if self.games else Game.start(self.settings)

    @property
    def score(self) -> Score:
        return self.game.score_after

    @property
    def winner(self) -> int | None:
        """Who has won the match. A money session has no end."""
        score = self.score
        return score.index(max(score)) if 0 < self.settings.length <= max(score) else None

    def apply(self, action: Action | Imported) -> "Match":
        """The match after this action in its present game. Raises IllegalActionError."""
        match = self if self.games else self.next_game()
        return match.with_log(match.games[-1].apply(action))

    def next_game(self) -> "Match":
        """Sets up the next game. Raises IllegalActionError if none is due."""
        last = self.game
        if self.games and last.result is None:
            raise IllegalActionError("unfinished", _("The game before it is not finished."))
        if self.winner is not None:
            raise IllegalActionError("match-over", _("The match is over."))
        crawford = is_crawford(self.settings, last.score, self.score)
        log = GameLog(with_starter(Game.start(self.settings, self.score, crawford), last))
        return replace(self, games=(*self.games, log))

    def with_log(self, log: GameLog) -> "Match":
        """The match with another log for its present game."""
        return replace(self, games=(*self.games[:-1], log))

    def with_note(self, game: int, index: int, text: str) -> "Match":
        """See `GameLog.with_note`."""
        games = list(self.games)
        games[game] = games[game].with_note(index, text)
        return replace(self, games=tuple(games))

    def renamed(self, player: int, name: str) -> "Match":
        """A name that is blank changes nothing."""
        names = list(self.players)
        names[player] = " ".join(printable(name).split()) or names[player]
        return replace(self, players=(names[0], names[1]))

    def __repr__(self) -> str:
        (first, second), (won, lost) = map(printable, self.players), self.score
        kind = f"to {self.settings.length}" if self.settings.length else "for money"
        rules = self.settings.variant.name
        return f"<Match {kind}, {rules}: {first} {won}, {second} {lost}, games: {len(self.games)}>"


def is_crawford(settings: Settings, earlier: Score, score: Score) -> bool:
    """Whether the game at `score`, after one that began at `earlier`, is the Crawford game."""
    return settings.crawford and max(earlier) < settings.length - 1 == max(score)


def with_starter(start: Game, last: Game) -> Game:
    """The start of the game after `last`, whose winner may have the first roll."""
    return (
        start.started_by(last.result.winner)
        if start.settings.winner_starts and last.result
        else start
    )


def following(settings: Settings, last: GameLog | None) -> Game:
    """The start of the game after this one, or of the first. Raises IllegalActionError."""
    return Match(settings, games=(last,) if last else ()).next_game().game
