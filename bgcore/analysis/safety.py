"""Claims about the shots that two plays leave."""

from collections.abc import Iterator
from typing import NamedTuple

from bgcore.analysis import facts
from bgcore.analysis.claims import Boards, Claim, versus
from bgcore.language import _, ngettext
from bgcore.rules import Position
from bgcore.rules.position import HOME, rearmost

_NOTABLY_MORE = 6
_BEARING_IN = 9


class Shots(NamedTuple):
    total: int
    costly: int
    """At blots outside the opponent's home. A checker hit inside it loses little."""


def shots_left(position: Position) -> Shots:
    blots = facts.blots(position)
    outside = [point for point in blots if point < facts.FAR_HOME]
    total = facts.shots(position, blots)
    return Shots(total, total if outside == blots else facts.shots(position, outside))


def safety_claims(boards: Boards, best: Shots, made: Shots) -> Iterator[Claim]:
    # A hit costs more against a strong board, and most when the game was all but won.
    closed = sum(point <= HOME for point in facts.points(boards.start.opponent))
    cost = (0.2 + 0.08 * closed + 0.4 * (not facts.back_checkers(boards.best.mover))) / 36
    fewer, fewer_costly = made.total - best.total, made.costly - best.costly
    weight = cost * (0.7 * fewer_costly + 0.3 * max(fewer, 0))
    if _far_fewer(best.total, made.total) and 2 * fewer >= fewer_costly >= 0:
        yield Claim("shots", weight, _all_shots(best.total), versus(best.total, made.total))
    elif _far_fewer(best.costly, made.costly):
        yield Claim("shots", weight, _costly_shots(best.costly), versus(best.costly, made.costly))
    bearing_in = boards.start.contact and rearmost(boards.best.mover) <= _BEARING_IN
    if bearing_in and not (best.total or made.total):
        ours, theirs = facts.blotting_rolls(boards.best), facts.blotting_rolls(boards.made)
        sentence = _("{play} is safer next turn: {best} of your rolls leave a blot, not {made}.")
        if _far_fewer(ours, theirs):
            yield Claim("shots", (theirs - ours) / 100, sentence, versus(ours, theirs))
    blots, others = len(facts.blots(boards.best)), len(facts.blots(boards.made))
    if made.total and fewer_costly >= 0:
        sentence = ngettext(
            "{play} leaves {best} blot instead of {made}.",
            "{play} leaves {best} blots instead of {made}.",
            blots,
        )
        yield Claim("shots", 2 * cost * (others - blots), sentence, versus(blots, others))


def concession(best: Shots, made: Shots) -> Claim | None:
    """Owns up where the best play is the bolder one."""
    if min(best.total - made.total, best.costly - made.costly) < _NOTABLY_MORE:
        return None
    sentence = _("That is worth leaving {best} shots instead of {made}.")
    return Claim("shots", 0, sentence, versus(best.total, made.total))


def _far_fewer(best: int, made: int) -> bool:
    """27 shots instead of 31 is true, but not why a play is right."""
    return best < made * 0.8


def _all_shots(count: int) -> str:
    if not count:
        return _("{play} leaves no shots instead of {made}.")
    return ngettext(
        "{play} leaves {best} shot instead of {made}.",
        "{play} leaves {best} shots instead of {made}.",
        count,
    )


def _costly_shots(count: int) -> str:
    if not count:
        return _("{play} leaves no shots instead of {made}, blots in your opponent's home aside.")
    return ngettext(
        "{play} leaves {best} shot instead of {made}, blots in your opponent's home aside.",
        "{play} leaves {best} shots instead of {made}, blots in your opponent's home aside.",
        count,
    )
