"""Reads the boards that the C code writes."""

from bgcore.rules import HAND, Position


def unpack_position(variant, board):
    mover, opponent = board[:32], board[32:]
    sides = tuple(mover[: HAND + 1]), tuple(opponent[: HAND + 1])
    return Position(variant, *sides, bool(mover[HAND + 1]), bool(opponent[HAND + 1]))
