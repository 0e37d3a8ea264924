"""Small changes to a position, and the smallest that change its verdict. See docs/studying.md."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from bgcore.analysis.advice import (
    Advice,
    advise,
    cube_advice,
    has_decision,
    play_of,
    without_beavers,
)
from bgcore.analysis.cube.score_table import MONEY, USUAL_AWAY, Away, at_score, away_of, is_possible
from bgcore.analysis.judging.candidates import option_for
from bgcore.engine.calls import Depth, EngineTask, together
from bgcore.engine.checker_play import judge_doubles, judge_plays
from bgcore.engine.cube_action import cube_at_depth
from bgcore.engine.levels import Level
from bgcore.engine.stakes import unit
from bgcore.errors import BackgammonError, ImpossiblePositionError
from bgcore.formats import parse_action
from bgcore.language import _
from bgcore.rules import BAR, HAND, OFF, Choose, Game, Phase, Play, Position
from bgcore.rules.game import Cube
from bgcore.rules.position import distance

_FURTHEST = 6
_RIVALS = 3
_SLACK = 0.01
"""A change is searched if the bare net puts it this near to changing the verdict."""
_REAL = 0.002
"""A new verdict must win by this much, or it is only noise."""
_SEARCHES = 3
"""Searches for each size of change, so that false alarms among small ones hide no larger one."""
_WANTED = 3


class Shift(NamedTuple):
    """One checker put elsewhere, in its own side's numbering."""

    player: int
    source: int
    target: int


Change = Shift | Cube | Away


class Flip(NamedTuple):
    change: Change
    advice: Advice
    """For the changed position."""


def changed(game: Game, change: Change) -> Game:
    """Raises a BackgammonError where no game could go on from there."""
    if isinstance(change, Shift):
        return replace(game, position=_shifted(game, change))
    if isinstance(change, Cube):
        game = replace(game, cube=change)
    elif is_possible(game, change):
        game = at_score(game, change)
    else:
        game = replace(at_score(game, change), cube=Cube())
    # An offer that could not have been made is withdrawn.
    rolling = replace(game, phase=Phase.ROLL)
    if game.phase is Phase.BEAVERED or (game.phase is Phase.DOUBLED and not has_decision(rolling)):
        return rolling
    return game


def cubes(game: Game) -> list[Cube]:
    """Where the cube could be: centred, and on each side at its value."""
    if not game.settings.cube or game.crawford:
        return []
    return [Cube(), *(Cube(max(game.cube.value, 2), owner) for owner in (game.turn, 1 - game.turn))]


def smallest_flips(game: Game, advice: Advice, level: Level) -> EngineTask[list[Flip]]:
    """A few changes of a checker, the score and the cube after which `advise` chooses otherwise.

    The bare net goes through them from the smallest up, and the level confirms those it suspects.
    """
    if not has_decision(game) or game.phase is Phase.BEAVERED:
        return []
    bare = yield from _margins(game, advice)
    deep = _leads(advice)
    flips: list[Flip] = []
    scores, places = _scores(game), [[cube for cube in cubes(game) if cube != game.cube]]
    for sizes, wanted in ((_shifts(game), _WANTED), (scores, _WANTED - 1), (places, _WANTED - 1)):
        found: list[Flip] = []
        for changes in sizes:
            for change in (yield from _suspects(game, advice, changes, bare, deep))[:_SEARCHES]:
                if len(found) == wanted:
                    break
                other = changed(game, change)
                new = yield from advise(other, level)
                # A play that only the change has made possible teaches nothing.
                if differs(other, advice, new) and _was_possible(game, new):
                    found.append(Flip(change, new))
            if len(found) == wanted:
                break
        flips += found
    return flips


def differs(game: Game, old: Advice, new: Advice) -> bool:
    """Whether the new advice, which is for this game, rejects what the old one chose."""
    least = _REAL * unit(game.settings.variant)
    if old.cube and new.cube:
        pairs = zip(_cube_leads(old.cube), _cube_leads(new.cube), strict=True)
        return any((before > 0) != (after > 0) and abs(after) > least for before, after in pairs)
    option = option_for(game, new, old.options[0].action)
    return option is not None and new.options[0].equity - option.equity > least


def _was_possible(game: Game, advice: Advice) -> bool:
    return advice.kind != "play" or play_of(game, advice.options[0].action) is not None


def _suspects(
    game: Game,
    advice: Advice,
    changes: Sequence[Change],
    bare: list[float | None],
    deep: list[float],
) -> EngineTask[list[Change]]:
    """Those that look like changing the verdict, the likeliest first."""
    games: list[tuple[Change, Game]] = []
    for change in changes:
        with suppress(BackgammonError):
            other = changed(game, change)
            if other.phase is game.phase and (not advice.cube or has_decision(other)):
                games.append((change, other))
    margins = yield from together(_margins(other, advice) for _change, other in games)
    suspects = []
    for (change, _other), now in zip(games, margins, strict=True):
        # The bare net's error is similar in similar positions, so only the difference counts.
        leads = [
            abs(lead) + (after - before) * (1 if lead >= 0 else -1)
            for lead, before, after in zip(deep, bare, now, strict=True)
            if before is not None and after is not None
        ]
        if leads and min(leads) < _SLACK * unit(game.settings.variant):
            suspects.append((min(leads), change))
    return [change for _lead, change in sorted(suspects, key=lambda suspect: suspect[0])]


def _leads(advice: Advice) -> list[float]:
    """The differences whose signs make the verdict."""
    if advice.cube:
        return _cube_leads(advice.cube)
    best, *rivals = advice.options[: 1 + _RIVALS]
    return [max(best.equity - rival.equity, 0) for rival in rivals]


def _cube_leads(cube: tuple[float, float, float]) -> list[float]:
    no_double, taken, passed = cube
    return [min(taken, passed) - no_double, taken - passed]


def _margins(game: Game, advice: Advice) -> EngineTask[list[float | None]]:
    """The bare net's `_leads` for the same choices in this game. None where one is illegal."""
    if advice.cube:
        action = yield from cube_at_depth(without_beavers(game), Depth(0))
        return [*_leads(cube_advice(game, action))]
    actions = [option.action for option in advice.options[: 1 + _RIVALS]]
    equities: list[float | None] = [None] * len(actions)
    if advice.kind == "choose":
        dice = [each.die for each in map(parse_action, actions) if isinstance(each, Choose)]
        named = {each.die: each.equity for each in (yield from judge_doubles(game, dice, Depth(0)))}
        equities = [named[die] for die in dice]
    elif (found := [play_of(game, action) for action in actions])[0]:
        judged = yield from judge_plays(game, [play for play in found if play], Depth(0))
        by_play: dict[Play | None, float] = {each.play: each.equity for each in judged}
        equities = [by_play.get(play) for play in found]
    best, *rivals = equities
    return [None if best is None or rival is None else best - rival for rival in rivals]


def _shifts(game: Game) -> Iterator[list[Shift]]:
    """By one pip, then by two, and so on."""
    for pips in range(1, _FURTHEST + 1):
        yield [
            Shift(player, source, target)
            for player, source in product((game.turn, 1 - game.turn), range(HAND, OFF, -1))
            for target in (distance(source) - pips, distance(source) + pips)
            if game.side(player)[source] and OFF < target < BAR
            if not game.side(1 - player)[BAR - target]
        ]


def _scores(game: Game) -> list[list[Away]]:
    """Other scores, grouped by distance. The longest matches count as nearest to money."""
    now = away_of(game)
    if now == MONEY and game.settings.variant.pays_by_checker:
        # Paid by the checker, a match this short would be one game.
        return []
    centre = Away(USUAL_AWAY, USUAL_AWAY) if now == MONEY else now
    most = game.settings.length or USUAL_AWAY
    near = (range(max(n - _FURTHEST, 1), min(n + _FURTHEST, most) + 1) for n in centre[:2])
    crawford = game.settings.cube and (now.crawford or 1 not in now[:2])
    sizes: dict[int, list[Away]] = {}
    for mover, opponent in product(*near):
        away = Away(mover, opponent, crawford and (mover == 1) != (opponent == 1))
        size = abs(mover - centre.mover) + abs(opponent - centre.opponent)
        if away != now and is_possible(game, away):
            sizes.setdefault(size, []).append(away)
    return [sizes[size] for size in sorted(sizes)] + [[MONEY]] * (now != MONEY)


def _shifted(game: Game, shift: Shift) -> Position:
    position = game.position if shift.player == game.turn else game.position.flipped()
    mover, opponent = list(position.mover), list(position.opponent)
    if not mover[shift.source]:
        raise ImpossiblePositionError("no-checker", _("There is no checker to move there."))
    mover[shift.source] -= 1
    mover[shift.target] += 1
    if OFF < shift.target < BAR and opponent[BAR - shift.target] == 1:
        opponent[BAR - shift.target] = 0
        opponent[BAR] += 1
    sides = [dict(enumerate(side[1:], 1)) for side in (mover, opponent)]
    rights = position.mover_may_hit, position.opponent_may_hit
    position = Position.of(position.variant, sides[0], sides[1], rights)
    if position.finished:
        raise ImpossiblePositionError("game-over", _("The game is over."))
    return position if shift.player == game.turn else position.flipped()
