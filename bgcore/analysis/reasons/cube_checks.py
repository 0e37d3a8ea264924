"""Cube reasons that need the engine or match equities: market losers, take point and score."""

from bgcore.analysis.advice import NO_DOUBLE, Advice, cube_advice, without_beavers
from bgcore.analysis.cube.roll_map import market_losers
from bgcore.analysis.cube.score_table import MONEY, at_score, away_of
from bgcore.analysis.cube.take_points import (
    Window,
    before_doubling,
    doubling_window,
    gammon_value,
    may_double,
    take_point,
    taken,
)
from bgcore.analysis.reasons.cube_facts import MANY_GAMMONS
from bgcore.analysis.reasons.cube_reasons import NOTABLE_GAMMONS, doublers_chances, speaking_for
from bgcore.analysis.reasons.reason import Reason, Story, reason
from bgcore.engine.calls import EngineTask
from bgcore.engine.cube_action import is_free, judge_cube
from bgcore.engine.levels import Level
from bgcore.engine.verdict import PASSED
from bgcore.rules import Game, Phase

_MONEY_GAMMON = 0.5
_MONEY_TAKE_POINT = 0.25
_FEW_MARKET_LOSERS = 0.2
_FOR_MONEY = 0.4
"""The score decides where less than this share of the loss would be left for money."""
_LEAST_SHIFT = 0.04
_CLEAR_PUSH = 0.015
_SAME_CHANCES = 0.015


def tested(
    game: Game, advice: Advice, made: str, story: Story, level: Level
) -> EngineTask[tuple[Reason, ...]]:
    """The story's last sentence gives way to the figure that matters, and the score may lead."""
    if game.phase is Phase.BEAVERED or not may_double(game) or is_free(game):
        return story.reasons
    if "beaver" in (made, advice.options[0].action):
        return story.reasons
    *told, chances = story.reasons
    if game.settings.length:
        money = without_beavers(at_score(game, MONEY))
        for_money = cube_advice(money, (yield from judge_cube(money, level)))
        alike = _same_chances(game, advice, for_money)
        if alike and (by_score := _by_score(game, advice, for_money, made, told)):
            return by_score
    if advice.verdict.startswith("too-good") and advice.kind != "take":
        return *told, chances
    return *told, (yield from _figure(game, advice, made))


def _same_chances(game: Game, advice: Advice, for_money: Advice) -> bool:
    """A close decision is searched further than a clear one, and may then see other chances.

    Two verdicts then differ by the search, and not by the score.
    """
    here, there = (doublers_chances(game, each).win for each in (advice, for_money))
    return abs(here - there) <= _SAME_CHANCES


def _by_score(
    game: Game, advice: Advice, for_money: Advice, made: str, told: list[Reason]
) -> tuple[Reason, ...]:
    """Empty unless the score makes most of the error."""
    loss, left = (_loss(each, advice.options[0].action, made) for each in (advice, for_money))
    if left > _FOR_MONEY * loss or loss - left < _LEAST_SHIFT:
        return ()
    away, why = away_of(game), _why_score(game, advice, made)
    needs = {"mine": away.mover, "theirs": away.opponent}
    if not why:
        # Without a cause to name, a small shift may be the engine's noise.
        clear = left < 0 and loss - left > 3 * _LEAST_SHIFT
        return (*told, reason("for-money", verdict=for_money.verdict, **needs)) if clear else ()
    if left < 0:
        lead = reason("score-decides", verdict=advice.verdict, for_money=for_money.verdict, **needs)
    else:
        lead = reason("score-widens", verdict=advice.verdict, **needs)
    if advice.verdict.startswith("too-good") and advice.kind != "take":
        return lead, told[0], why
    facts = [each.fact for each in speaking_for(game, advice, made) if advice.kind != "take"]
    return lead, why, *(facts or [_take_point(game, advice)])


def _loss(advice: Advice, best: str, made: str) -> float:
    equities = {option.action: option.equity for option in advice.options}
    return equities[best] - equities[made]


def _figure(game: Game, advice: Advice, made: str) -> EngineTask[Reason]:
    assert advice.cube
    if advice.kind == "take" or advice.cube[1] > PASSED:
        return _take_point(game, advice)
    share = (yield from market_losers(before_doubling(game))).share
    chances = doublers_chances(game, advice)
    win, won = chances.win, chances.gammons[0]
    if made == NO_DOUBLE and won >= MANY_GAMMONS:
        return reason("market-gammons", win=win, won=won, share=share)
    if made == NO_DOUBLE:
        return reason("market", win=win, share=share)
    if 0.01 <= share < _FEW_MARKET_LOSERS:
        return reason("market-small", win=win, share=share)
    needs = _window(game, advice).double
    if round(needs, 2) > round(win, 2):
        return reason("cube-too-few", win=win, needs=needs)
    return _take_point(game, advice)


def _window(game: Game, advice: Advice) -> Window:
    assert advice.cube
    return doubling_window(before_doubling(game), doublers_chances(game, advice), *advice.cube[:2])


def _take_point(game: Game, advice: Advice) -> Reason:
    chances = doublers_chances(game, advice)
    counts = chances.gammons[0] >= NOTABLE_GAMMONS and gammon_value(taken(game), game.turn) > 0.1
    code = "take-point-gammons" if counts else "take-point"
    return reason(code, has=1 - chances.win, needs=_window(game, advice).take_point)


def _why_score(game: Game, advice: Advice, made: str) -> Reason | None:
    """The way in which this score differs from money that pushes most towards the right choice."""
    won, lost = doublers_chances(game, advice).gammons
    away, cube = away_of(game), 2 * game.cube.value
    if advice.verdict.startswith("too-good") and made == "double":
        worth = gammon_value(game, game.turn)
        more = worth > _MONEY_GAMMON + 0.1
        return reason("score-gammons", won=won, worth=worth) if more else None
    if made == NO_DOUBLE and advice.verdict == "double-pass":
        worth = gammon_value(game, game.turn)
        if (_MONEY_GAMMON - worth) * won > _CLEAR_PUSH:
            return reason("score-gammons", won=won, worth=worth)
    # For the doubler, or against it.
    side = 1 if made in (NO_DOUBLE, "take") else -1
    mine, theirs = (gammon_value(taken(game), each) for each in (game.turn, 1 - game.turn))
    needed, dead = take_point(game).dead, away.opponent <= cube
    ours = reason("score-gammons", won=won, worth=mine)
    ours = reason("score-no-gammons") if away.mover <= cube else ours
    others = reason("score-dead-cube") if dead else reason("score-their-gammons", worth=theirs)
    pushes = [
        (needed - _MONEY_TAKE_POINT, reason("score-take-point", needs=needed)),
        ((mine - _MONEY_GAMMON) * won, ours),
        ((_MONEY_GAMMON - theirs) * lost + 0.03 * dead, others),
    ]
    if away.mover < 2 * cube and away.opponent > max(cube, away.mover):
        pushes.append((-0.035, reason("score-recube")))
    if cube < away.opponent < min(2 * cube, away.mover):
        pushes.append((0.025, reason("score-no-recube")))
    push, strongest = max(pushes, key=lambda each: side * each[0])
    return strongest if side * push > _CLEAR_PUSH else None
