"""Says why one play beats another."""

from typing import NamedTuple

from bgcore.analysis.themes import GENERAL
from bgcore.engine.calls import Chances, Depth, Thinking
from bgcore.engine.checker_play import Choice, Naming
from bgcore.formats import format_play
from bgcore.language import _
from bgcore.rules import Game


class Reason(NamedTuple):
    theme: str
    text: str


def for_play(game: Game, best: Choice, made: Choice, depth: Depth) -> Thinking[Reason]:
    yield from ()
    return _chances(format_play(best.play.steps), best.chances, made.chances)


def for_naming(game: Game, best: Naming, made: Naming) -> Thinking[Reason]:
    yield from ()
    return _chances(f"{best.die}-{best.die}", best.chances, made.chances)


def _chances(play: str, best: Chances, made: Chances) -> Reason:
    text = _("{play} wins {best:.1%} of games instead of {made:.1%}.")
    return Reason(GENERAL, text.format(play=play, best=best.win, made=made.win))
