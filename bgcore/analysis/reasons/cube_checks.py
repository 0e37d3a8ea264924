"""Cube reasons that need the engine or match equities: market losers, take point and score."""

from bgcore.analysis.advice import NO_DOUBLE, Advice, cube_advice, without_beavers
from bgcore.analysis.cube.roll_map import market_losers
from bgcore.analysis.cube.score_table import MONEY, at_score, away_of
from bgcore.analysis.cube.take_points import (
    before_doubling,
    doubling_window,
    gammon_value,
    may_double,
    take_point,
    taken,
)
from bgcore.analysis.reasons.cube_reasons import NOTABLE_GAMMONS, doublers_chances
from bgcore.analysis.reasons.reason import Reason, reason
from bgcore.engine.calls import EngineTask
from bgcore.engine.cube_action import is_free, judge_cube
from bgcore.engine.levels import Level
from bgcore.engine.verdict import PASSED
from bgcore.rules import Game, Phase

_MONEY_GAMMON = 0.5
_MONEY_TAKE_POINT = 0.25
_NAMED_ROLLS = 4


def checks(game: Game, advice: Advice, made: str, level: Level) -> EngineTask[list[Reason]]:
    assert advice.cube
    if game.phase is Phase.BEAVERED or not may_double(game) or is_free(game):
        return []
    if "beaver" in (made, advice.options[0].action):
        return []
    found = []
    too_good = advice.verdict.startswith("too-good")
    if advice.kind == "take" or (advice.cube[1] > PASSED and not too_good):
        found.append(_take_point(game, advice))
    elif not too_good:
        found.append((yield from _market(game, made)))
    if game.settings.length:
        money = without_beavers(at_score(game, MONEY))
        other = cube_advice(money, (yield from judge_cube(money, level)))
        if other.options[0].action == made:
            away = away_of(game)
            found.append(
                reason("for-money", verdict=other.verdict, mine=away.mover, theirs=away.opponent)
            )
            found += _why_score(game, advice, made)
    return found


def _take_point(game: Game, advice: Advice) -> Reason:
    assert advice.cube
    chances = doublers_chances(game, advice)
    window = doubling_window(before_doubling(game), chances, *advice.cube[:2])
    counts = chances.gammons[0] >= NOTABLE_GAMMONS and gammon_value(taken(game), game.turn) > 0.1
    code = "take-point-gammons" if counts else "take-point"
    return reason(code, has=1 - chances.win, needs=window.take_point)


def _market(game: Game, made: str) -> EngineTask[Reason]:
    market = yield from market_losers(before_doubling(game))
    if made != NO_DOUBLE:
        return reason("market-small", share=market.share)
    rolls = tuple(10 * high + low for high, low in market.rolls[:_NAMED_ROLLS])
    if rolls:
        return reason("market-rolls", share=market.share, rolls=rolls)
    return reason("market", share=market.share)


def _why_score(game: Game, advice: Advice, made: str) -> list[Reason]:
    """The ways in which this score differs from money that push towards the right choice."""
    chances = doublers_chances(game, advice)
    won, lost = chances.gammons
    away, cube = away_of(game), 2 * game.cube.value
    if advice.verdict.startswith("too-good") and made == "double":
        worth = gammon_value(game, game.turn)
        return [reason("score-gammons", worth=worth)] if worth > _MONEY_GAMMON + 0.03 else []
    # For the doubler, or against it.
    side = 1 if made in (NO_DOUBLE, "take") else -1
    mine, theirs = (gammon_value(taken(game), each) for each in (game.turn, 1 - game.turn))
    needed = take_point(game).dead
    ours = reason("score-no-gammons") if away.mover <= cube else reason("score-gammons", worth=mine)
    dead = away.opponent <= cube
    others = reason("score-dead-cube") if dead else reason("score-their-gammons", worth=theirs)
    pushes = [
        (needed - _MONEY_TAKE_POINT, reason("score-take-point", needs=needed)),
        ((mine - _MONEY_GAMMON) * won, ours),
        ((_MONEY_GAMMON - theirs) * lost + 0.03 * dead, others),
    ]
    if away.mover <= 2 * cube - 2 and away.opponent > max(cube, away.mover):
        pushes.append((-0.03, reason("score-recube")))
    pushes.sort(key=lambda push: -side * push[0])
    return [each for push, each in pushes[:2] if side * push > 0.008]
