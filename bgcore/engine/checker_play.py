"""Ranks the plays of a roll: all by the bare net, then the closest ones more deeply."""

from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple, TypeVar

from bgcore.engine.calls import Chances, Depth, Task, Thinking, judge, pack_position
from bgcore.engine.levels import Level, misjudgement
from bgcore.engine.stakes import stakes_for, unit
from bgcore.rules import BAR, OFF, Game, Move, Phase, Play, apply, plays
from bgcore.rules.dice import FACES
from bgcore.rules.position import HOME, pips, rearmost

_ALL_PLAYS = Depth(0, shortlist=8, margin=6)
_ABSURD = 0.35
"""No level gives away more than this with one play."""
_TIE = 1e-5
_DOUBT = 0.002
"""A game is decided once one result is this near to certain. Smaller differences are noise."""


class Choice(NamedTuple):
    play: Play
    equity: float
    chances: Chances
    plies: int


class Naming(NamedTuple):
    die: int
    equity: float
    chances: Chances
    plies: int


R = TypeVar("R", Choice, Naming)


def rank_plays(game: Game, level: Level) -> Thinking[list[Choice]]:
    """The level's choice first. Plays that were looked at more deeply come before the others."""
    found = plays(game.position, game.dice) if game.dice else []
    if not found:
        return []
    ranked = yield from judge_plays(game, found, Depth(0))
    if level.noise and game.position.contact:
        # A race is played straight: errors there look absurd, not human.
        least = ranked[0].equity - _ABSURD * unit(game.settings.variant)
        first = max(
            (choice for choice in ranked if choice.equity > least),
            key=lambda choice: _felt(choice, game, level),
        )
        return [first, *(choice for choice in ranked if choice is not first)]
    return (
        yield from _narrowed(
            game,
            level,
            ranked,
            lambda close, depth: judge_plays(game, [choice.play for choice in close], depth),
        )
    )


def rank_doubles(game: Game, level: Level) -> Thinking[list[Naming]]:
    """The six doubles that can be named after an acey-deucey, the level's choice first."""
    ranked = yield from judge_doubles(game, list(reversed(FACES)), Depth(0))
    subject, scale = pack_position(game.position), unit(game.settings.variant)
    if level.noise and game.position.contact:
        ranked.sort(
            key=lambda named: (
                -named.equity / scale - misjudgement(level, subject + bytes([named.die]))
            )
        )
    return (
        yield from _narrowed(
            game,
            level,
            ranked,
            lambda close, depth: judge_doubles(game, [named.die for named in close], depth),
        )
    )


def _narrowed(
    game: Game,
    level: Level,
    ranked: list[R],
    rejudge: Callable[[list[R], Depth], Thinking[list[R]]],
) -> Thinking[list[R]]:
    close, scale = ranked, unit(game.settings.variant)
    for depth, keep, within in level.stages:
        close = [each for each in close[:keep] if each.equity >= close[0].equity - within * scale]
        if len(close) == 1:
            break
        close = yield from rejudge(close, depth)
        ranked = close + ranked[len(close) :]
    return ranked


def judge_doubles(game: Game, dice: list[int], depth: Depth) -> Thinking[list[Naming]]:
    """These named doubles, each with its best play, the best first."""
    namings = []
    for die in dice:
        stakes, thorough = stakes_for(game, game.turn), depth if depth.plies else _ALL_PLAYS
        (verdict,) = yield from judge([game.position], stakes, thorough, die)
        namings.append(Naming(die, verdict.best, verdict.chances, depth.plies))
    return sorted(namings, key=lambda named: -round(named.equity, 4))


def follows(game: Game, play: Play) -> Task | None:
    """What the same side goes on to after this play: naming a double, a roll, or nothing."""
    if not game.settings.variant.has_acey_deucey:
        return None
    after = apply(game, Move.of(play.steps))
    if after.turn != game.turn or after.result:
        return None
    return Task.TO_NAME if after.phase is Phase.CHOOSE else Task.TO_ROLL


def judge_plays(game: Game, found: list[Play], depth: Depth) -> Thinking[list[Choice]]:
    """These plays at one depth, the best first."""
    groups: dict[Task | None, list[Play]] = {}
    # All plays of a roll have as many steps, so all that do not end the game go on alike.
    onward = next((follows(game, play) for play in found if not play.position.finished), None)
    for play in found:
        groups.setdefault(None if play.position.finished else onward, []).append(play)
    choices: list[Choice] = []
    for task, group in groups.items():
        if task is None:
            results = [play.position.flipped() for play in group]
            verdicts = yield from judge(results, stakes_for(game, 1 - game.turn), depth)
            values = [(-verdict.best, verdict.chances.flipped()) for verdict in verdicts]
        else:
            results = [play.position for play in group]
            verdicts = yield from judge(results, stakes_for(game, game.turn), depth, task)
            values = [(verdict.best, verdict.chances) for verdict in verdicts]
        choices += (
            Choice(play, *value, depth.plies) for play, value in zip(group, values, strict=True)
        )
    choices.sort(key=_merit, reverse=True)
    tie = _DOUBT if max(choices[0].chances) > 1 - _DOUBT else _TIE
    tied = list(takewhile(lambda choice: _merit(choice) > _merit(choices[0]) - tie, choices))
    if len(tied) > 1:
        choices[: len(tied)] = sorted(tied, key=_good_form, reverse=True)
    return choices


def _merit(choice: Choice) -> float:
    # Where every play leads to a pass, the one that would do best without the cube is better.
    return choice.equity + choice.chances.points / 100


def _good_form(choice: Choice) -> tuple[int, ...]:
    """In a decided game, play as a person would: no shots, checkers off, checkers home."""
    position = choice.play.position
    side = position.mover
    exposed = side[max(BAR - rearmost(position.opponent), 1) : BAR].count(1) * position.contact
    return -exposed, side[OFF], -sum(side[HOME + 1 :]), -pips(side)


def _felt(choice: Choice, game: Game, level: Level) -> float:
    subject = pack_position(game.position) + pack_position(choice.play.position)
    return choice.equity / unit(game.settings.variant) + misjudgement(level, subject)
