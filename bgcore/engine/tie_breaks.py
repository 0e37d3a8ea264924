"""Orders judged plays. Where the figures cannot tell, it prefers what a person would."""

from typing import NamedTuple

from bgcore.engine.calls import Chances, Doubt
from bgcore.engine.endings import is_bear_off
from bgcore.rules import BAR, OFF, Play, Position
from bgcore.rules.position import HOME, pips, rearmost

_TIE = 1e-5
_ROUNDING = 1e-4
"""The precision of the bear-off tables."""
_DECIDED = 0.002
"""A game is decided once one result is this near to certain. Smaller differences are noise."""
_NOISE = 0.02
"""In a race, an advantage this small for taking fewer checkers off is the net's error."""


class Choice(NamedTuple):
    play: Play
    equity: float
    chances: Chances
    plies: int
    exact: bool = False
    doubt: Doubt = Doubt()


def sorted_plays(position: Position, choices: list[Choice]) -> list[Choice]:
    """The plays from this position, the best first. The winner of a tie gets the top equity."""
    if choices[0].exact:
        ranked = sorted(choices, key=_merit, reverse=True)
        tied = _tied(ranked, _ROUNDING)
    elif is_bear_off(position):
        ranked = _by_chances(choices)
        least = ranked[0].chances.points - _ROUNDING
        tied = [each for each in ranked if each.chances.points > least]
    else:
        ranked = sorted(choices, key=_merit, reverse=True)
        if not position.contact and not position.variant.has_acey_deucey:
            ranked = _most_off_first(ranked)
        tied = _tied(ranked, _DECIDED if max(ranked[0].chances) > 1 - _DECIDED else _TIE)
    if len(tied) == 1:
        return ranked
    first, *others = sorted(tied, key=_tidiness, reverse=True)
    others += (each for each in ranked if not any(each is other for other in tied))
    return [first._replace(equity=max(each.equity for each in tied)), *others]


def _merit(choice: Choice) -> float:
    # Where every play leads to a pass, the one that would do best without the cube is better.
    return choice.equity + choice.chances.points / 100


def _tied(ranked: list[Choice], tie: float) -> list[Choice]:
    least = _merit(ranked[0]) - tie
    return [each for each in ranked if _merit(each) > least]


def _by_chances(choices: list[Choice]) -> list[Choice]:
    """Sorts by cubeless chances, which come from the table. The cubeful equity is an estimate."""
    ranked = sorted(choices, key=lambda choice: choice.chances.points, reverse=True)
    for index in range(1, len(ranked)):
        equity = min(ranked[index].equity, ranked[index - 1].equity)
        ranked[index] = ranked[index]._replace(equity=equity)
    return ranked


def _most_off_first(ranked: list[Choice]) -> list[Choice]:
    close = [each for each in ranked if each.equity > ranked[0].equity - _NOISE]
    first = max(close, key=lambda choice: choice.play.position.mover[OFF])
    others = (each for each in ranked if each is not first)
    return [first._replace(equity=ranked[0].equity), *others]


def _tidiness(choice: Choice) -> tuple[int, ...]:
    """A sort key: fewer exposed blots, then more checkers off, then more checkers home."""
    position = choice.play.position
    side = position.mover
    exposed = side[max(BAR - rearmost(position.opponent), 1) : BAR].count(1) * position.contact
    return -exposed, side[OFF], -sum(side[HOME + 1 :]), -pips(side)
