"""What a person sees in a play at a glance. The easy levels weigh these as people do."""

from itertools import groupby

from bgcore.engine.tie_breaks import Choice
from bgcore.rules import BAR, OFF, Position
from bgcore.rules.position import HOME, pips, rearmost

_SHOTS = (0, 11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3)
"""The rolls that reach a blot on an open board, by its distance. People count no further."""
_BACK = BAR - HOME - 1


def traits(start: Position, choice: Choice) -> dict[str, float]:
    after, steps, chances = choice.play.position, choice.play.steps, choice.chances
    own, other = after.mover, after.opponent
    shooters = [BAR - min(at, BAR) for at, count in enumerate(other) if count and at != OFF]
    in_play = range(BAR + 1 - rearmost(other), BAR)
    blots = [at for at in in_play if own[at] == 1]
    held = [at for at in range(1, BAR) if own[at] > 1]
    ranges = {at - shooter for at in blots for shooter in shooters}
    shots = min(sum(_SHOTS[far] for far in ranges if 0 < far < len(_SHOTS)), 36) / 36
    near = {at - shooter for at in blots if at < _BACK for shooter in shooters}
    hits = [step.target for step in steps if step.hits]
    loose = sum(at <= HOME and own[at] == 1 for at in hits)
    anchors = [at for at in held if at >= _BACK and at in in_play]
    back = sum(own[_BACK:])
    runs = groupby(own[at] > 1 for at in in_play)
    their_board = sum(count > 1 for count in other[1 : HOME + 1]) - 3
    our_board = sum(count > 1 for count in start.mover[1 : HOME + 1]) - 3
    lead = max(-1, min(1, (pips(start.opponent) - pips(after.mover)) / 30))
    return {
        "wins": 10 * chances.win,
        "gammons won": 10 * chances.gammons[0],
        "gammons lost": 10 * chances.gammons[1],
        "a hit": bool(hits),
        "two hits": len(hits) > 1,
        "pips hit": sum(hits) / 12,
        "loose hit": loose,
        "deep hit": sum(at <= 2 for at in hits),
        "hit with a board": bool(hits) * our_board,
        "blots": len(blots),
        "no blot": not blots,
        "shots": shots,
        "direct shot": any(0 < far <= HOME for far in near),
        "indirect shot": any(HOME < far < len(_SHOTS) for far in near),
        "shots against a board": shots * their_board,
        "shots when ahead": shots * lead,
        "blots at home": own[1 : HOME + 1].count(1),
        "slot": sum(own[at] == 1 for at in (4, 5, 7)),
        "builders": sum(own[at] == 1 for at in (9, 10, 11)),
        "outfield blots": own[14:_BACK].count(1),
        "points": len(held),
        "points at home": sum(at <= HOME for at in held),
        "deep points": sum(at <= 2 for at in held),
        "3-point": 3 in held,
        "4-point": 4 in held,
        "5-point": 5 in held,
        "6-point": 6 in held,
        "bar-point": 7 in held,
        "8-point": 8 in held,
        "midpoint": 13 in held,
        "prime": max((len(list(run)) for made, run in runs if made), default=0),
        "stacks": sum(max(count - 4, 0) for count in own[1:BAR]),
        "stripped points": own[HOME:_BACK].count(2),
        "spares on the 6-point": max(own[HOME] - 2, 0),
        "spares on the midpoint": max(own[13] - 2, 0),
        "buried": own[1] + own[2],
        "on the ace-point": own[1],
        "anchor": bool(anchors),
        "high anchor": any(at <= 21 for at in anchors),
        "anchor when ahead": bool(anchors) * lead,
        "back checkers": back,
        "back checkers when ahead": back * lead,
        "all escaped": not back,
        "split": own[_BACK:BAR].count(1),
        "blot on their bar-point": own[_BACK] == 1,
        "blots on their best points": own[20:22].count(1),
        "on the 24-point": own[24],
        "rearmost": rearmost(own) / 6,
        "contact": after.contact,
        "contact when ahead": after.contact * lead,
        "home": sum(own[: HOME + 1]),
        "off": own[OFF],
        "checkers moved": sum(max(was - now, 0) for was, now in zip(start.mover, own, strict=True)),
    }
