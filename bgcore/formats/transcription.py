"""A match as someone types it in: one line a turn. See docs/collections.md.

Only the lines are stored, and any of them can be changed. The match is replayed from them, up to
the first line that does not fit.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from bgcore.errors import BackgammonError, FormatError, IllegalActionError, excerpt
from bgcore.formats.actions import format_action, parse_action
from bgcore.formats.documents import Document
from bgcore.formats.notation import parse_play
from bgcore.formats.record import from_document, to_document
from bgcore.language import _
from bgcore.rules import (
    Accept,
    Beaver,
    Choose,
    Double,
    Game,
    Match,
    Move,
    Pass,
    Phase,
    Resign,
    Roll,
    Take,
    apply,
    scoring,
)
from bgcore.rules.dice import Dice
from bgcore.rules.game import Ending
from bgcore.rules.imported import Illegal, Stated

_TURN = re.compile(r"([1-6])[- ]?([1-6])(?![0-9/])\s*:?\s*(.*?)\s*(illegal)?")
_SHORT = {"d": "double", "t": "take", "p": "pass", "b": "beaver"}


class Played(NamedTuple):
    dice: Dice
    """In a game's first line, player 0's die comes first."""
    move: Move
    illegal: bool = False
    """The play is kept even if the rules forbid it."""


class Resigned(NamedTuple):
    wins: bool
    """For the side that has the decision: the other one has resigned."""
    level: int | None


Line = Played | Resigned | Double | Take | Pass | Beaver


def parse_line(text: str) -> Line:
    """Raises FormatError."""
    words = " ".join(text.lower().split())
    if found := _TURN.fullmatch(words):
        return Played((int(found[1]), int(found[2])), Move(parse_play(found[3])), bool(found[4]))
    if found := re.fullmatch("(?:resigns?|(wins?)) ?([1-3])?", words):
        return Resigned(bool(found[1]), int(found[2]) if found[2] else None)
    if re.fullmatch("[dtpb]|(?:(?:re)?double|take|pass|drop|beaver)(?:e?s)?", words):
        action = parse_action(_SHORT.get(words) or re.sub("(?<!s)s$|(?<=ss)es$", "", words))
        assert isinstance(action, Double | Take | Pass | Beaver)
        return action
    raise FormatError(
        "bad-line",
        _("“{text}” is not a turn. Type a roll like 31, or 31: 8/5 6/5, or one of: {words}."),
        text=excerpt(text.strip()),
        words="double, take, pass, resign, wins",
    )


def dice_in(text: str) -> tuple[Dice, str] | None:
    """The roll at the start of a line that may be half typed, and what follows it."""
    found = _TURN.fullmatch(" ".join(text.lower().split()))
    return ((int(found[1]), int(found[2])), found[3]) if found else None


def format_line(line: Line) -> str:
    match line:
        case Played((first, second), move, illegal):
            play = format_action(move).removeprefix("move")
            return f"{first}{second}:{play}" + " illegal" * illegal
        case Resigned(wins, level):
            return f"{'wins' if wins else 'resign'} {level or ''}".strip()
    return format_action(line)


def with_dice(match: Match, dice: Dice) -> Match:
    """The match with these dice to play, in a new game if one is due. Raises IllegalActionError."""
    match = _going(match)
    if match.game.phase is not Phase.CHOOSE:
        return match.apply(Roll(dice))
    if dice[0] != dice[1]:
        raise IllegalActionError("wrong-phase", _("Name a double first."))
    return match.apply(Choose(dice[0]))


def with_line(match: Match, line: Line) -> Match:
    """Raises IllegalActionError."""
    match line:
        case Played(dice, move, illegal):
            rolled = with_dice(match, dice)
            if rolled.game.phase is Phase.OPENING and not move.hops:
                # A tie, which is thrown again.
                return rolled
            try:
                return rolled.apply(move)
            except IllegalActionError:
                if not illegal:
                    raise
                return rolled.apply(Illegal(move))
        case Resigned(wins=False, level=level):
            return match.apply(Resign(level)).apply(Accept())
        case Resigned(level=level):
            return match.apply(_out_of_turn(match.game, level))
    return _going(match).apply(line)


def _going(match: Match) -> Match:
    return match.next_game() if match.game.result else match


def _out_of_turn(game: Game, level: int | None) -> Stated:
    # The referee says whether a resignation like this can be made now.
    apply(game, Resign(level))
    result = scoring.result(game, game.decider, Ending.RESIGNED, level or scoring.SINGLE)
    return Stated(game.decider, result.points)


@dataclass(frozen=True, slots=True)
class Transcription:
    matches: tuple[Match, ...]
    """The match before any line, and after each up to the first that does not fit."""
    lines: tuple[Line, ...] = ()
    misfit: BackgammonError | None = None
    """Why the line with the index `fitting` does not fit."""

    @property
    def fitting(self) -> int:
        """How many lines fit."""
        return len(self.matches) - 1

    @property
    def match(self) -> Match:
        return self.matches[-1]

    def changed(self, start: int, stop: int, *lines: Line) -> "Transcription":
        """With these in the place of the lines from `start` up to `stop`. The rest are kept."""
        lines = (*self.lines[:start], *lines, *self.lines[stop:])
        matches = list(self.matches[: start + 1])
        try:
            for line in lines[len(matches) - 1 :]:
                matches.append(with_line(matches[-1], line))
        except IllegalActionError as error:
            return Transcription(tuple(matches), lines, error)
        return Transcription(tuple(matches), lines)

    def headed(self, heading: Match) -> "Transcription":
        """The same lines under other settings, names or details."""
        if heading.settings == self.match.settings:
            named = (replace(heading, games=match.games) for match in self.matches)
            return replace(self, matches=tuple(named))
        return Transcription((replace(heading, games=()),)).changed(0, 0, *self.lines)


def transcription_document(transcription: Transcription) -> Document:
    heading, lines = to_document(transcription.matches[0]), transcription.lines
    return {"heading": heading, "lines": list(map(format_line, lines))}


def read_transcription(heading: Document, lines: Iterable[str]) -> Transcription:
    """Raises a BackgammonError."""
    return Transcription((from_document(heading),)).changed(0, 0, *map(parse_line, lines))
