"""Every number that shapes a training run."""

from dataclasses import dataclass, replace
from typing import Any

from bgcore.engine.calls import Depth
from bgcore.engine.nets import NETS
from bgcore.engine.stakes import payments, unit
from bgcore.rules import VARIANTS, Variant

_ON_GPU: dict[str, Any] = {
    "in_steps": True,
    "round_turns": 1 << 20,
    "round_length": 32,
    "most_labels": 24_000_000,
    "batch": 65536,
    "reuse": 8,
    "refresh": 120,
    "save_seconds": 30,
}
"""How the recipe differs where labels are plenty, and a large batch costs little more."""
_LEAST_RATE_ON_GPU = 6e-3

_BY_NET: dict[str, dict[str, Any]] = {
    # It has seen the most, so it gains from longer traces, larger batches and harder games.
    "standard": {
        "units": (768, 256, 64),
        "margin": 2.2,
        "trace": 0.8,
        "dealt_starts": 0.35,
        "odd": 0.03,
        "hunted": 0.1,
        "drills": 0.07,
        "contests": 0.1,
        "round_turns": 12288,
        "reuse": 10,
        "most_labels": 8_000_000,
        "batch": 16384,
        "rate": 0.016,
        "decay": 0.03,
        "cooling": 0.9,
        "averaging": 0.002,
        "refresh": 60,
    },
    # The dealt starts are standard positions, which tell less about these two games.
    "dutch": {"dealt_starts": 0.05, "drills": 0},
    # Named doubles keep its races from being easy.
    "acey-deucey": {"dealt_starts": 0.05, "drills": 0, "races": 1, "in_steps": True},
    "hypergammon": {
        "solved": True,
        "races": 1,
        "units": (128, 128, 64),
        "dealt_starts": 0.4,
        "drills": 0,
        "round_turns": 49152,
        "reuse": 3,
        "batch": 2048,
        "rate": 5e-3,
        "sparsity": 3e-6,
        "save_seconds": 60,
    },
}


@dataclass(frozen=True)
class Recipe:
    net: str = "standard"
    units: tuple[int, ...] = (512, 192, 64)
    """The hidden layers, each a multiple of 64. A checkpoint with fewer units is widened."""
    teacher: tuple[int, ...] = ()
    """The layers of a wider net, which learns beside it and plays and labels in its place."""
    solved: bool = False
    """Labels and plays come from the game's exact solution, and not from a search."""

    shortlist: int = 4
    margin: float = 2.5
    """The scout's shortlist in the one-ply search that labels a position."""
    in_steps: bool = False
    """That search goes in steps, as a GPU and the next two need. The kernel's own is quicker."""
    acey_deucey_shortlist: int = 1
    named_shortlist: int = 3
    """Shorter ones for a 1-2 and its six doubles, which would be half of all the work."""
    trace: float = 0.7
    """The share of the net's next error that a label takes on: the lambda of TD(lambda)."""
    noise: float = 0.015
    """The spread, in equity, of the noise in choosing a play."""
    blunders: float = 0.04
    """The share of plays chosen with fifteen times that noise."""
    dealt_starts: float = 0.25
    """The share of games that start from a back game, primes, a late shot or containment."""
    odd: float = 0.15
    """The share of those that start from what only the editor makes instead."""
    hunted: float = 0
    """The share of games that start where the net was most wrong in the last round."""
    longest: int = 400
    """A game is given up after this many turns."""
    races: float = 0.35
    """The share of games that go on once the sides have passed each other. Races are easy."""
    drills: float = 0.5
    """The share of rounds that follow `drill`."""
    contests: float = 0.3
    """The share of rolls that are kept for the scout."""

    round_turns: int = 6144
    round_length: int = 96
    """A round is this many turns with one set of weights, and this many of them in each game."""
    reuse: float = 7.0
    """How often a label is trained on."""
    window: float = 0.12
    most_labels: int = 2_000_000
    """Training draws on the newest `window` of all labels so far, up to this many."""
    batch: int = 4096
    rate: float = 3e-3
    rate_steps: int = 1500
    """The rate falls as 1 / sqrt(1 + steps / rate_steps)."""
    cooling: float = 0.6
    coolest: float = 0.02
    """Over the last share `cooling` of a run with a time limit, the rate falls to this share."""
    rivalry: float = 5.0
    """How much more an error counts in the difference between two plays than in an equity."""
    decay: float = 0.01
    sparsity: float = 1.2e-5
    """The cost of activity in the first layer. The kernel skips units that are at rest."""
    averaging: float = 0.02
    """The weights that play are an average over this share of all steps so far."""
    refresh: int = 40
    """Steps between updates of the optimiser's eigenbases."""
    save_seconds: float = 120

    @classmethod
    def of(cls, net: str) -> "Recipe":
        """The usual recipe for this net."""
        usual = cls(net)
        depth = Depth(1, usual.shortlist, usual.margin).suited_to(usual.variants[0])
        suited = replace(usual, shortlist=depth.shortlist, margin=depth.margin)
        return replace(suited, **_BY_NET.get(net, {}))

    @property
    def on_gpu(self) -> "Recipe":
        """Its batch is larger, which never calls for a lower rate."""
        return replace(self, rate=max(self.rate, _LEAST_RATE_ON_GPU), **_ON_GPU)

    @property
    def drill(self) -> "Recipe":
        """Short games from unusual or misjudged positions, which soon turn ordinary."""
        return replace(self, dealt_starts=1, odd=0.85, hunted=0.15, longest=16, trace=0.85)

    @property
    def variants(self) -> list[Variant]:
        """The rule sets that this net plays."""
        return [VARIANTS[name] for name, file in NETS.items() if file == f"{self.net}.bin"]

    @property
    def points(self) -> list[float]:
        """What each level of result is worth, on about the scale of standard backgammon."""
        return [payment / unit(self.variants[0]) for payment in payments(self.variants[0])]
