"""The right answer for a kept position: from its rollout if finished, or else from a search."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from bgcore.analysis.advice import NO_DOUBLE, Advice, Option, advise, has_decision, play_of
from bgcore.analysis.judging.candidates import deepened, option_for, rolled_advice
from bgcore.analysis.judging.judgement import ERROR, Judgement, judge_action, judge_among
from bgcore.analysis.rollouts.rollout import Estimate, are_final, is_final, outranks_figures
from bgcore.analysis.rollouts.stored import read_rollout
from bgcore.engine.calls import EngineTask
from bgcore.engine.levels import DEFAULT, LEVELS
from bgcore.engine.stakes import unit
from bgcore.errors import BackgammonError
from bgcore.formats import format_play
from bgcore.formats.documents import Document
from bgcore.learning.collections.kept_position import Figure, KeptPosition
from bgcore.rules import Action, Game

SHOWN = 4
_LEVEL = LEVELS[DEFAULT]
_CUBE_WORDS = (NO_DOUBLE, "double", "take", "pass", "beaver")


class Answer(NamedTuple):
    options: tuple[Option, ...]
    """The best first."""
    trials: int = 0
    made: int | None = None
    """The index of what a solver chose."""
    right: bool = True
    judgement: Judgement | None = None
    """The search's, for its reasons. None where a rollout disagrees with it."""

    def loss(self, index: int) -> float:
        return max(self.options[0].equity - self.options[index].equity, 0.0)


def with_rollout(kept: KeptPosition, stored: Document) -> KeptPosition:
    """With the figures of a stored rollout, if that is finished and more to be trusted."""
    game = kept.game
    try:
        rollout = read_rollout(stored, game)
    except BackgammonError:
        return kept
    estimates = [each for each in rollout.estimates if each.trials]
    if len(estimates) < 2 or not is_final(rollout):
        return kept
    if kept.figures and _rolled(game, kept) and not outranks_figures(rollout, kept.trials):
        return kept
    options: Iterable[Option | Estimate] = sorted(estimates, key=lambda each: -each.equity)
    if rollout.is_cube:
        options = rolled_advice(game, Advice("double", (), cube=(0, 0, 0)), rollout).options
    figures = (Figure(o.action, round(o.equity, 4), round(o.interval, 4)) for o in options)
    return kept._replace(figures=tuple(figures), trials=rollout.trials)


def answer(kept: KeptPosition) -> EngineTask[Answer]:
    """It has no options where there is nothing to decide."""
    game = kept.game
    if not has_decision(game):
        return Answer(())
    if rolled := _rolled(game, kept):
        return Answer(rolled.options, kept.trials)
    advice = yield from advise(game, _LEVEL)
    return Answer((yield from _searched_alike(game, advice, SHOWN)).options)


def marked(kept: KeptPosition, action: Action | None) -> EngineTask[Answer]:
    """Marks a solver's action. None means rolling without doubling. Raises IllegalActionError."""
    game = kept.game
    judged = yield from judge_action(game, action, _LEVEL)
    if judged is None:
        return Answer(())
    chosen, rolled = judged.advice.options[judged.made].action, _rolled(game, kept)
    if not (rolled and (made := option_for(game, rolled, chosen))):
        advice = yield from _searched_alike(game, judged.advice)
        if advice.options != judged.advice.options:
            judged = judge_among(game, advice, chosen)
        return Answer(advice.options, 0, judged.made, not judged.grade, judged)
    found = Answer(rolled.options, kept.trials, rolled.options.index(made))
    if found.loss(rolled.options.index(made)) < ERROR * unit(game.settings.variant):
        return found
    agrees = option_for(game, judged.advice, found.options[0].action) == judged.advice.options[0]
    return found._replace(right=False, judgement=judged if agrees else None)


def _searched_alike(game: Game, advice: Advice, most: int | None = None) -> EngineTask[Advice]:
    """The search drops poor choices early, with rough figures. A review's loss is at full depth."""
    shown = replace(advice, options=advice.options[:most])
    return deepened(game, shown, [each.action for each in shown.options], _LEVEL)


def _rolled(game: Game, kept: KeptPosition) -> Advice | None:
    """A link may claim anything, so only what can be chosen here is taken from it."""
    options = []
    for action, equity, interval in kept.figures:
        if play := play_of(game, action):
            notation = format_play(play.steps)
        elif action in (f"choose {die}" for die in range(1, 7)):
            notation = f"{action[-1]}-{action[-1]}"
        elif action in _CUBE_WORDS and not game.dice:
            notation = ""
        else:
            continue
        options.append(Option(action, notation, equity, None, 0, interval=interval))
    final = len(options) > 1 and are_final(game, options, kept.trials)
    return Advice("play", tuple(options)) if final else None
