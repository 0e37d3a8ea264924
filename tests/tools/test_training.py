import numpy as np
import pytest

from tools.training import network
from tools.training.learner import Learner
from tools.training.recipe import Recipe
from tools.training.run import CHECKPOINT, CURVE, train

SMALL = Recipe(units=(64,), round_labels=1200, batch=256, reuse=2, most_labels=16_000)


def test_the_gradients_match_a_numerical_check():
    chance = np.random.default_rng(0)
    layers = [layer.astype(float) for layer in network.fresh((5, 8, 3), chance)]
    inputs = chance.normal(size=(7, 5))

    def loss():
        return (network.forward(layers, inputs)[-1] ** 2).sum() / 2 / len(inputs)

    activity = network.forward(layers, inputs)
    for layer, gradient in zip(
        layers, network.backward(layers, activity, activity[-1]), strict=True
    ):
        for index in np.ndindex(layer.shape):
            before = loss()
            layer[index] += 1e-7
            assert (loss() - before) / 1e-7 == pytest.approx(gradient[index], abs=1e-5)
            layer[index] -= 1e-7


def test_a_widened_net_computes_the_same():
    chance = np.random.default_rng(0)
    layers, inputs = network.fresh((5, 8, 4, 3), chance), chance.normal(size=(7, 5))
    wider = network.widened(layers, (5, 16, 8, 3), chance)
    assert network.forward(wider, inputs)[-1] == pytest.approx(network.forward(layers, inputs)[-1])


def test_a_run_resumes_from_its_checkpoint(tmp_path):
    train(SMALL, tmp_path, workers=1, seconds=0.1)
    first = Learner(SMALL, tmp_path / CHECKPOINT)
    train(SMALL, tmp_path, workers=1, seconds=0.1)
    second = Learner(SMALL, tmp_path / CHECKPOINT)
    assert second.progress.steps > first.progress.steps > 0
    assert second.weights() != first.weights()
    assert len((tmp_path / CURVE).read_text().splitlines()) == 3


@pytest.mark.parametrize("turned", [False, True])
def test_skipping_zeros_gives_the_same_product(turned):
    chance = np.random.default_rng(0)
    sparse = np.maximum(chance.normal(-1, 1, (300, 70)), 0).astype(np.float32)
    dense = chance.normal(size=(300 if turned else 70, 128)).astype(np.float32)
    plain = (sparse.T if turned else sparse) @ dense
    assert network.product(sparse, dense, turned=turned) == pytest.approx(plain, abs=1e-4)
