"""Every number that shapes a training run."""

from dataclasses import dataclass, replace
from typing import Any

from bgcore.engine.calls import Depth
from bgcore.engine.nets import NETS
from bgcore.engine.stakes import payments, unit
from bgcore.rules import VARIANTS, Variant

ON_GPU = {
    "round_turns": 1 << 20,
    "round_length": 32,
    "most_labels": 24_000_000,
    "batch": 32768,
    "rate": 6e-3,
    "refresh": 120,
    "save_seconds": 30,
}
"""How the recipe differs where labels are plenty, and a large batch costs little more."""


@dataclass(frozen=True)
class Recipe:
    net: str = "standard"
    units: tuple[int, ...] = (512, 192, 64)
    """The hidden layers, each a multiple of 64. A checkpoint with fewer units is widened."""

    shortlist: int = 4
    margin: float = 2.5
    """The scout's shortlist in the one-ply search that labels a position."""
    acey_deucey_shortlist: int = 1
    named_shortlist: int = 3
    """Shorter ones for a 1-2 and its six doubles, which would be half of all the work."""
    trace: float = 0.7
    """The share of the net's next error that a label takes on: the lambda of TD(lambda)."""
    noise: float = 0.015
    """The spread, in equity, of the noise in choosing a play."""
    blunders: float = 0.04
    """The share of plays chosen with fifteen times that noise."""
    odd_starts: float = 0.25
    """The share of games that start from a back game, a priming battle or a late shot."""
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
    """Over this last share of a run with a time limit, the rate falls to nearly nothing."""
    rivalry: float = 5.0
    """How much more an error counts in the difference between two plays than in an equity."""
    decay: float = 0.01
    sparsity: float = 1.2e-5
    """The cost of a hidden unit's activity. The kernel skips units that are at rest."""
    averaging: float = 0.02
    """The weights that play are an average over this share of all steps so far."""
    refresh: int = 40
    """Steps between updates of the optimiser's eigenbases."""
    save_seconds: float = 120

    @classmethod
    def of(cls, net: str, **changes: Any) -> "Recipe":
        """The usual recipe for this net, but for `changes`."""
        usual = cls(net)
        depth = Depth(1, usual.shortlist, usual.margin).suited_to(usual.variants[0])
        # The dealt starts are standard positions, which tell less about the other games.
        odd_starts = usual.odd_starts if net == "standard" else 0.05
        suited = replace(
            usual, shortlist=depth.shortlist, margin=depth.margin, odd_starts=odd_starts
        )
        return replace(suited, **changes)

    @property
    def variants(self) -> list[Variant]:
        """The rule sets that this net plays."""
        return [VARIANTS[name] for name, file in NETS.items() if file == f"{self.net}.bin"]

    @property
    def points(self) -> list[float]:
        """What each level of result is worth, on about the scale of standard backgammon."""
        return [payment / unit(self.variants[0]) for payment in payments(self.variants[0])]
