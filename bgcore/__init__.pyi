from bgcore.api.drawing import svg
from bgcore.api.engine import Engine
from bgcore.api.hints import Chances, CubeVerdict, RankedPlay
from bgcore.api.playing import play
from bgcore.api.reading import open_match, position
from bgcore.api.reviews import Decision, Review
from bgcore.api.rollouts import Estimates

__version__: str
__all__ = [
    "Chances",
    "CubeVerdict",
    "Decision",
    "Engine",
    "Estimates",
    "RankedPlay",
    "Review",
    "open_match",
    "play",
    "position",
    "svg",
]
