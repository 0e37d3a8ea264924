"""Plays a position out many times, in calls that stay short however deep the plays are searched."""

import struct
from enum import Enum
from typing import NamedTuple

from bgcore.engine.calls import (
    Chances,
    Depth,
    EngineTask,
    Query,
    Stakes,
    pack_position,
    request_head,
    together,
)
from bgcore.engine.stakes import stakes_for
from bgcore.rules import Game

MOST_PLIES = 2
LONGEST_CUT_OFF = 32
_TAKEN = 3
"""The state of the cube in which the other side owns it."""
_BARE_TRIALS_A_CALL = 6
_BOARD = 64
_TRIAL = struct.Struct(f"<{_BOARD}sQ7fH8B2x")
"""A `Trial` of kernel/rollout.h."""
_SUMS, _OVER = slice(2, 9), -1


class TrialSettings(NamedTuple):
    play_plies: int = 0
    cube_plies: int = 1
    cut_off: int = 0
    """A trial stops after this many turns, or with 0 is played out."""
    seed: int = 0


class FirstTurn(Enum):
    """What becomes of the cube before a trial's first roll."""

    BEST = "best"
    NO_DOUBLE = "no double"
    TAKEN = "taken"


class Trial(NamedTuple):
    """A game's result with its luck taken out. It is right on average, but may be out of range."""

    equity: float
    chances: Chances


def play_trials(
    game: Game, first_turn: FirstTurn, settings: TrialSettings, numbers: range
) -> EngineTask[list[Trial]]:
    """For the side on turn. A trial's dice follow from the seed and its number."""
    # The kernel scores a finished game from the side of its loser.
    turn = 1 - game.turn if game.result else game.turn
    board = pack_position(game.position.flipped() if game.result else game.position)
    stakes = stakes_for(game, turn)
    depth = Depth(0).suited_to(game.settings.variant)._replace(tail=settings.cut_off)
    head = request_head(stakes, depth, Query.PLAY_ON)
    cube = (_TAKEN, 1) if first_turn is FirstTurn.TAKEN else (stakes.state, 0)
    plies = settings.play_plies, settings.cube_plies
    rest = (*cube, first_turn is FirstTurn.BEST, *plies, game.settings.beavers, False)
    fresh = [
        _TRIAL.pack(board, settings.seed << 32 | number, *[0.0] * 7, 0, 0, *rest)
        for number in numbers
    ]
    batch = 1 if settings.play_plies else _BARE_TRIALS_A_CALL
    batches = yield from together(
        _played(head, fresh[first : first + batch]) for first in range(0, len(fresh), batch)
    )
    return [_result(each, stakes, turn == game.turn) for some in batches for each in some]


def _played(head: bytes, trials: list[bytes]) -> EngineTask[list[bytes]]:
    """The kernel plays them in order, and pauses when a call has lasted long enough."""
    over: list[bytes] = []
    while trials:
        reply: bytes = yield head + b"".join(trials)
        trials = [reply[at : at + _TRIAL.size] for at in range(4, len(reply), _TRIAL.size)]
        while trials and _TRIAL.unpack(trials[0])[_OVER]:
            over.append(trials.pop(0))
    return over


def _result(trial: bytes, stakes: Stakes, is_on_turn: bool) -> Trial:
    *shares, equity = _TRIAL.unpack(trial)[_SUMS]
    chances = stakes.counted(Chances(*shares))
    return Trial(equity, chances) if is_on_turn else Trial(-equity, chances.flipped())
