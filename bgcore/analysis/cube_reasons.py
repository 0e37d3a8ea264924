"""Says why a cube decision was wrong."""

from bgcore.analysis.advice import NO_DOUBLE, Advice, cube_advice
from bgcore.analysis.reasons import Reason, for_money, gammons
from bgcore.engine.calls import Thinking
from bgcore.engine.cube_action import PASSED, judge_cube
from bgcore.engine.levels import Level
from bgcore.language import N_, _
from bgcore.rules import Game
from bgcore.rules.position import pips

_NOTABLE_GAMMONS = 0.1
_VERDICTS = {
    "missed-double": N_("That is enough to double, although your opponent can take."),
    "cash": N_("Your opponent should pass a double, and playing on is worth less than that."),
    "wrong-double": N_("Your opponent has a take, and you do better to wait."),
    "too-good": N_("Playing on for a gammon is worth more than your opponent's pass."),
    "wrong-take": N_("That is too little to play on for twice the stake."),
    "wrong-pass": N_("That is enough to play on: passing costs more."),
    "missed-beaver": N_("With the cube on your side you are the favourite, so you can beaver."),
    "wrong-beaver": N_("Even with the cube you are the underdog, so a beaver only costs more."),
}
_THEMES = {"cash": "missed-double", "missed-beaver": "beaver", "wrong-beaver": "beaver"}
_FOR_MONEY = {
    NO_DOUBLE: N_("For money you would not double, but at this score you should."),
    "double": N_("For money this would be a double, but not at this score."),
    "take": N_("For money this would be a take, but not at this score."),
    "pass": N_("For money this would be a pass, but at this score you should take."),
}


def for_cube(game: Game, advice: Advice, made: str, level: Level) -> Thinking[Reason]:
    standing = _standing(game, advice)
    if game.settings.length:
        money = for_money(game)
        right = cube_advice(money, (yield from judge_cube(money, level))).options[0]
        if right.action == made:
            return Reason("score", f"{standing} {_(_FOR_MONEY[made])}")
    mistake = _mistake(advice, made)
    return Reason(_THEMES.get(mistake, mistake), f"{standing} {_(_VERDICTS[mistake])}")


def _mistake(advice: Advice, made: str) -> str:
    assert advice.cube
    passes, best = advice.cube[1] > PASSED, advice.options[0].action
    if made == NO_DOUBLE:
        return "cash" if passes else "missed-double"
    if made == "double":
        return "too-good" if passes else "wrong-double"
    if made == "pass":
        return "wrong-pass"
    if made == "beaver":
        return "wrong-beaver"
    return "missed-beaver" if best == "beaver" else "wrong-take"


def _standing(game: Game, advice: Advice) -> str:
    chances = next(option.chances for option in advice.options if option.chances)
    won, lost = gammons(chances)
    if max(won, lost) >= _NOTABLE_GAMMONS:
        text = _(
            "You win {win:.0%} of games from here, "
            "with gammons {won:.0%} for and {lost:.0%} against."
        )
    elif game.position.contact:
        text = _("You win {win:.0%} of games from here.")
    else:
        text = _("With {mine} pips to go against {theirs}, you win {win:.0%} of games.")
    mine, theirs = (pips(game.side(side)) for side in (game.decider, 1 - game.decider))
    return text.format(win=chances.win, won=won, lost=lost, mine=mine, theirs=theirs)
