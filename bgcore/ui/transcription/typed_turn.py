"""The turn that is being typed: its dice on the board, and the plays that it could become."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from bgcore.engine.calls import EngineTask
from bgcore.engine.checker_play import rank_plays
from bgcore.engine.levels import LEVELS
from bgcore.errors import BackgammonError
from bgcore.formats import format_play
from bgcore.formats.notation import format_steps, parse_play
from bgcore.formats.transcription import Line, Played, dice_in, format_line, with_dice
from bgcore.rules import Game, Match, Move, Play, Turn, plays
from bgcore.rules.hops import resolve
from bgcore.ui.app.jobs import Job, Rank
from bgcore.ui.app.match.session import UNSAVED, Session
from bgcore.ui.app.model import Model
from bgcore.ui.app.scene import Table
from bgcore.ui.app.values import replace
from bgcore.ui.transcription.state import Ranked, Transcribing

_AT_ONCE = LEVELS["expert"]
"""The list has to be there by the time that the eye is."""


def table_of(match: Match) -> Table:
    match = match if match.games else match.next_game()
    return Table(Session(UNSAVED, match).with_match(match))


def with_text(mode: Transcribing, typed: str) -> Transcribing:
    """An empty box shows the line at the cursor."""
    match = mode.before
    if found := dice_in(typed or (format_line(mode.line) if mode.line else "")):
        with suppress(BackgammonError):
            match = with_dice(match, found[0])
    return replace(mode, typed=typed, chosen=0, ahead=(), table=table_of(match))


def put_in_box(mode: Transcribing, typed: str) -> Transcribing:
    return replace(with_text(mode, typed), revision=mode.revision + 1)


def rolled(mode: Transcribing) -> Game | None:
    """The position, if the box has dice for it."""
    game = mode.focus()
    return game if game.dice and mode.typed and mode.table.session.match != mode.before else None


def is_ranking(mode: Transcribing) -> bool:
    game = rolled(mode)
    return bool(game) and not (mode.ranked and mode.ranked[0] == game)


def candidates(mode: Transcribing) -> list[Play]:
    """The legal plays that agree with what is typed, the best first."""
    game, found = rolled(mode), dice_in(mode.typed)
    if not (game and game.dice and found):
        return []
    with suppress(BackgammonError):
        turn = resolve(Turn.begin(game.position, game.dice), parse_play(found[1]))
        return [Play(turn.steps, turn.position)]
    if not mode.ranked or is_ranking(mode) or "illegal" in mode.typed.lower():
        return []
    words = re.sub("[*,]", " ", found[1]).split()
    return [play for play in mode.ranked[1] if _begins_like(play, words)]


def _begins_like(play: Play, words: list[str]) -> bool:
    parts = f"{format_play(play.steps)} {format_steps(play.steps)}".replace("*", "").split()
    return all(any(part.startswith(word) for part in parts) for word in words)


def line_for(mode: Transcribing, move: Move) -> Line:
    found = dice_in(mode.typed or (format_line(mode.line) if mode.line else ""))
    assert found
    return Played(found[0], move)


def jobs(model: Model) -> Iterator[Job[tuple[Play, ...]]]:
    mode = model.mode
    if isinstance(mode, Transcribing) and is_ranking(mode):
        game = mode.focus()
        yield Job(
            ("transcription", game),
            Rank.MOVE,
            game.settings.variant,
            (game,),
            partial(_ranking, game),
            partial(Ranked, game),
            lambda _cause: unranked(game),
        )


def _ranking(game: Game) -> EngineTask[tuple[Play, ...]]:
    return tuple(choice.play for choice in (yield from rank_plays(game, _AT_ONCE)))


def unranked(game: Game) -> Ranked:
    """Without the engine the plays can still be picked."""
    return Ranked(game, tuple(plays(game.position, game.dice)) if game.dice else (), False)
