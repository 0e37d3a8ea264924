"""The state of what the board can be used for besides plain play."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from bgcore.rules import Action, Game
from bgcore.rules.position import Side
from bgcore.ui.session import Session
from bgcore.ui.setup import Form

if TYPE_CHECKING:
    from bgcore.analysis.judgement import Advice, Judgement
    from bgcore.analysis.review import Finding
    from bgcore.analysis.rollout import Rollout

Moment = tuple[int, int]
"""A game of a match, and how many of its entries have happened."""


class Consult(NamedTuple):
    """The engine's opinion of one decision."""

    game: Game
    advice: Advice | None = None
    refining: bool = False
    chosen: int = 0
    """The option whose arrows are on the board."""
    rollout: Rollout | None = None
    rolling: bool = False


class Check(NamedTuple):
    """A decision that the tutor or an exercise holds back. No action is to roll."""

    game: Game
    action: Action | None
    judgement: Judgement | None = None
    """None while it is being judged."""


class Review(NamedTuple):
    findings: Mapping[Moment, Finding] = {}
    pending: tuple[Moment, ...] = ()
    """What a running review has still to look at."""


class Exercise(NamedTuple):
    """A practice problem or a lesson. It has the board while a match waits."""

    parked: Session | None
    problem: str = ""
    lesson: int | None = None
    solved: bool | None = None
    """None until it is answered."""


class Ticking(NamedTuple):
    """A clock that runs."""

    match: str
    player: int
    move: int
    since: int


class Editor(NamedTuple):
    sides: tuple[Side, Side]
    form: Form
