"""How a rollout is stored with its position. See docs/studying.md."""

from dataclasses import replace

from bgcore.analysis.rollouts.rollout import Line, Rollout, start_rollout
from bgcore.engine.calls import Chances
from bgcore.formats import format_position, parse_position
from bgcore.formats.documents import Document, checked, clean, member, version
from bgcore.formats.stored_values import natural, number, one_of, row
from bgcore.rules import Game, Phase

FORMAT = 1
_DIGITS = 6
_LARGEST = 1e30


def rollout_key(game: Game) -> str:
    """The same for a double and for its answer, which one rollout judges."""
    return format_position(replace(game, phase=Phase.ROLL) if game.phase is Phase.DOUBLED else game)


def rollout_document(rollout: Rollout) -> Document:
    lines = [
        [
            line.action,
            line.trials,
            round(line.equities, _DIGITS),
            round(line.squares, _DIGITS),
            [round(each, _DIGITS) for each in line.chances],
        ]
        for line in rollout.lines
    ]
    return {"rollout": FORMAT, "position": rollout_key(rollout.game), "lines": lines}


def read_rollout(document: Document, game: Game | None = None) -> Rollout:
    """For its own position, or for a game that has that as its key. Raises a BackgammonError."""
    version(checked(document, dict, "rollout"), "rollout", FORMAT)
    position = member(document, "position", str)
    if game:
        one_of(position, [rollout_key(game)], "position")
    rows = [row(each, 5, "lines") for each in member(document, "lines", list)]
    fresh = start_rollout(game or parse_position(position), [clean(r[0], "action") for r in rows])
    row(rows, len(fresh.lines), "lines")
    return replace(fresh, lines=tuple(map(_line, fresh.lines, rows)))


def _line(fresh: Line, stored: list[object]) -> Line:
    _action, trials, equities, squares, chances = stored
    return fresh._replace(
        trials=natural(trials, "trials"),
        equities=number(equities, "equities", -_LARGEST, _LARGEST),
        squares=number(squares, "squares", 0, _LARGEST),
        chances=tuple(number(n, "chances") for n in row(chances, len(Chances._fields), "chances")),
    )
