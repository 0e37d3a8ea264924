"""What the engine's chances say: wins against gammons."""

from bgcore.analysis.cube.take_points import gammon_value
from bgcore.analysis.reasons.reason import Reason, reason
from bgcore.engine.calls import Chances
from bgcore.engine.stakes import payments, stakes_for
from bgcore.rules import Game, scoring

_VISIBLE = 0.018
_FAINT = 0.008
"""Enough to be told where nothing else explains the loss."""
_NOTABLE = 0.025
_ALIKE = 0.02
_TRADED = 0.002
_CANCELS = 1.6
"""So many gammons for each win would cancel most of the gain for money."""
_IDLE = 0.2
_USUAL, _DEAR = 0.5, 0.62
"""What a gammon is worth, in wins."""
_DECIDED = 0.06
_LOPSIDED = 0.25
_CODES = {
    (False, 2): "wins-gammons",
    (True, 2): "loses-gammons",
    (False, 3): "wins-backgammons",
    (True, 3): "loses-backgammons",
}
CODES = (*_CODES.values(), "wins", "chances", "checkers-paid")
"""The facts that quote the engine."""


def gain_for(idea: Reason, best: Chances, made: Chances) -> Reason:
    """The figure that an idea about the score aims at."""
    if idea.code == "idea-gammon-go":
        return reason("wins-gammons", best=best.gammons[0], made=made.gammons[0])
    if idea.code == "idea-gammon-save":
        return reason("loses-gammons", best=best.gammons[1], made=made.gammons[1])
    return reason("wins", best=best.win, made=made.win)


def gammon_gain(game: Game, best: Chances, made: Chances, faint: bool = False) -> Reason | None:
    """Where gammons, at what they are worth at this score, count for more than wins do."""
    if not scoring.gammons_count(game):
        return None
    found: list[tuple[float, Reason]] = []
    least = _FAINT if faint else _VISIBLE
    # A win counts twice in the result. A faint gain must be well above that.
    wins = (4 if faint else 2) * (best.win - made.win)
    for (loses, level), code in _CODES.items():
        ours, others = (
            sum((each.flipped() if loses else each)[level - 1 : scoring.BACKGAMMON])
            for each in (best, made)
        )
        stakes = stakes_for(game, game.turn ^ loses)
        more = others - ours if loses else ours - others
        gain = more * (stakes.gain(level) - stakes.gain(level - 1))
        shows = more > least and round(ours, 2) != round(others, 2)
        if shows and gain > max(wins, least):
            found.append((gain, reason(code, best=ours, made=others)))
    return max(found, key=lambda each: each[0])[1] if found else None


def gammons_idle(game: Game, best: Chances, made: Chances) -> Reason | None:
    """Where the play made pays in wins for gammons that mean next to nothing at this score."""
    if not game.settings.length or game.settings.variant.pays_by_checker or best.win <= made.win:
        return None
    (won, lost), (other_won, other_lost) = best.gammons, made.gammons
    for code, player, more in (
        ("idea-no-gammon-won", game.turn, other_won - won),
        ("idea-no-gammon-lost", 1 - game.turn, lost - other_lost),
    ):
        if (
            more > max(_NOTABLE, _CANCELS * (best.win - made.win))
            and gammon_value(game, player) < _IDLE
        ):
            return reason(code)
    return None


def is_offensive(best: Chances, made: Chances) -> bool:
    """The better play's gain lies in the gammons that it wins, and not in any that it saves."""
    (won, lost), (other_won, other_lost) = best.gammons, made.gammons
    gained = won - other_won
    return gained > max(_NOTABLE, 2 * (best.win - made.win) + max(other_lost - lost, 0))


def is_defensive(best: Chances, made: Chances) -> bool:
    """The better play's gain lies in the gammons that it saves."""
    return is_offensive(made.flipped(), best.flipped())


def is_no_safer(best: Chances, made: Chances) -> bool:
    """Being hit loses gammons, so shots that lose none are not what the play made pays for."""
    return _NOTABLE < made.gammons[1] < best.gammons[1]


def gammon_idea(game: Game, gain: Reason, best: Chances, made: Chances) -> Reason:
    """A price in wins is named only where one is paid, and a clear gain in wins comes first."""
    if best.win > made.win + _ALIKE:
        return reason("wins", best=best.win, made=made.win)
    if by_score := _dear_gammons(game, gain):
        return by_score
    aim = {"loses-gammons": "save-gammon", "loses-backgammons": "save-backgammon"}
    free = "-free" if best.win > made.win - _TRADED else ""
    return reason(f"idea-{aim.get(gain.code, 'win-gammon')}{free}")


def _dear_gammons(game: Game, gain: Reason) -> Reason | None:
    """Where the score makes these gammons worth clearly more than usual or than the others."""
    if not game.settings.length or gain.code not in ("wins-gammons", "loses-gammons"):
        return None
    loses = gain.code == "loses-gammons"
    worth, other = (gammon_value(game, game.turn ^ each) for each in (loses, not loses))
    if worth > _DEAR or (worth > _USUAL and worth - other > _DEAR - _USUAL):
        return reason("idea-gammon-save" if loses else "idea-gammon-go")
    return None


def favour_made(best: Chances, made: Chances) -> bool:
    """The wins and gammons alone would speak for the wrong play."""
    (won, lost), (other_won, other_lost) = best.gammons, made.gammons
    return best.win < made.win and 2 * (best.win - made.win) + won - lost < other_won - other_lost


def is_notable(gain: Reason) -> bool:
    best, made = gain.values["best"], gain.values["made"]
    return isinstance(best, float) and isinstance(made, float) and abs(best - made) >= _NOTABLE


def is_about_gammons(gain: Reason, best: Chances, made: Chances, other_cause: bool) -> bool:
    """The better play gives up wins for them, or there is little else left to play for."""
    wins = best.win - made.win
    doubt = best.win if gain.code.startswith("loses") else 1 - best.win
    if doubt < _DECIDED:
        return wins < 0.005
    return wins < -0.008 and (doubt < _LOPSIDED or not other_cause)


def figures(game: Game, best: Chances, made: Chances) -> Reason:
    """All that can be said where no fact stands out."""
    variant = game.settings.variant
    if variant.pays_by_checker:
        paid = [*payments(variant), *(-each for each in payments(variant))]
        mean, other = (
            sum(each * chance for each, chance in zip(paid, chances, strict=True))
            for chances in (best, made)
        )
        return reason("checkers-paid", best=best.win, made=made.win, mean=mean, other=other)
    (won, lost), (other_won, other_lost) = best.gammons, made.gammons
    if not any((won, lost, other_won, other_lost)):
        return reason("wins", best=best.win, made=made.win)
    values = {"won": won, "lost": lost, "other_won": other_won, "other_lost": other_lost}
    return reason("chances", best=best.win, made=made.win, **values)
