"""Plays choices out many times, all with the same dice. See docs/analysis.md."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf, sqrt
from typing import NamedTuple

from bgcore.analysis.advice import NO_DOUBLE
from bgcore.engine.calls import Chances, Depth, EngineError, Task, Thinking, Verdict, judge
from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.engine.player import check_unfinished, decide
from bgcore.engine.stakes import stakes_for, unit
from bgcore.formats import format_action, format_play, parse_action
from bgcore.language import _
from bgcore.rules import Choose, Game, Move, Phase
from bgcore.rules.referee import act, apply

_WITHIN_TRIALS = Depth(0)
_SURPRISE = 0.25
"""The size of one outlier that every interval allows for, since most trials differ by little and
a few by much: a small sample that has met none of those would otherwise look exact."""


@dataclass(frozen=True, slots=True)
class Estimate:
    """For the side that chooses; at a cube decision, for the doubler."""

    action: str
    label: str
    trials: int = 0
    equity: float = 0.0
    interval: float = inf
    """Half the width of the 95% interval."""
    chances: Chances | None = None


class _Line(NamedTuple):
    """Where one choice's trials start, and their sums so far."""

    action: str
    label: str
    game: Game
    task: Task = Task.TRIAL
    equities: float = 0.0
    squares: float = 0.0
    chances: tuple[float, ...] = (0.0,) * len(Chances._fields)


@dataclass(frozen=True, slots=True)
class Rollout:
    player: int
    lines: tuple[_Line, ...]
    trials: int = 0

    @property
    def estimates(self) -> tuple[Estimate, ...]:
        """In the order in which the choices were given."""
        return tuple(_estimate(line, self.trials) for line in self.lines)


def start_rollout(game: Game, actions: Sequence[str]) -> Rollout:
    """Of these plays or named doubles, or else of the cube decision. Raises a BackgammonError."""
    check_unfinished(game)
    if game.phase in (Phase.ROLL, Phase.DOUBLED, Phase.BEAVERED):
        lines = (
            _Line(NO_DOUBLE, _("No double"), game, Task.TRIAL_NO_DOUBLE),
            _Line("double", _("Double/take"), game, Task.TRIAL_TAKEN),
        )
        doubler = 1 - game.turn if game.phase is Phase.BEAVERED else game.turn
        return Rollout(doubler, lines if game.settings.cube else lines[:1])
    distinct: dict[Game, _Line] = {}
    for action in actions:
        line = _line(game, action)
        distinct.setdefault(line.game, line)
    if not distinct:
        raise EngineError("no-choice", _("Choose at least one play to roll out."))
    return Rollout(game.turn, tuple(distinct.values()))


def roll_on(rollout: Rollout, trials: int) -> Thinking[Rollout]:
    """With this many more trials of each choice. Small steps give the same as one large."""
    lines = []
    for line in rollout.lines:
        game = yield from _until_dice(line.game)
        # The kernel scores a finished game from the side of its loser.
        turn = 1 - game.turn if game.result else game.turn
        position = game.position.flipped() if game.result else game.position
        verdicts = yield from judge(
            [position] * trials, stakes_for(game, turn), _WITHIN_TRIALS, line.task, rollout.trials
        )
        lines.append(_with(line._replace(game=game), verdicts, turn == rollout.player))
    return replace(rollout, lines=tuple(lines), trials=rollout.trials + trials)


def _line(game: Game, text: str) -> _Line:
    action = parse_action(text)
    if not isinstance(action, Move | Choose):
        raise EngineError("no-choice", _("Only plays and named doubles can be rolled out here."))
    entry = act(game, action)
    label = f"{action.die}-{action.die}" if isinstance(action, Choose) else format_play(entry.steps)
    return _Line(format_action(entry.action), label or _("No play"), entry.after)


def _until_dice(game: Game) -> Thinking[Game]:
    """The rest of an acey-deucey has no luck in it, so it is played once, and well."""
    while game.phase in (Phase.CHOOSE, Phase.MOVE):
        action = yield from decide(game, LEVELS[DEFAULT])
        assert action
        game = apply(game, action)
    return game


def _with(line: _Line, verdicts: list[Verdict], ours: bool) -> _Line:
    equities = [each.best if ours else -each.best for each in verdicts]
    chances = (each.chances if ours else each.chances.flipped() for each in verdicts)
    return line._replace(
        equities=line.equities + sum(equities),
        squares=line.squares + sum(equity**2 for equity in equities),
        chances=tuple(map(sum, zip(line.chances, *chances, strict=True))),
    )


def _estimate(line: _Line, trials: int) -> Estimate:
    if not trials:
        return Estimate(line.action, line.label)
    mean, freedom = line.equities / trials, max(trials - 1, 1)
    surprise = 0 if line.game.result else _SURPRISE * unit(line.game.settings.variant)
    variance = (max(line.squares - trials * mean**2, 0) + surprise**2) / freedom
    # With the luck taken out, a rare result's mean may stray just below zero.
    chances = Chances(*(min(max(total / trials, 0), 1) for total in line.chances))
    interval = _student(freedom) * sqrt(variance / trials)
    return Estimate(line.action, line.label, trials, mean, interval, chances)


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t, or a little more."""
    return 1.96 + 2.38 / freedom + 2.83 / freedom**2 + 5.54 / freedom**3
