"""What decisions are sorted by. The keys are stored, so they must not change."""

from binascii import crc_hqx
from typing import Literal

from bgcore.analysis.advice import NO_DOUBLE
from bgcore.analysis.judging.judgement import Judgement
from bgcore.analysis.position_kinds import KINDS, kind_of
from bgcore.analysis.themes import THEMES
from bgcore.language import N_
from bgcore.rules import Game, Phase

Topic = Literal["choice", "fault", "kind", "theme", "score", "cube"]

CHOICES = {"checkers": N_("Checker play"), "cube": N_("Cube")}
DECISIONS = {
    "play": CHOICES["checkers"],
    "double": N_("Double or not?"),
    "take": N_("Take or pass?"),
    "choose": N_("A double to name"),
}
ACTIONS = (NO_DOUBLE, "double", "take", "pass", "beaver")
"""What can be made at a cube decision."""
_FAULTS = ("missed-double", "wrong-double", "wrong-take", "wrong-pass", "beaver")
FAULTS = {key: THEMES[key] for key in _FAULTS}
SCORES = {
    "money": N_("Money"),
    "level": N_("Level score"),
    "ahead": N_("Ahead"),
    "behind": N_("Behind"),
    "crawford": N_("Crawford game"),
    "post-crawford": N_("After Crawford"),
    "double-match-point": N_("Double match point"),
}
CUBES = {
    "centred": N_("Cube in the middle"),
    "own": N_("Own cube"),
    "opponent": N_("Opponent’s cube"),
    "none": N_("No cube"),
}
TOPICS: dict[Topic, dict[str, str]] = {
    "choice": CHOICES,
    "fault": FAULTS,
    "kind": KINDS,
    "theme": THEMES,
    "score": SCORES,
    "cube": CUBES,
}

_FAULT_OF = {
    NO_DOUBLE: "missed-double",
    "double": "wrong-double",
    "take": "wrong-take",
    "pass": "wrong-pass",
}
_DECISION_IN = {
    Phase.MOVE: "play",
    Phase.ROLL: "double",
    Phase.DOUBLED: "take",
    Phase.BEAVERED: "take",
    Phase.CHOOSE: "choose",
}


def code(topic: Topic, key: str) -> int:
    """Two bytes that stand for the key, however the tables grow or are reordered."""
    return crc_hqx(f"{topic}:{key}".encode(), 0)


def keys_of(game: Game, judged: Judgement | None) -> dict[Topic, str]:
    """From the view of the side that decides. Only an error has a fault or a theme."""
    player, error = game.decider, judged if judged and judged.grade else None
    return {
        "choice": "cube" if decision_of(game) in ("double", "take") else "checkers",
        "kind": kind_of(game.position if player == game.turn else game.position.flipped()),
        "score": score_of(game, player),
        "fault": fault_of(error) if error else "",
        "theme": error.theme if error else "",
        "cube": cube_of(game, player),
    }


def decision_of(game: Game) -> str:
    """A key of DECISIONS, or nothing before a game's first roll and after its end."""
    return _DECISION_IN.get(game.phase, "")


def fault_of(judged: Judgement) -> str:
    """A key of FAULTS, or nothing for a play."""
    if not judged.advice.cube:
        return ""
    best, made = judged.advice.options[0].action, judged.advice.options[judged.made].action
    return "beaver" if "beaver" in (best, made) else _FAULT_OF[made]


def score_of(game: Game, player: int) -> str:
    length, own, other = game.settings.length, game.score[player], game.score[1 - player]
    if not length:
        return "money"
    if min(own, other) >= length - 1:
        return "double-match-point"
    if game.crawford:
        return "crawford"
    if max(own, other) >= length - 1 and game.settings.crawford:
        return "post-crawford"
    return "level" if own == other else "ahead" if own > other else "behind"


def cube_of(game: Game, player: int) -> str:
    if game.crawford or not game.settings.cube:
        return "none"
    owner = game.cube.owner
    return "centred" if owner is None else "own" if owner == player else "opponent"
