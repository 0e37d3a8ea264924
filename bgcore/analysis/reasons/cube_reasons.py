"""Says why a cube decision was wrong: the principle, the fact that decides, and the chances."""

from bgcore.analysis import board_facts
from bgcore.analysis.advice import NO_DOUBLE, Advice
from bgcore.analysis.cube.take_points import take_point
from bgcore.analysis.reasons.cube_facts import MANY_GAMMONS, Factor, factors
from bgcore.analysis.reasons.reason import Reason, Story, reason
from bgcore.engine.calls import Chances
from bgcore.engine.cube_action import is_free
from bgcore.engine.verdict import PASSED, is_too_good
from bgcore.rules import Game, Phase

NOTABLE_GAMMONS = 0.08
_LAST_ROLLS = 4
_DECIDED = (
    *("cube-too-good", "cube-too-good-take", "cube-pass-gammons", "cube-double-race"),
    *("cube-last-rolls", "cube-free-drop", "cube-no-free-drop"),
)
"""These ideas say themselves what decides."""


def for_cube(game: Game, advice: Advice, made: str) -> Story:
    """The doubler is the side on turn, also when it has been beavered."""
    theme, idea = _idea(game, advice, made)
    if is_free(game) and made == NO_DOUBLE:
        return Story(theme, (idea,))
    found = speaking_for(game, advice, made)
    decides = found and idea.code not in _DECIDED
    lead_in = [reason(_lead_in(game, advice, made, found))] if decides else []
    return Story(theme, (idea, *lead_in, *(each.fact for each in found), _chances(game, advice)))


def _lead_in(game: Game, advice: Advice, made: str, found: list[Factor]) -> str:
    """What decides must agree with how the doubler wins."""
    first, last = found[0].lead_in, found[-1].lead_in
    gammons = doublers_chances(game, advice).gammons[0]
    if first == "by-attack" and gammons < NOTABLE_GAMMONS:
        return "by-position"
    if first != "by-race" or not game.position.contact:
        return first
    if last in ("by-threats", "by-attack"):
        return "by-race-and-threats"
    if gammons >= MANY_GAMMONS and _is_for_doubler(game, advice, made):
        return "by-gammons"
    # With back checkers still to bring round, the game is far from a race.
    return "by-position" if board_facts.back_checkers(game.position.mover) else first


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


def speaking_for(game: Game, advice: Advice, made: str) -> list[Factor]:
    """The two weightiest facts that speak for the right choice."""
    gammons = doublers_chances(game, advice).gammons[0]
    return factors(game.position, gammons, _is_for_doubler(game, advice, made))[:2]


def _is_for_doubler(game: Game, advice: Advice, made: str) -> bool:
    """Whether the error was to think too little of the doubler's position."""
    if game.phase is Phase.BEAVERED:
        return made == "pass"
    if made == "beaver" or (advice.verdict.startswith("too-good") and made == "double"):
        return True
    return made in (NO_DOUBLE, "take") and advice.options[0].action != "beaver"


def _chances(game: Game, advice: Advice) -> Reason:
    chances = doublers_chances(game, advice)
    won = chances.gammons[0]
    if won >= NOTABLE_GAMMONS / 2 and game.settings.variant.has_cube:
        return reason("cube-gammons", win=chances.win, won=won)
    return reason("cube-wins", win=chances.win)
