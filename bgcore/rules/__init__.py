"""The rules, written from the side of the player who moves. Standard library only."""

from bgcore.rules.actions import (
    Accept,
    Action,
    Beaver,
    Choose,
    Double,
    Move,
    Pass,
    Reject,
    Resign,
    Roll,
    Take,
    Timeout,
)
from bgcore.rules.game import Game, Phase
from bgcore.rules.imported import Imported
from bgcore.rules.match import Match
from bgcore.rules.position import BAR, HAND, OFF, Position
from bgcore.rules.referee import apply
from bgcore.rules.settings import Settings
from bgcore.rules.steps import Play, Step, plays
from bgcore.rules.turn import Turn
from bgcore.rules.variant import VARIANTS, Variant

__all__ = [
    "BAR",
    "HAND",
    "OFF",
    "VARIANTS",
    "Accept",
    "Action",
    "Beaver",
    "Choose",
    "Double",
    "Game",
    "Imported",
    "Match",
    "Move",
    "Pass",
    "Phase",
    "Play",
    "Position",
    "Reject",
    "Resign",
    "Roll",
    "Settings",
    "Step",
    "Take",
    "Timeout",
    "Turn",
    "Variant",
    "apply",
    "plays",
]
