"""Ranks the plays of a roll: all by the bare net, then the closest ones more deeply."""

from typing import NamedTuple, TypeVar

from bgcore.engine.calls import WIDE, Chances, Depth, EngineTask, Query, judge, together
from bgcore.engine.endings import is_bear_off
from bgcore.engine.levels import Level, Stage, margin_scale
from bgcore.engine.stake_doublings import grown_equity, stake_grows
from bgcore.engine.stakes import stakes_for, unit
from bgcore.engine.tie_breaks import Choice, sorted_plays
from bgcore.rules import Game, Move, Phase, Play, apply, plays
from bgcore.rules.dice import FACES
from bgcore.rules.position import pips

_LESS_SURE = 2.2
"""Games from the hand are longer and their nets less sure: wider margins, and no tie-break."""


class NamedDouble(NamedTuple):
    die: int
    equity: float
    chances: Chances
    plies: int


R = TypeVar("R", Choice, NamedDouble)


def rank_plays(game: Game, level: Level) -> EngineTask[list[Choice]]:
    """The level's choice first. Plays that were looked at more deeply come before the others."""
    found = plays(game.position, game.dice) if game.dice else []
    if not found:
        return []
    ranked = yield from judge_plays(game, found, Depth(0))
    if ranked[0].exact or is_bear_off(game.position):
        # The tables know more than any search of the net.
        return ranked
    rivals = ranked[:2]
    doubt = sum(choice.doubt.between_plays for choice in rivals) / len(rivals)
    return (yield from _narrowed(game, level, ranked, doubt))


def rank_doubles(game: Game, level: Level) -> EngineTask[list[NamedDouble]]:
    """The six doubles that can be named after an acey-deucey, the level's choice first."""
    ranked = yield from judge_doubles(game, list(reversed(FACES)), Depth(0))
    return (yield from _narrowed(game, level, ranked, 0))


def rejudge(game: Game, close: list[R], depth: Depth) -> EngineTask[list[R]]:
    """The same plays or named doubles at another depth, the best first."""
    if isinstance(close[0], NamedDouble):
        return judge_doubles(game, [named.die for named in close], depth)
    return judge_plays(game, [choice.play for choice in close], depth)


def _narrowed(game: Game, level: Level, ranked: list[R], doubt: float) -> EngineTask[list[R]]:
    variant = game.settings.variant
    scale = unit(variant) * margin_scale(doubt) * (_LESS_SURE if variant.starts_in_hand else 1)

    def closest(among: list[R], stage: Stage) -> list[R]:
        least = among[0].equity - stage.within * scale
        return [each for each in among[: stage.keep] if each.equity >= least]

    # Named doubles keep a race from being plain.
    is_race = not game.position.contact and not variant.has_acey_deucey
    close: list[R] = ranked
    for stage in level.stages[: -1 if is_race else None]:
        if len(close := closest(close, stage)) == 1:
            return ranked
        close = yield from rejudge(game, close, stage.depth)
        ranked = close + ranked[len(close) :]
    last = level.tie_break
    if is_race or not last or variant.starts_in_hand:
        return ranked
    if len(tied := closest(close, last)) == 1:
        return ranked
    apart = yield from rejudge(game, tied, last.depth)
    shift = sum(old.equity - new.equity for old, new in zip(tied, apart, strict=True)) / len(tied)
    apart = [each._replace(equity=each.equity + shift) for each in apart]
    others = sorted(apart[1:] + close[len(tied) :], key=lambda each: -each.equity)
    return apart[:1] + others + ranked[len(close) :]


def judge_doubles(game: Game, dice: list[int], depth: Depth) -> EngineTask[list[NamedDouble]]:
    """These named doubles, each with its best play, the best first."""
    stakes, thorough = stakes_for(game, game.turn), depth if depth.plies else WIDE
    found = yield from together([judge([game.position], stakes, thorough, die) for die in dice])
    named_doubles = [
        NamedDouble(die, verdict.best, verdict.chances, depth.plies)
        for die, (verdict,) in zip(dice, found, strict=True)
    ]
    if stake_grows(game):
        own, other = pips(game.position.mover), pips(game.position.opponent)
        named_doubles = [
            each._replace(
                equity=grown_equity(game, each.chances, max(own - 4 * each.die, 0), other)
            )
            for each in named_doubles
        ]
    return sorted(named_doubles, key=lambda named: -round(named.equity, 4))


def best_play(game: Game) -> EngineTask[Choice]:
    """The bare net's play of the game's dice. It has no steps where none is legal."""
    assert game.dice
    found = plays(game.position, game.dice) or [Play((), game.position)]
    return (yield from judge_plays(game, found, Depth(0)))[0]


def follows(game: Game, play: Play) -> Query | None:
    """What the same side does next in Acey-Deucey: name a double or roll. None if its turn ends."""
    if not game.settings.variant.has_acey_deucey:
        return None
    after = apply(game, Move.of(play.steps))
    if after.turn != game.turn or after.result:
        return None
    return Query.TO_NAME if after.phase is Phase.CHOOSE else Query.TO_ROLL


def judge_plays(game: Game, found: list[Play], depth: Depth) -> EngineTask[list[Choice]]:
    """These plays at one depth, the best first."""
    groups: dict[Query | None, list[Play]] = {}
    # All plays of a roll have as many steps, so all that do not end the game go on alike.
    onward = next((follows(game, play) for play in found if not play.position.finished), None)
    for play in found:
        groups.setdefault(None if play.position.finished else onward, []).append(play)
    choices: list[Choice] = []
    for query, group in groups.items():
        if query is None:
            results = [play.position.flipped() for play in group]
            verdicts = yield from judge(results, stakes_for(game, 1 - game.turn), depth)
            values = [(-verdict.best, verdict.chances.flipped()) for verdict in verdicts]
        else:
            results = [play.position for play in group]
            verdicts = yield from judge(results, stakes_for(game, game.turn), depth, query)
            values = [(verdict.best, verdict.chances) for verdict in verdicts]
        choices += (
            Choice(play, *value, depth.plies, verdict.exact, verdict.doubt)
            for play, value, verdict in zip(group, values, verdicts, strict=True)
        )
    if stake_grows(game):
        choices = [_with_grown_stake(game, choice) for choice in choices]
    return sorted_plays(game.position, choices)


def _with_grown_stake(game: Game, choice: Choice) -> Choice:
    after = choice.play.position
    equity = grown_equity(game, choice.chances, pips(after.mover), pips(after.opponent))
    return choice._replace(equity=equity)
