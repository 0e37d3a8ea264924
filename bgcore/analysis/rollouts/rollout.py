"""Plays choices out many times, all with the same dice. See docs/studying.md."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from math import hypot, inf, sqrt
from typing import Literal, NamedTuple

from bgcore.analysis.advice import NO_DOUBLE, Option
from bgcore.analysis.rollouts.settings import USUAL
from bgcore.engine.calls import Chances, EngineError, EngineTask, together
from bgcore.engine.cube_action import beaver_equity, may_beaver
from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.engine.nets import engine_name
from bgcore.engine.player import check_unfinished, decide
from bgcore.engine.stakes import unit
from bgcore.engine.trials import FirstTurn, Trial, TrialSettings, play_trials
from bgcore.engine.verdict import PASSED
from bgcore.formats import format_action, format_play, parse_action
from bgcore.language import _
from bgcore.rules import Choose, Game, Move, Phase
from bgcore.rules.referee import act, apply

Outcome = Literal["open", "clear", "close"]
"""Close: the choices are known to differ by too little to matter."""

_STEPS = (18, 18, 6)
"""Trials between two checks of whether to stop, by the depth of the plays."""
MOST_TRIALS = 1296
"""A rollout that has not stopped by itself ends here, until it is extended."""
_FEWEST = 72
_WIDER = 1.5
"""A choice is out once it trails by this many 95% intervals. Repeated checks need over 1."""
_NEGLIGIBLE = 0.01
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


class Line(NamedTuple):
    """Where one choice's trials start, and their sums so far."""

    action: str
    label: str
    game: Game
    first_turn: FirstTurn = FirstTurn.BEST
    trials: int = 0
    equities: float = 0.0
    squares: float = 0.0
    chances: tuple[float, ...] = (0.0,) * len(Chances._fields)


@dataclass(frozen=True, slots=True)
class Rollout:
    game: Game
    player: int
    lines: tuple[Line, ...]
    settings: TrialSettings
    engine: str
    """The net and the search that play, as in `engine_name`. Empty for an earlier release's."""

    def is_like(self, other: "Rollout") -> bool:
        """Whether the trials of the two may be added up."""
        return (self.settings, self.engine) == (other.settings, other.engine)

    @property
    def step(self) -> int:
        return _STEPS[self.settings.play_plies]

    @property
    def actions(self) -> list[str]:
        return [line.action for line in self.lines]

    @property
    def trials(self) -> int:
        """The most that a choice has had."""
        return max(line.trials for line in self.lines)

    @property
    def estimates(self) -> tuple[Estimate, ...]:
        """In the order in which the choices were given."""
        return tuple(map(_estimate, self.lines))

    @property
    def ranked(self) -> list[Estimate]:
        """Those with trials: the plays from the best down, or No double and Double/take."""
        found = [each for each in self.estimates if each.trials]
        return found if self.is_cube else sorted(found, key=lambda each: -each.equity)

    @property
    def is_cube(self) -> bool:
        return self.lines[0].first_turn is not FirstTurn.BEST


def start_rollout(
    game: Game, actions: Sequence[str], settings: TrialSettings = USUAL, engine: str | None = None
) -> Rollout:
    """A rollout of these plays or named doubles, or else of the cube. Raises a BackgammonError."""
    check_unfinished(game)
    engine = engine_name(game.settings.variant) if engine is None else engine
    if game.phase in (Phase.ROLL, Phase.DOUBLED, Phase.BEAVERED):
        lines = (
            Line(NO_DOUBLE, _("No double"), game, FirstTurn.NO_DOUBLE),
            Line("double", _("Double/take"), game, FirstTurn.TAKEN),
        )
        doubler = 1 - game.turn if game.phase is Phase.BEAVERED else game.turn
        return Rollout(game, doubler, lines if game.settings.cube else lines[:1], settings, engine)
    if not actions:
        raise EngineError("no-choice", _("Choose at least one play to roll out."))
    return with_choices(Rollout(game, game.turn, (), settings, engine), actions)


def resumed(fresh: Rollout, kept: Iterable[Rollout]) -> Rollout:
    """The kept rollout that is like this fresh one, with its choices too, or else the fresh one."""
    like = next(filter(fresh.is_like, kept), fresh)
    return like if like.is_cube else with_choices(like, fresh.actions)


def leading(rollouts: Iterable[Rollout]) -> Rollout:
    """The one of a position's rollouts that is most to be trusted."""
    return max(rollouts, key=lambda each: (is_final(each), _trust_in(each)))


def outranks_figures(rollout: Rollout, trials: int) -> bool:
    """Figures that do not tell how they were made count as an earlier engine's usual rollout."""
    return _trust_in(rollout) > _trust(USUAL, trials, is_current=False)


def _trust_in(rollout: Rollout) -> tuple[int, ...]:
    return _trust(rollout.settings, rollout.trials, is_current=not is_outdated(rollout))


def _trust(settings: TrialSettings, trials: int, *, is_current: bool) -> tuple[int, ...]:
    plays, cube, cut_off, _seed = settings
    return not cut_off, cut_off, plays, cube, is_current, trials


def is_outdated(rollout: Rollout) -> bool:
    return rollout.engine != engine_name(rollout.game.settings.variant)


def beavered(taken: Estimate) -> Estimate:
    """The estimate for a beaver. What a passed one costs is certain."""
    equity = beaver_equity(taken.equity)
    is_passed = beaver_equity(taken.equity + taken.interval) == equity
    return replace(taken, equity=equity, interval=0.0 if is_passed else 2 * taken.interval)


def with_choices(rollout: Rollout, actions: Sequence[str]) -> Rollout:
    """With these plays too, as far as they are new. Raises a BackgammonError."""
    known = (_line(rollout.game, line.action).game for line in rollout.lines)
    distinct = dict(zip(known, rollout.lines, strict=True))
    for action in actions:
        line = _line(rollout.game, action)
        distinct.setdefault(line.game, line)
    return replace(rollout, lines=tuple(distinct.values()))


def roll_on(rollout: Rollout, trials: int) -> EngineTask[Rollout]:
    """With this many more trials of each choice. Small steps give the same as one large."""
    return _advanced(rollout, [trials] * len(rollout.lines))


def roll_towards(rollout: Rollout, trials: int) -> EngineTask[Rollout]:
    """One step nearer to so many trials of each choice."""
    missing = (max(trials - line.trials, 0) for line in rollout.lines)
    return _advanced(rollout, [min(each, rollout.step) for each in missing])


def roll_contenders(rollout: Rollout, most: int) -> EngineTask[Rollout]:
    """One step of the choices that may still be best. One that joined late catches up first."""
    running = _contenders(rollout)
    goal = min(min(each.trials for each in running) + rollout.step, most)
    steps = [max(goal - each.trials, 0) * (each in running) for each in rollout.estimates]
    return _advanced(rollout, steps)


def is_settled(rollout: Rollout, most: int) -> bool:
    """Whether a rollout that stops by itself, or else after so many trials, is at its end."""
    return outcome(rollout) != "open" or all(each.trials >= most for each in _contenders(rollout))


def is_final(rollout: Rollout) -> bool:
    """Whether it may overrule the search. A rollout that was stopped early is mostly noise."""
    return is_settled(rollout, max(MOST_TRIALS, rollout.trials))


def are_final(game: Game, options: Sequence[Option], trials: int) -> bool:
    """The same for a rollout of which only the figures are left, the best first."""
    if not _FEWEST <= trials < MOST_TRIALS:
        return trials >= MOST_TRIALS
    return _outcome(game, [_gap(options[0], other) for other in options[1:]]) != "open"


def outcome(rollout: Rollout) -> Outcome:
    if min(line.trials for line in rollout.lines) < _FEWEST:
        return "open"
    game, gaps = rollout.game, _gaps(rollout)
    found = _outcome(game, gaps)
    if found == "close" and rollout.is_cube:
        # A double that hardly matters can still be a clear pass.
        doubling, answering = gaps
        return _outcome(game, [doubling if game.phase is Phase.ROLL else answering])
    return found


def _outcome(game: Game, gaps: list[tuple[float, float]]) -> Outcome:
    scale = unit(game.settings.variant)
    doubts = [doubt for gap, doubt in gaps if abs(gap) <= _WIDER * doubt]
    if not doubts:
        return "clear"
    return "close" if max(doubts) < _NEGLIGIBLE * scale else "open"


def _gaps(rollout: Rollout) -> list[tuple[float, float]]:
    """Each difference that decides the choice, with its interval."""
    if not rollout.is_cube:
        best, *others = sorted(rollout.estimates, key=lambda each: -each.equity)
        return [_gap(best, other) for other in others]
    if len(rollout.lines) == 1:
        return []
    waiting, taken = rollout.estimates
    if may_beaver(rollout.game) and taken.equity < PASSED / 2:
        other, answers = beavered(taken), (taken.equity, taken.interval)
    else:
        other = replace(taken, equity=PASSED, interval=0.0)
        answers = _gap(taken, other)
    return [_gap(waiting, min(taken, other, key=lambda each: each.equity)), answers]


def _gap(one: Estimate | Option, other: Estimate | Option) -> tuple[float, float]:
    # As if the two were independent. Shared dice only make the true interval narrower.
    return one.equity - other.equity, hypot(one.interval, other.interval)


def _contenders(rollout: Rollout) -> list[Estimate]:
    estimates = rollout.estimates
    best = max(estimates, key=lambda each: (each.trials >= _FEWEST, each.equity))

    def is_beaten(estimate: Estimate) -> bool:
        gap, doubt = _gap(best, estimate)
        return estimate.trials >= _FEWEST and gap > _WIDER * doubt

    return [each for each in estimates if rollout.is_cube or not is_beaten(each)]


def _advanced(rollout: Rollout, steps: Sequence[int]) -> EngineTask[Rollout]:
    rollout = yield from at_the_dice(rollout)
    played = yield from next_trials(rollout, [range(step) for step in steps])
    return with_trials(rollout, played)


def at_the_dice(rollout: Rollout) -> EngineTask[Rollout]:
    """With each choice played on to where its trials start."""
    games = yield from together(_until_dice(line.game) for line in rollout.lines)
    lines = (line._replace(game=game) for line, game in zip(rollout.lines, games, strict=True))
    return replace(rollout, lines=tuple(lines))


def next_trials(rollout: Rollout, which: Sequence[range]) -> EngineTask[list[list[Trial]]]:
    """For each choice these of the trials that are yet to come, counted from 0."""
    return together(
        play_trials(
            line.game,
            line.first_turn,
            rollout.settings,
            range(line.trials + coming.start, line.trials + coming.stop),
        )
        for line, coming in zip(rollout.lines, which, strict=True)
    )


def with_trials(rollout: Rollout, played: Sequence[Sequence[Trial]]) -> Rollout:
    # Added one by one, so that the size of a step cannot change the last digit.
    lines = (
        reduce(partial(_with, rollout.player), trials, line)
        for line, trials in zip(rollout.lines, played, strict=True)
    )
    return replace(rollout, lines=tuple(lines))


def _line(game: Game, text: str) -> Line:
    action = parse_action(text)
    if not isinstance(action, Move | Choose):
        raise EngineError("no-choice", _("Only plays and named doubles can be rolled out here."))
    entry = act(game, action)
    label = f"{action.die}-{action.die}" if isinstance(action, Choose) else format_play(entry.steps)
    return Line(format_action(entry.action), label or _("No play"), entry.after)


def _until_dice(game: Game) -> EngineTask[Game]:
    """The rest of an acey-deucey has no luck in it, so it is played once, and well."""
    while game.phase in (Phase.CHOOSE, Phase.MOVE):
        action = yield from decide(game, LEVELS[DEFAULT])
        assert action
        game = apply(game, action)
    return game


def _with(player: int, line: Line, trial: Trial) -> Line:
    ours = line.game.turn == player
    equity = trial.equity if ours else -trial.equity
    chances = trial.chances if ours else trial.chances.flipped()
    return line._replace(
        trials=line.trials + 1,
        equities=line.equities + equity,
        squares=line.squares + equity**2,
        chances=tuple(total + each for total, each in zip(line.chances, chances, strict=True)),
    )


def _estimate(line: Line) -> Estimate:
    trials = line.trials
    if not trials:
        return Estimate(line.action, line.label)
    mean, freedom = line.equities / trials, max(trials - 1, 1)
    surprise = 0 if line.game.result else _SURPRISE * unit(line.game.settings.variant)
    variance = (max(line.squares - trials * mean**2, 0) + surprise**2) / freedom
    # With the luck taken out, a rare result's mean may stray just below zero.
    chances = Chances(*(min(max(total / trials, 0), 1) for total in line.chances))
    interval = student_t(freedom) * sqrt(variance / trials)
    return Estimate(line.action, line.label, trials, mean, interval, chances)


def student_t(freedom: int) -> float:
    """The 97.5% point of Student's t, or a little more."""
    return 1.96 + 2.38 / freedom + 2.83 / freedom**2 + 5.54 / freedom**3
