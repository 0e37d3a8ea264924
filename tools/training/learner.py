"""Fits the two nets to what self-play has labelled."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from tools.training import network
from tools.training.network import OUTPUTS, SCOUT_UNITS, Layers
from tools.training.recipe import Recipe
from tools.training.selfplay import CONTEST, HOLDINGS, INPUTS, OUTCOMES, PLAIN_INPUTS, Array, encode
from tools.training.soap import Soap

_TEMPERATURE = 0.015
"""The scout's log odds are differences in equity over this."""
_LIFE = 3
"""The weight of errors in the cube's life, which rivals would otherwise drown."""
_RESTRAINT = 5e-6
_SCOUT_BATCH = 384


@dataclass
class Progress:
    steps: int = 0
    labels: int = 0
    games: int = 0
    core_seconds: float = 0


class Net:
    """Layers being trained, and their running average, which is what plays."""

    def __init__(self, layers: Layers, average: Layers | None = None) -> None:
        self.layers = layers
        self.average = average or [layer.copy() for layer in layers]
        self.optimisers = [Soap(layer) for layer in layers]

    def step(self, gradients: Layers, rate: float, decay: float, blend: float) -> None:
        for layer, average, optimiser, gradient in zip(
            self.layers, self.average, self.optimisers, gradients, strict=True
        ):
            layer *= 1 - rate * decay
            layer -= rate * optimiser.direction(gradient)
            average += blend * (layer - average)


class Learner:
    def __init__(self, recipe: Recipe, checkpoint: Path) -> None:
        self.recipe = recipe
        self.progress = Progress()
        self.chance = np.random.default_rng()
        sizes = {"large": (INPUTS, *recipe.units, OUTPUTS), "scout": (PLAIN_INPUTS, SCOUT_UNITS, 1)}
        self.nets = {name: Net(network.fresh(sizes[name], self.chance)) for name in sizes}
        if checkpoint.exists():
            with np.load(checkpoint) as saved:
                self.progress = Progress(**json.loads(str(saved["progress"])))
                for name, shape in sizes.items():
                    layers = [saved[f"{name}{index}"] for index in range(len(shape) - 1)]
                    self.nets[name] = Net(network.widened(layers, shape, self.chance))

    def save(self, checkpoint: Path) -> None:
        """Keeps the averages only: training goes on from them as well as from anywhere."""
        arrays = {
            f"{name}{i}": a for name, net in self.nets.items() for i, a in enumerate(net.average)
        }
        partial = checkpoint.with_suffix(".partial.npz")
        np.savez(partial, allow_pickle=False, progress=json.dumps(asdict(self.progress)), **arrays)
        partial.replace(checkpoint)

    def weights(self) -> bytes:
        return network.weights_file(self.nets["large"].average, self.nets["scout"].average)

    def step(self, pairs: Array, contests: Array, heat: float = 1) -> None:
        """One step on a batch drawn from these, at this share of the usual rate."""
        recipe = self.recipe
        self.progress.steps += 1
        steps = self.progress.steps
        rate = heat * recipe.rate / (1 + steps / recipe.rate_steps) ** 0.5
        blend = 1 / (1 + recipe.averaging * steps)
        batch = pairs.take(self.chance.integers(len(pairs), size=recipe.batch // 2), axis=0)
        large, scout = self.nets["large"], self.nets["scout"]
        large.step(judging_gradients(large.layers, batch, recipe), rate, recipe.decay, blend)
        batch = contests[self.chance.integers(len(contests), size=_SCOUT_BATCH)]
        scout.step(scouting_gradients(scout.layers, batch), 4 * rate, 0, blend)


def judging_gradients(layers: Layers, pairs: Array, recipe: Recipe) -> Layers:
    """Cross-entropy of the outcomes, and squared errors of the cubeless and cubeful equities."""
    labels = pairs.ravel()
    activity = network.forward(layers, encode(labels["board"], INPUTS))
    outputs = activity[-1]
    possible = (labels["possible"][:, None] >> np.arange(OUTCOMES, dtype=np.uint32)) & 1 > 0
    chances = _softmax(outputs[:, :OUTCOMES], possible)
    # A trace can push a small chance below zero, where cross-entropy has no minimum.
    wanted = np.maximum(labels["chances"], 0) * possible
    wanted /= wanted.sum(axis=1, keepdims=True)
    points = np.array([*recipe.points, *(-each for each in recipe.points)], np.float32)
    equity = chances @ points
    missed = equity - wanted @ points
    # A play is chosen by differences alone, so what two rivals share of an error matters less.
    apart = np.diff(missed.reshape(-1, 2)) * pairs["is_rival"][:, 1:].astype(bool)
    missed += recipe.rivalry * np.hstack([-apart, apart]).ravel()
    error = np.zeros_like(outputs)
    error[:, :OUTCOMES] = chances - wanted + missed[:, None] * chances * (points - equity[:, None])
    life = 0.5 + 0.5 * np.tanh(outputs[:, OUTCOMES : OUTCOMES + HOLDINGS] / 2)
    gap = labels["gap"]
    error[:, OUTCOMES : OUTCOMES + HOLDINGS] = (
        _LIFE * (life * gap - labels["premium"]) * gap * life * (1 - life)
    )
    # Certain results would otherwise drive the outputs ever further out.
    error += _RESTRAINT * outputs
    return network.backward(layers, activity, error, recipe.sparsity)


def scouting_gradients(layers: Layers, contests: Array) -> Layers:
    """Cross-entropy between the scout's choice of play and the large net's."""
    activity = network.forward(layers, encode(contests["results"], PLAIN_INPUTS))
    present = np.arange(CONTEST) < contests["count"][:, None]
    chosen = _softmax(activity[-1].reshape(-1, CONTEST), present)
    wanted = _softmax(contests["equity"] / _TEMPERATURE, present)
    return network.backward(layers, activity, (chosen - wanted).reshape(-1, 1))


def _softmax(scores: Array, allowed: Array) -> Array:
    scores = np.where(allowed, scores, -np.inf)
    # The floor keeps out subnormal numbers, which are slow.
    odds = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -25)) * allowed
    shares: Array = odds / odds.sum(axis=1, keepdims=True)
    return shares
