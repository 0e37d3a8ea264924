"""Refines advice by a deeper search of chosen plays, or by a rollout. See docs/studying.md."""

from collections.abc import Sequence
from dataclasses import replace

from bgcore.analysis.advice import (
    Advice,
    Option,
    cube_advice,
    named_option,
    play_of,
    play_option,
    without_beavers,
)
from bgcore.analysis.judging.judgement import Judgement, judge_among
from bgcore.analysis.rollouts.cube_verdict import rolled_cube
from bgcore.analysis.rollouts.rollout import Rollout
from bgcore.engine.calls import EngineTask
from bgcore.engine.checker_play import judge_doubles, judge_plays
from bgcore.engine.cube_action import cube_at_depth
from bgcore.engine.levels import Level
from bgcore.formats import format_play, parse_action
from bgcore.rules import Choose, Game


def option_for(game: Game, advice: Advice, action: str) -> Option | None:
    """The option with the same result as this action, however its steps are ordered."""
    if found := next((each for each in advice.options if each.action == action), None):
        return found
    if play := play_of(game, action):
        # The one that is written alike is nearly always it, and resolving the others is slow.
        notation = format_play(play.steps)
        for option in sorted(advice.options, key=lambda each: each.notation != notation):
            if (other := play_of(game, option.action)) and other.position == play.position:
                return option
    return None


def deepened(
    game: Game, advice: Advice, actions: Sequence[str], level: Level
) -> EngineTask[Advice]:
    """With these choices and the best searched alike, to the level's full depth, as in a review."""
    depth = level.full_depth
    best, asked = advice.options[0], [option_for(game, advice, action) for action in actions]
    if all(each in (None, best) for each in asked):
        return advice
    shallow = [
        each
        for each in advice.options
        if each in (best, *asked) and each.plies < depth.plies and not each.exact
    ]
    if not shallow:
        return advice
    if advice.cube:
        return cube_advice(game, (yield from cube_at_depth(without_beavers(game), depth)))
    if advice.kind == "choose":
        named = (parse_action(each.action) for each in shallow)
        dice = [each.die for each in named if isinstance(each, Choose)]
        deep = [*map(named_option, (yield from judge_doubles(game, dice, depth)))]
    else:
        plays = [play for each in shallow if (play := play_of(game, each.action))]
        deep = [*map(play_option, (yield from judge_plays(game, plays, depth)))]
    others = [each for each in advice.options if each not in shallow]
    deep = [each for each in others if each.plies >= depth.plies] + deep
    rest = [each for each in others if each.plies < depth.plies]
    return replace(advice, options=(*sorted(deep, key=lambda each: -each.equity), *rest))


def rolled_advice(game: Game, advice: Advice, rollout: Rollout) -> Advice:
    """What was rolled out comes first, with the rollout's figures and their intervals."""
    estimates = [each for each in rollout.estimates if each.trials]
    if rollout.is_cube:
        return rolled_cube(game, rollout) if advice.cube and len(estimates) == 2 else advice
    rolled, rest = [], list(advice.options)
    for each in sorted(estimates, key=lambda each: -each.equity):
        option = option_for(game, advice, each.action) or Option(
            each.action, each.label, 0, None, 0
        )
        rest = [other for other in rest if other is not option]
        rolled.append(
            replace(option, equity=each.equity, chances=each.chances, interval=each.interval)
        )
    return replace(advice, options=(*rolled, *rest))


def rolled_judgement(game: Game, advice: Advice, made: str, rollout: Rollout) -> Judgement | None:
    """The verdict on the choice made. None unless it and the search's best were rolled out."""
    if not all(line.trials for line in rollout.lines) or len(rollout.lines) < 2:
        return None
    rolled = rolled_advice(game, advice, rollout)
    if not rollout.is_cube:
        rolled = replace(rolled, options=rolled.options[: len(rollout.lines)])
    option = option_for(game, rolled, made)
    if not option or not option_for(game, rolled, advice.options[0].action):
        return None
    return judge_among(game, rolled, option.action, rollout.trials)
