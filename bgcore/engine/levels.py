"""The seven levels: how deep each looks. The errors of the easy ones are in easy_levels/.

The margins are for a position that the net is as sure of as usual. See `margin_scale`.
"""

from math import exp, inf
from typing import NamedTuple

from bgcore.engine.calls import Depth
from bgcore.errors import FormatError, excerpt
from bgcore.language import _


class Stage(NamedTuple):
    """A closer look at the `keep` best plays, of those `within` this equity of the best."""

    depth: Depth
    keep: int
    within: float


class Look(NamedTuple):
    """A closer look at a cube decision that is `within` this equity of another verdict."""

    depth: Depth
    within: float


class Level(NamedTuple):
    name: str
    stages: tuple[Stage, ...] = ()
    """Races skip the last stage, since it would change nothing there."""
    tie_break: Stage | None = None
    """Reorders the closest plays. Their mean equity stays as the stages found it."""
    looks: tuple[Look, ...] = ()
    """The searches of a cube decision, the cheapest first."""
    when_unsure: Depth | None = None
    """For a cube decision in an odd position, or one where the search contradicts the net."""
    trials: tuple[int, int] | None = None
    """The fewest and the most of a rollout, if that decision is then still close."""

    @property
    def full_depth(self) -> Depth:
        return self.stages[-1].depth if self.stages else Depth(0)


_SHARPNESS, _SUREST, _LEAST_SURE = 1.3, -1.0, 0.8
_TWO_PLY = Depth(2, 3, 2.5)
_THREE_PLY = Depth(3, 3, 2.5, tail=4, fade=0.95)
_LEVELS = (
    Level("beginner"),
    Level("casual"),
    Level("intermediate"),
    Level("advanced"),
    Level(
        "expert",
        tie_break=Stage(Depth(1), 3, 0.02),
        looks=(Look(Depth(1), 0.08),),
        when_unsure=_TWO_PLY._replace(tail=16),
    ),
    Level(
        "world-class",
        stages=(Stage(Depth(1), 10, 0.13), Stage(_TWO_PLY, 4, 0.032)),
        tie_break=Stage(_TWO_PLY._replace(tail=1, fade=0.5), 2, 0.005),
        looks=(
            Look(Depth(1), inf),
            Look(_TWO_PLY, 0.1),
            Look(_TWO_PLY._replace(tail=3, fade=0.6), 0.03),
        ),
        when_unsure=_TWO_PLY._replace(tail=32),
        trials=(24, 360),
    ),
    Level(
        "deepest",
        stages=(
            Stage(Depth(1, 6, 4), 14, 0.24),
            Stage(Depth(2, 5, 3.5), 8, 0.08),
            Stage(_THREE_PLY, 3, 0.017),
        ),
        looks=(
            Look(Depth(1, 6, 4), inf),
            Look(Depth(2, 5, 3.5), inf),
            Look(_THREE_PLY._replace(tail=10, fade=1), 0.07),
        ),
        when_unsure=_THREE_PLY._replace(tail=24, fade=1),
        trials=(432, 1296),
    ),
)
LEVELS = {level.name: level for level in _LEVELS}
DEFAULT = "world-class"


def margin_scale(doubt: float) -> float:
    """What the margins are multiplied by where the net has this doubt.

    They grow faster than the net's errors, since searching also gains more where those are large.
    """
    return exp(_SHARPNESS * min(max(doubt, _SUREST), _LEAST_SURE))


def level_named(name: str) -> Level:
    if name not in LEVELS:
        raise FormatError(
            "unknown-level",
            _("There is no level “{name}”. Choose from: {known}."),
            name=excerpt(name),
            known=", ".join(LEVELS),
        )
    return LEVELS[name]
