"""Acey-Deucey where every 1-2 doubles the stake, so that a late result is worth more."""

from math import exp

from bgcore.engine.calls import Chances
from bgcore.engine.stakes import payments
from bgcore.rules import Game
from bgcore.rules.position import pips

_GROWTH = 0.008
"""Of the final stake, for each pip that the winner has still to go. Every roll of either side adds
1/18 on average. That would be 0.01 a pip, but winners roll better than most."""


def stake_grows(game: Game) -> bool:
    """In a match a larger stake soon gains nothing, and plays are judged at the present one."""
    return game.settings.stake_doubles and not game.settings.length


def grown_equity(game: Game, chances: Chances, own_pips: int, other_pips: int) -> float:
    """Of a choice in this game that leaves these pips and chances to the side on turn.

    The unit is the stake that the game would reach if the leader of the race won it.
    """
    high, low = game.dice or (6, 6)
    rolled = 4 * high if high == low else high + low
    soonest = min(max(pips(game.position.mover) - rolled, 0), pips(game.position.opponent))
    paid = payments(game.settings.variant)
    won, lost = (
        exp(_GROWTH * (left - soonest))
        * sum(n * share for n, share in zip(paid, shares, strict=True))
        for left, shares in ((own_pips, chances[:3]), (other_pips, chances[3:]))
    )
    return won - lost
