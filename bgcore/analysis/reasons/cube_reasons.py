"""Says why a cube decision was wrong, from race, position and threats."""

from collections.abc import Iterator

from bgcore.analysis import board_facts
from bgcore.analysis.advice import NO_DOUBLE, Advice
from bgcore.analysis.cube.take_points import take_point
from bgcore.analysis.reasons.reason import Reason, Story, reason
from bgcore.engine.calls import Chances
from bgcore.engine.cube_action import is_free
from bgcore.engine.verdict import PASSED, is_too_good
from bgcore.rules import BAR, OFF, Game, Phase, Position
from bgcore.rules.position import HOME, pips, rearmost

NOTABLE_GAMMONS = 0.08
_LEVEL_RACE = 2
_CLEAR_RACE = 8
_MANY_SHOTS = 11
_LAST_ROLLS = 4


def for_cube(game: Game, advice: Advice, made: str) -> Story:
    """The doubler is the side on turn, also when it has been beavered."""
    theme, idea = _idea(game, advice, made)
    if is_free(game) and made == NO_DOUBLE:
        return Story(theme, (idea,))
    return Story(theme, (idea, *_assets(game, advice, made), _chances(game, advice)))


def doublers_chances(game: Game, advice: Advice) -> Chances:
    chances = next(option.chances for option in advice.options if option.chances)
    return chances.flipped() if game.phase is Phase.DOUBLED else chances


def _idea(game: Game, advice: Advice, made: str) -> tuple[str, Reason]:
    if made == "beaver":
        return "beaver", reason("cube-wrong-beaver")
    if made == "take" and advice.options[0].action == "beaver":
        return "beaver", reason("cube-beaver")
    if made == NO_DOUBLE:
        return _why_double(game, advice)
    if made == "double":
        return _why_wait(game, advice)
    return _why_answer(game, advice, made)


def _why_double(game: Game, advice: Advice) -> tuple[str, Reason]:
    assert advice.cube
    position = game.position
    if is_free(game):
        return "score", reason("cube-after-crawford" if game.cube.value == 1 else "cube-free")
    if advice.cube[1] > PASSED:
        if game.settings.jacoby and game.cube.owner is None and position.contact:
            return "missed-double", reason("cube-cash-jacoby")
        gammonish = doublers_chances(game, advice).gammons[0] >= 2 * NOTABLE_GAMMONS
        return "missed-double", reason("cube-not-too-good" if gammonish else "cube-cash")
    if position.contact:
        return "missed-double", reason("cube-double")
    short = sum(position.mover[1:]) <= _LAST_ROLLS
    return "missed-double", reason("cube-last-rolls" if short else "cube-double-race")


def _why_wait(game: Game, advice: Advice) -> tuple[str, Reason]:
    assert advice.cube
    chances = doublers_chances(game, advice)
    if is_too_good(advice.cube[0], chances):
        return "too-good", reason(
            "cube-too-good" if advice.cube[1] > PASSED else "cube-too-good-take"
        )
    if chances.win < 0.5:
        return "wrong-double", reason("cube-underdog")
    return "wrong-double", reason("cube-early" if game.cube.owner is None else "cube-keep")


def _why_answer(game: Game, advice: Advice, made: str) -> tuple[str, Reason]:
    theme = f"wrong-{made}"
    if game.phase is Phase.BEAVERED:
        return theme, reason("cube-take" if made == "pass" else "cube-pass")
    chances = doublers_chances(game, advice)
    if is_free(game) and game.cube.value == 1:
        needs = game.settings.length - game.score[game.turn]
        if made == "take" and needs % 2 == 0:
            return "score", reason("cube-free-drop")
        if made == "pass" and needs % 2:
            return "score", reason("cube-no-free-drop")
    if made == "pass":
        return theme, reason("cube-take")
    enough = 1 - chances.win >= take_point(game).dead - 0.02
    return theme, reason(
        "cube-pass-gammons" if enough and chances.gammons[0] >= NOTABLE_GAMMONS else "cube-pass"
    )


def _assets(game: Game, advice: Advice, made: str) -> list[Reason]:
    """The race, and then what speaks for the right choice."""
    position = game.position
    if not position.contact:
        return [_race(position), *_checkers_left(position)]
    for_doubler = made in (NO_DOUBLE, "take") and advice.options[0].action != "beaver"
    if game.phase is Phase.BEAVERED:
        for_doubler = made == "pass"
    elif made == "beaver" or (advice.verdict.startswith("too-good") and made == "double"):
        for_doubler = True
    strengths, doubts = [*_threats(position), *_strengths(position)], list(_doubts(position))
    told = strengths[:3] if for_doubler else doubts[:3]
    race = [_race(position), *_checkers_left(position)]
    # What decides comes first.
    leads = pips(position.mover) + _CLEAR_RACE <= pips(position.opponent)
    return [*race, *told] if leads == for_doubler else [*told, *race]


def _race(position: Position) -> Reason:
    mine, theirs = pips(position.mover), pips(position.opponent)
    if abs(mine - theirs) < _LEVEL_RACE:
        return reason("race-level", mine=mine, theirs=theirs)
    code = "race-ahead" if mine < theirs else "race-behind"
    if mine < theirs and not position.contact and mine >= 40:
        return reason("race-share", mine=mine, theirs=theirs, share=(theirs - mine) / mine)
    return reason(code, mine=mine, theirs=theirs, pips=abs(theirs - mine))


def _checkers_left(position: Position) -> Iterator[Reason]:
    mine, theirs = position.mover[OFF], position.opponent[OFF]
    if mine or theirs:
        total = position.variant.checkers
        yield reason("checkers-left", mine=total - mine, theirs=total - theirs)


def _threats(position: Position) -> Iterator[Reason]:
    theirs = position.flipped()
    board = board_facts.home_points(position.mover)
    if position.opponent[BAR]:
        yield reason("taker-on-bar", count=position.opponent[BAR], board=board)
    blots = board_facts.blots(theirs)
    # A lone checker deep in the doubler's home is seldom worth hitting.
    targets = [at for at in blots if at < BAR - 2 or (board >= 4 and at < BAR - 1)]
    shots = board_facts.shots(theirs, targets)
    if shots >= _MANY_SHOTS:
        yield reason("threat-hits", shots=shots, doublers=tuple(BAR - at for at in targets))


def _strengths(position: Position) -> Iterator[Reason]:
    mine, theirs = position.mover, position.opponent
    row, back = board_facts.prime_points(position), board_facts.back_checkers(theirs)
    if len(row) >= 4 and back and not (theirs[BAR] and row[-1] <= HOME):
        yield reason("doubler-prime", row=len(row), doublers=row)
    elif back and not theirs[BAR] and (wall := _blockade(position)) > 3:
        yield reason("doubler-blockade", count=wall)
    board, other = board_facts.home_points(mine), board_facts.home_points(theirs)
    if board > max(other, 1) and not theirs[BAR] and rearmost(mine) > HOME:
        yield reason("doubler-board", mine=board, theirs=other)
    if back and not board_facts.back_checkers(mine) and rearmost(mine) > HOME:
        yield reason("doubler-escaped")
    if back > 1 and not board_facts.anchors(theirs) and board_facts.can_block(position):
        yield reason("taker-no-anchor")
    if sum(theirs[1:3]) >= 5 and other < 5:
        yield reason("taker-buried", count=sum(theirs[1:3]))


def _blockade(position: Position) -> int:
    """The points held from the 3-point to the 9-point, in the way of the last back checker."""
    return sum(
        position.mover[at] > 1 for at in board_facts.in_play(position) if 3 <= at <= HOME + 3
    )


def _doubts(position: Position) -> Iterator[Reason]:
    mine, theirs = position.mover, position.opponent
    if mine[BAR]:
        yield reason("doubler-on-bar", count=mine[BAR], board=board_facts.home_points(theirs))
    if anchors := board_facts.anchors(theirs) & set(board_facts.in_play(position.flipped())):
        yield reason("taker-anchor", anchor=min(anchors), doublers=(BAR - min(anchors),))
    row, back = board_facts.prime(position.flipped()), board_facts.back_checkers(mine)
    if mine[OFF] < theirs[OFF] and not back:
        return
    if back and row >= 4:
        yield reason("taker-prime", row=row)
    elif back and (wall := _blockade(position.flipped())) > 3:
        yield reason("taker-blockade", count=wall)
    elif back:
        yield reason("doubler-back", count=back)
    elif anchors and (left := sum(at > HOME for at in board_facts.points(mine))):
        yield reason("doubler-to-clear", count=left)
    if (
        board_facts.home_points(theirs) >= max(3, board_facts.home_points(mine) - 1)
        and not mine[BAR] + theirs[OFF]
    ):
        yield reason("taker-board", board=board_facts.home_points(theirs))


def _chances(game: Game, advice: Advice) -> Reason:
    chances = doublers_chances(game, advice)
    won = chances.gammons[0]
    if won >= NOTABLE_GAMMONS / 2 and game.settings.variant.has_cube:
        return reason("cube-gammons", win=chances.win, won=won)
    return reason("cube-wins", win=chances.win)
