"""The engine's opinion of one position: ranked plays, ranked doubles to name, or a cube verdict."""

from dataclasses import dataclass
from typing import NamedTuple

from bgcore.engine import calls
from bgcore.engine.calls import EngineTask
from bgcore.engine.cube_action import takes_beaver
from bgcore.engine.levels import Level
from bgcore.engine.player import (
    check_unfinished,
    preferred_cube,
    preferred_doubles,
    preferred_plays,
)
from bgcore.engine.verdict import PASSED, Answer, verdict, verdict_words
from bgcore.errors import FormatError
from bgcore.formats import format_action, format_play, format_position
from bgcore.rules import Action, Choose, Game, Move, Phase, Step
from bgcore.rules.cube import against_offering


class Chances(NamedTuple):
    """As players quote them: wins include gammons, and gammons include backgammons.

    A rule set that pays by the checker has only `win`.
    """

    win: float
    gammon: float | None = None
    backgammon: float | None = None
    lose_gammon: float | None = None
    lose_backgammon: float | None = None

    @classmethod
    def of(cls, game: Game, chances: calls.Chances) -> "Chances":
        if game.settings.variant.pays_by_checker:
            return cls(chances.win)
        won, lost = chances.gammons
        return cls(chances.win, won, chances.backgammon, lost, chances.lose_backgammon)

    def known(self) -> dict[str, float]:
        return {
            name: each for name, each in zip(self._fields, self, strict=True) if each is not None
        }

    def __repr__(self) -> str:
        return f"Chances({', '.join(f'{name}={each:.3f}' for name, each in self.known().items())})"


# A tuple, since a batch sends thousands of these between processes.
class RankedPlay(NamedTuple):
    """A play, or after an acey-deucey a double to name. Its figures are the mover's."""

    notation: str
    position: str
    """The checkers afterwards, still from the mover's view."""
    equity: float
    chances: Chances
    plies: int
    exact: bool = False
    steps: tuple[Step, ...] = ()
    die: int | None = None
    """Of a double to name."""

    @property
    def action(self) -> Move | Choose:
        return Choose(self.die) if self.die else Move.of(self.steps)

    def __repr__(self) -> str:
        return f"<{self.notation}: {self.equity:+.3f}, wins {self.chances.win:.1%}>"


@dataclass(frozen=True, slots=True)
class CubeVerdict:
    """Its figures are those of the side on turn, with the cube before the double as the unit."""

    double: bool
    take: bool
    beaver: bool
    too_good: bool
    verdict: str
    """Such as `double-take`, `no-double-beaver` or `too-good-pass`."""
    cannot_double: str
    """Why the rules allow no double here. Empty if they allow one."""
    no_double: float
    double_take: float
    double_pass: float
    chances: Chances
    plies: int
    exact: bool
    beavered: bool = False
    """The side on turn has to answer a beaver, and `double_take` is what it gets by taking."""

    def __repr__(self) -> str:
        if self.cannot_double:
            return f"<No double is possible: {self.no_double:+.3f}, wins {self.chances.win:.1%}>"
        if self.beavered:
            answer = "Take" if self.take else "Pass"
            return f"<{answer} the beaver: {self.double_take:+.3f}, wins {self.chances.win:.1%}>"
        answered = "beaver" if self.beaver else "take"
        equities = f"no double {self.no_double:+.3f}, double/{answered} {self.double_take:+.3f}"
        return f"<{verdict_words(self.verdict)}: {equities}, wins {self.chances.win:.1%}>"


Hint = list[RankedPlay] | CubeVerdict


def hint(game: Game, level: Level, seed: int) -> EngineTask[Hint]:
    check_unfinished(game)
    if has_plays(game):
        return (yield from ranked_plays(game, level, seed))
    return (yield from cube_verdict(game, level, seed))


def has_plays(game: Game) -> bool:
    return game.standing in (Phase.MOVE, Phase.CHOOSE)


def ranked_plays(game: Game, level: Level, seed: int) -> EngineTask[list[RankedPlay]]:
    if game.dice is None:
        return (yield from _ranked_doubles(game, level, seed))
    ranked = yield from preferred_plays(game, level, seed)
    return [
        RankedPlay(
            format_play(choice.play.steps),
            format_position(choice.play.position),
            choice.equity,
            Chances.of(game, choice.chances),
            choice.plies,
            choice.exact,
            choice.play.steps,
        )
        for choice in ranked
    ]


def _ranked_doubles(game: Game, level: Level, seed: int) -> EngineTask[list[RankedPlay]]:
    ranked = yield from preferred_doubles(game, level, seed)
    unmoved = format_position(game.position)
    return [
        RankedPlay(f"{die}-{die}", unmoved, equity, Chances.of(game, chances), plies, die=die)
        for die, equity, chances, plies in ranked
    ]


def cube_verdict(game: Game, level: Level, seed: int = 0) -> EngineTask[CubeVerdict]:
    action = yield from preferred_cube(game, level, seed)
    take = takes_beaver(action) if game.phase is Phase.BEAVERED else action.take
    answer: Answer = "beaver" if action.beaver else "take" if take else "pass"
    refusal = against_offering(game) if game.phase is Phase.ROLL else None
    called = verdict(action.double, answer, action.no_double, action.chances)
    return CubeVerdict(
        double=action.double,
        take=take,
        beaver=action.beaver,
        too_good=action.too_good and not refusal,
        verdict=f"no-double-{answer}" if refusal else called,
        cannot_double=str(refusal or ""),
        no_double=action.no_double,
        double_take=action.taken,
        double_pass=PASSED,
        chances=Chances.of(game, action.chances),
        plies=action.plies,
        exact=action.exact,
        beavered=game.phase is Phase.BEAVERED,
    )


def action_text(play: RankedPlay | Action | str) -> str:
    if isinstance(play, RankedPlay):
        return format_action(play.action)
    if not isinstance(play, str | Action):
        raise TypeError(f"A play is text or an Action, not {type(play).__name__}.")
    return play if isinstance(play, str) else format_action(play)


def no_dice() -> FormatError:
    return FormatError("no-dice", "The position has no dice to play. Add them, like :31")
