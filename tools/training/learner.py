"""Fits the two nets to what self-play has labelled."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from tools.training import network
from tools.training.devices import Array, Device, device_of
from tools.training.recipe import Recipe
from tools.training.records import BOARD_SIZE, CONTEST, CONTESTS, HOLDINGS, LABEL, OUTCOMES, field
from tools.training.soap import Soap
from tools.training.weights import INPUTS, OUTPUTS, PLAIN_INPUTS, SCOUT_UNITS, Layers

_TEMPERATURE = 0.015
"""The scout's log odds are differences in equity over this."""
_LIFE = 3
"""The weight of errors in the cube's life, which rivals would otherwise drown."""
_RESTRAINT = 5e-6
_USUAL_ERRORS = (0.012, 0.024)
"""Between two plays, and in an equity. A doubt is the logarithm of a multiple of these."""
_DOUBTING = 5e-4
"""The weight of errors in a doubt, so small that the chances do not suffer."""
_DOUBTS = slice(OUTCOMES + HOLDINGS, OUTCOMES + HOLDINGS + 2)


@dataclass
class Progress:
    steps: int = 0
    labels: int = 0
    games: int = 0
    core_seconds: float = 0
    gpu_seconds: float = 0


class Net:
    """Layers being trained, and their running average, which is what plays."""

    def __init__(self, layers: Layers, device: Device, refresh: int) -> None:
        self.layers, self.average = ([device.put(layer) for layer in layers] for _ in range(2))
        self.optimisers = [Soap(layer, refresh) for layer in self.layers]

    def step(self, gradients: Layers, rate: float, decay: float, blend: float) -> None:
        for layer, average, optimiser, gradient in zip(
            self.layers, self.average, self.optimisers, gradients, strict=True
        ):
            layer *= 1 - rate * decay
            layer -= rate * optimiser.direction(gradient)
            average += blend * (layer - average)


class Learner:
    def __init__(self, recipe: Recipe, checkpoint: Path, device: Device) -> None:
        self.recipe, self.device, self.progress = recipe, device, Progress()
        self.points = device.put(np.outer((1, -1), recipe.points).astype(np.float32).ravel())
        chance = np.random.default_rng()
        sizes = {"large": (INPUTS, *recipe.units, OUTPUTS), "scout": (PLAIN_INPUTS, SCOUT_UNITS, 1)}
        if recipe.teacher:
            sizes["teacher"] = (INPUTS, *recipe.teacher, OUTPUTS)
        nets = {name: network.fresh(sizes[name], chance) for name in sizes}
        if checkpoint.exists():
            with np.load(checkpoint) as saved:
                self.progress = Progress(**json.loads(str(saved["progress"])))
                for name, shape in sizes.items():
                    source = name if f"{name}0" in saved else "large"
                    layers = [saved[f"{source}{index}"] for index in range(len(shape) - 1)]
                    nets[name] = network.widened(layers, shape, chance)
        self.nets = {name: Net(nets[name], device, recipe.refresh) for name in nets}

    def averages(self, playing: bool = False) -> dict[str, Layers]:
        """The nets of a weights file as NumPy arrays. For `playing`, any teacher stands in."""
        large = "teacher" if playing and self.recipe.teacher else "large"
        return {"large": self._average(large), "scout": self._average("scout")}

    def _average(self, name: str) -> Layers:
        return list(map(self.device.get, self.nets[name].average))

    def save(self, checkpoint: Path) -> None:
        """Keeps the averages only: training goes on from them as well as from anywhere."""
        arrays = {f"{name}{i}": a for name in self.nets for i, a in enumerate(self._average(name))}
        partial = checkpoint.with_suffix(".partial.npz")
        np.savez(partial, allow_pickle=False, progress=json.dumps(asdict(self.progress)), **arrays)
        partial.replace(checkpoint)

    def step(self, pairs: Array, contests: Array, heat: float) -> None:
        """One step on these batches, at this share of the usual rate."""
        recipe = self.recipe
        self.progress.steps += 1
        steps = self.progress.steps
        rate = heat * recipe.rate / (1 + steps / recipe.rate_steps) ** 0.5
        blend = 1 / (1 + recipe.averaging * steps)
        inputs = network.encode(field(pairs, LABEL, "board").reshape(-1, BOARD_SIZE), INPUTS)
        for name, net in self.nets.items():
            if name == "scout":
                net.step(_scouting_gradients(net.layers, contests), 4 * rate, 0, blend)
            else:
                gradients = self._judging_gradients(net.layers, inputs, pairs)
                net.step(gradients, rate, recipe.decay, blend)

    def _judging_gradients(self, layers: Layers, inputs: Array, pairs: Array) -> Layers:
        """Cross-entropy of the outcomes, and squared errors of cubeless and cubeful equities."""
        xp, points = self.device.xp, self.points
        labels = pairs.reshape(-1, LABEL.itemsize)
        activity = network.forward(layers, inputs)
        outputs = activity[-1]
        bits = xp.arange(OUTCOMES, device=self.device.name)
        possible = field(labels, LABEL, "possible")[:, None] >> bits & 1 > 0
        chances = _softmax(outputs[:, :OUTCOMES], possible)
        # A trace can push a small chance below zero, where cross-entropy has no minimum.
        wanted = field(labels, LABEL, "chances").clip(0) * possible
        wanted /= wanted.sum(axis=1, keepdims=True)
        equity = (chances * points).sum(axis=1)
        missed = (equity - (wanted * points).sum(axis=1)).reshape(-1, 2)
        # A play is chosen by differences alone, so what two rivals share of an error matters less.
        rivals = field(pairs[:, 1], LABEL, "is_rival") > 0
        apart = (missed[:, 1] - missed[:, 0]) * rivals
        # Certain results would otherwise drive the outputs ever further out.
        error = _RESTRAINT * outputs
        doubts = outputs[:, _DOUBTS].reshape(-1, 2, 2)
        between = _doubting(doubts[..., 0], apart[:, None] / _USUAL_ERRORS[0]) * rivals[:, None]
        alone = _doubting(doubts[..., 1], missed / _USUAL_ERRORS[1])
        error[:, _DOUBTS] += xp.stack([between, alone], 2).reshape(-1, 2)
        missed += self.recipe.rivalry * xp.stack([-apart, apart], 1)
        error[:, :OUTCOMES] += (
            chances - wanted + missed.reshape(-1, 1) * chances * (points - equity[:, None])
        )
        life = 0.5 + 0.5 * xp.tanh(outputs[:, OUTCOMES : OUTCOMES + HOLDINGS] / 2)
        gap = field(labels, LABEL, "gap")
        error[:, OUTCOMES : OUTCOMES + HOLDINGS] += (
            _LIFE * (life * gap - field(labels, LABEL, "premium")) * gap * life * (1 - life)
        )
        return network.backward(layers, activity, error, self.recipe.sparsity)


def _doubting(doubts: Array, errors: Array) -> Array:
    """It is zero on average where a doubt is the logarithm of the mean error, or of a floor."""
    return _DOUBTING * (1 - (abs(errors) + 0.1) * device_of(doubts).xp.exp(-doubts)).clip(-8)


def _scouting_gradients(layers: Layers, contests: Array) -> Layers:
    """Cross-entropy between the scout's choice of play and the large net's."""
    device, results = device_of(contests), field(contests, CONTESTS, "results")
    activity = network.forward(
        layers, network.encode(results.reshape(-1, BOARD_SIZE), PLAIN_INPUTS)
    )
    places = device.xp.arange(CONTEST, device=device.name)
    present = places < field(contests, CONTESTS, "count")[:, None]
    chosen = _softmax(activity[-1].reshape(-1, CONTEST), present)
    wanted = _softmax(field(contests, CONTESTS, "equity") / _TEMPERATURE, present)
    return network.backward(layers, activity, (chosen - wanted).reshape(-1, 1))


def _softmax(scores: Array, allowed: Array) -> Array:
    xp = device_of(scores).xp
    scores = xp.where(allowed, scores, -np.inf)
    # The floor keeps out subnormal numbers, which are slow.
    odds = xp.exp((scores - xp.amax(scores, axis=1, keepdims=True)).clip(-25)) * allowed
    return odds / odds.sum(axis=1, keepdims=True)
