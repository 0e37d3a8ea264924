"""The rollouts of an .xg file.

A decision's record has the equities that eXtreme Gammon shows, and for each rolled-out choice the
index of a second record with its trials, intervals and settings. That one may be missing.
"""

import struct
from collections.abc import Iterator, Sequence
from typing import Any

from bgcore.formats.foreign import sides_of
from bgcore.formats.notation import format_play
from bgcore.formats.positions.text import format_position
from bgcore.formats.stored_values import number
from bgcore.rules import Game, Position, Turn
from bgcore.rules.hops import leading_to
from bgcore.rules.xg_rollout import XgRollout

Record = dict[str, Any]
Choice = tuple[str | Sequence[int], XgRollout]
"""A cube action or the board that a play leaves, and its figures."""

_SIZE = 2184
_INDEX_AT_CUBE, _INDEXES_AT_PLAY = 224, 2344
_SETTINGS = struct.Struct("<?3xi20x3i??2x2i12xi")
_TRIALS, _INTERVALS = (84, 2140), (2020, 2024)
"""Where they lie: for a play or no double, and for double and take."""
_ROLLED_OUT = 100
"""The level of a choice that has been."""
_LEVELS = {plies - 1: f"{plies}-ply" for plies in range(1, 8)} | {
    12: "3-ply red",
    1000: "XG Roller",
    1001: "XG Roller+",
    1002: "XG Roller++",
}
_CHANCES = (3, 4, 5, 1, 0)
"""Their places in an evaluation, which runs from losing a backgammon to winning one."""
_DIGITS = 4


def cube_choices(record: Record, raw: bytes, rollouts: bytes) -> Iterator[Choice]:
    run = _run(rollouts, struct.unpack_from("<i", raw, _INDEX_AT_CUBE)[0])
    lines = ("roll", "equ_b", "eval_nd"), ("double", "equ_double", "eval_dt")
    if run or record["level"] == _ROLLED_OUT:
        for line, (action, equity, evaluation) in enumerate(lines):
            chances = tuple(record[evaluation][at] for at in _CHANCES)
            yield action, _described(run, line)._replace(equity=record[equity], chances=chances)


def play_choices(record: Record, raw: bytes, rollouts: bytes) -> Iterator[Choice]:
    indexes = struct.unpack_from("<32i", raw, _INDEXES_AT_PLAY)
    for play, index in zip(record["candidates"], indexes, strict=False):
        if (run := _run(rollouts, index)) or play["level"] == _ROLLED_OUT:
            found = _described(run, 0)._replace(equity=play["equity"], chances=tuple(play["probs"]))
            yield play["pos"], found


def rollout_at(game: Game, choice: Choice) -> XgRollout | None:
    """None for a play that is not legal. Raises a BackgammonError for figures that are none."""
    action, found = choice
    if not isinstance(action, str):
        board = Position.of(game.settings.variant, *sides_of(action))
        turn = leading_to(Turn.begin(game.position, game.dice), board) if game.dice else None
        if turn is None:
            return None
        action = format_play(turn.steps) or "move"
    return found._replace(
        position=format_position(game),
        action=action,
        equity=_rounded(found.equity),
        interval=_rounded(found.interval),
        chances=tuple(map(_rounded, found.chances)),
    )


def _rounded(figure: float) -> float:
    return round(number(figure, "rollout", -100, 100), _DIGITS)


def _run(rollouts: bytes, index: int) -> bytes:
    start = index * _SIZE
    return rollouts[start : start + _SIZE] if 0 <= start <= len(rollouts) - _SIZE else b""


def _described(run: bytes, line: int) -> XgRollout:
    if not run:
        return XgRollout()
    is_truncated, turns, first, later, cut, reduces, cubeless, first_cube, cube, seed = (
        _SETTINGS.unpack_from(run)
    )
    (trials,) = struct.unpack_from("<i", run, _TRIALS[line])
    (interval,) = struct.unpack_from("<f", run, _INTERVALS[line])
    found = XgRollout(
        interval=abs(interval) if trials > 0 else 0.0,
        trials=max(trials, 0),
        play_level=_LEVELS.get(later, ""),
        cube_level=_LEVELS.get(cube, ""),
        truncation=max(turns, 0) if is_truncated else 0,
        seed=seed,
        variance_reduction=reduces,
        cubeless=cubeless,
    )
    if cut <= 0 or (first, first_cube) == (later, cube):
        return found
    return found._replace(
        first_turns=cut,
        first_play_level=_LEVELS.get(first, ""),
        first_cube_level=_LEVELS.get(first_cube, ""),
    )
