"""What the opponent does with the rolls that punish a play."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bgcore.analysis import board_facts
from bgcore.analysis.reasons.ideas.comparison import Comparison
from bgcore.analysis.reasons.reason import Reason, reason
from bgcore.engine.calls import EngineTask
from bgcore.engine.checker_play import best_play
from bgcore.rules import BAR, Game, Phase, Position
from bgcore.rules.dice import Dice
from bgcore.rules.position import HOME

_NAMED = 3
_Deed = tuple[str, int]
"""A sentence's code, and the point in the numbers of the side that made the play."""


def what_follows(
    game: Game, boards: Comparison, rolls: Sequence[Dice]
) -> EngineTask[Reason | None]:
    """What most of these rolls do after the play made, and not after the better one."""
    found: dict[_Deed, list[Dice]] = {}
    for dice in rolls:
        after_made = yield from _reply(game, boards.made, dice)
        after_best = yield from _reply(game, boards.best, dice)
        # A hit in another place is still a hit, so it is no difference worth telling.
        anyway = {code for code, _point in after_best}
        for deed in after_made:
            if deed[0] not in anyway:
                found.setdefault(deed, []).append(dice)
    if not found:
        return None
    (code, point), doing = max(found.items(), key=lambda each: len(each[1]))
    if len(doing) < max(2, 0.6 * len(rolls)):
        return None
    named = tuple(10 * high + low for high, low in sorted(doing[:_NAMED], reverse=True))
    return reason(code, point=point, rolls=named)


def _reply(game: Game, played: Position, dice: Dice) -> EngineTask[list[_Deed]]:
    start = played.flipped()
    rolled = replace(
        game, position=start, turn=1 - game.turn, phase=Phase.MOVE, dice=dice, named=False
    )
    return list(_deeds(start, (yield from best_play(rolled)).play.position))


def _deeds(start: Position, reply: Position) -> Iterator[_Deed]:
    """The most telling first."""
    made = board_facts.points(reply.mover) - board_facts.points(start.mover)
    hits = board_facts.hit_points(start, reply)
    yield from (("reply-points-on", BAR - at) for at in hits if at in made and at <= HOME + 1)
    yield from (("reply-hits", BAR - at) for at in hits)
    if not board_facts.can_block(start):
        return
    if not board_facts.anchors(start.mover):
        yield from (("reply-anchors", BAR - at) for at in sorted(made) if at >= board_facts.BACK)
    if not hits and board_facts.back_checkers(reply.mover) < board_facts.back_checkers(start.mover):
        yield "reply-runs", 0
    yield from (("reply-makes", BAR - at) for at in sorted(made) if 3 <= at <= HOME + 1)
