"""Judges one action against the best: what it lost, and why. See docs/analysis.md."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from bgcore.analysis.advice import (
    NO_DOUBLE,
    Advice,
    Kind,
    Option,
    cube_advice,
    has_decision,
    named_option,
    play_option,
    without_beavers,
)
from bgcore.analysis.reasons import cube_reasons, play_reasons
from bgcore.analysis.reasons.reason import Reason, Story
from bgcore.analysis.reasons.wording import words
from bgcore.analysis.themes import GENERAL
from bgcore.engine.calls import EngineTask
from bgcore.engine.checker_play import R, rank_doubles, rank_plays, rejudge
from bgcore.engine.cube_action import cube_at_depth, judge_cube
from bgcore.engine.levels import Level
from bgcore.engine.stakes import unit
from bgcore.engine.tie_breaks import Choice
from bgcore.formats import format_action
from bgcore.rules import Action, Beaver, Choose, Double, Game, Move, Pass, Phase, Roll, Take, apply
from bgcore.rules.hops import resolve
from bgcore.rules.turn import Turn

Grade = Literal["", "error", "blunder"]
ERROR, BLUNDER = 0.02, 0.08
"""The smallest loss that is an error, and a blunder, in units of `stakes.unit`."""

_ALIKE = 0.001
_PLAYS_ALIKE = 0.0001
"""eXtreme Gammon's own files count a play unless all the choices agree to four places."""
_FAR_FROM_DOUBLING = 0.2
_HOPELESS = -0.9
_KEPT = 4


@dataclass(frozen=True, slots=True)
class Judgement:
    player: int
    advice: Advice
    """With the best few options only, and always the one made."""
    made: int
    """Its index among the options."""
    loss: float
    counts: bool
    """Whether PR counts this as a decision."""
    grade: Grade = ""
    theme: str = GENERAL
    reasons: tuple[Reason, ...] = ()
    """The reasons that need no engine. `explanation.explain` gives the full ones."""
    trials: int = 0
    """Trials per option, where a rollout has replaced the search's verdict."""

    @property
    def reason(self) -> str:
        options = self.advice.options
        return words(self.reasons, options[0].label, options[self.made].label) if options else ""


def judge_action(game: Game, action: Action | None, level: Level) -> EngineTask[Judgement | None]:
    """Judges an action, or for None the decision not to double. None if there was no choice.

    Raises IllegalActionError.
    """
    if action is None or isinstance(action, Roll):
        if game.phase is not Phase.ROLL or not has_decision(game):
            return None
        return (yield from _cube(game, NO_DOUBLE, level))
    if isinstance(action, Move) and game.phase is Phase.MOVE and game.dice:
        turn = resolve(Turn.begin(game.position, game.dice), action.hops)
        return (yield from _play(game, turn, level))
    apply(game, action)
    if isinstance(action, Choose):
        return (yield from _named_double(game, action.die, level))
    if isinstance(action, Double | Take | Pass | Beaver):
        return (yield from _cube(game, format_action(action), level))
    return None


def judge_among(game: Game, advice: Advice, made: str, trials: int = 0) -> Judgement:
    """Judges the option with this action by figures that are at hand, such as a rollout's."""
    index = [option.action for option in advice.options].index(made)
    real = _is_real(advice) if advice.cube else True
    return _with_reasons(game, replace(_graded(game, advice, index, real), trials=trials))


def _play(game: Game, turn: Turn, level: Level) -> EngineTask[Judgement | None]:
    ranked = yield from rank_plays(game, level)
    if len(ranked) < 2:
        return None
    ranked, made = yield from _at_full_depth(
        game, ranked, lambda choice: choice.play.position == turn.position, level
    )
    return _with_reasons(game, _among(game, "play", ranked, made, play_option))


def _named_double(game: Game, die: int, level: Level) -> EngineTask[Judgement]:
    ranked = yield from rank_doubles(game, level)
    ranked, made = yield from _at_full_depth(game, ranked, lambda named: named.die == die, level)
    judgement = _among(game, "choose", ranked, made, named_option)
    if not judgement.grade:
        return judgement
    options = judgement.advice.options
    story = yield from play_reasons.for_named_double(game, options[0], options[judgement.made])
    return replace(judgement, theme=story.theme, reasons=story.reasons)


def _with_reasons(game: Game, judgement: Judgement) -> Judgement:
    if not judgement.grade:
        return judgement
    story = story_of(game, judgement.advice, judgement.advice.options[judgement.made])
    return replace(judgement, theme=story.theme, reasons=story.reasons)


def story_of(game: Game, advice: Advice, made: Option) -> Story:
    best = advice.options[0]
    if advice.cube:
        return cube_reasons.for_cube(game, advice, made.action)
    if advice.kind == "choose":
        return play_reasons.extra_roll(game, best, made)
    return play_reasons.for_play(game, play_reasons.compared(game, best, made), best, made)


def _at_full_depth(
    game: Game, ranked: list[R], is_made: Callable[[R], bool], level: Level
) -> EngineTask[tuple[list[R], int]]:
    """Searches the choice made and the best to full depth. Gives the ranking and its index."""
    made, depth = next(filter(is_made, ranked)), level.full_depth
    exact = isinstance(made, Choice) and made.exact
    if made is not ranked[0] and made.plies < depth.plies and not exact:
        deep = [each for each in ranked if each.plies == depth.plies]
        deep += yield from rejudge(game, [made] if deep else [ranked[0], made], depth)
        rest = [each for each in ranked[1:] if each.plies < depth.plies and each is not made]
        ranked = sorted(deep, key=lambda each: -each.equity) + rest
    return ranked, next(index for index, each in enumerate(ranked) if is_made(each))


def _among(
    game: Game, kind: Kind, ranked: list[R], made: int, option: Callable[[R], Option]
) -> Judgement:
    equities = [each.equity for each in ranked]
    real = max(equities) - min(equities) >= _PLAYS_ALIKE * unit(game.settings.variant)
    kept = ranked[:_KEPT] + [ranked[made]] * (made >= _KEPT)
    return _graded(game, Advice(kind, tuple(map(option, kept))), min(made, _KEPT), real)


def _cube(game: Game, word: str, level: Level) -> EngineTask[Judgement]:
    plain, depth = without_beavers(game), level.full_depth
    action = yield from judge_cube(plain, level)
    advice = cube_advice(game, action)
    if advice.options[0].action != word and action.plies < depth.plies and not action.exact:
        advice = cube_advice(game, (yield from cube_at_depth(plain, depth)))
    made = [option.action for option in advice.options].index(word)
    return _with_reasons(game, _graded(game, advice, made, _is_real(advice)))


def _is_real(advice: Advice) -> bool:
    """Whether PR counts a cube decision that was made correctly."""
    assert advice.cube
    no_double, taken, passed = advice.cube
    if advice.kind == "take":
        return abs(taken - passed) > _ALIKE
    return not (
        abs(no_double - taken) <= _ALIKE
        or no_double - min(taken, passed) > _FAR_FROM_DOUBLING
        or max(no_double, taken) < _HOPELESS
    )


def _graded(game: Game, advice: Advice, made: int, real: bool) -> Judgement:
    loss = max(advice.options[0].equity - advice.options[made].equity, 0.0)
    size = loss / unit(game.settings.variant)
    grade: Grade = "blunder" if size >= BLUNDER else "error" if size >= ERROR else ""
    return Judgement(game.decider, advice, made, loss, real or size > _ALIKE, grade)
