import numpy as np
import pytest

from bgcore.engine.calls import unpack_position
from bgcore.engine.host import WEIGHTS
from bgcore.rules import BAR, VARIANTS
from tools.training import network, selfplay
from tools.training.learner import Learner
from tools.training.recipe import Recipe
from tools.training.run import CHECKPOINT, CURVE, train

SMALL = Recipe(units=(64,), round_turns=800, batch=256, reuse=2, most_labels=16_000)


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


def test_skipping_zeros_gives_the_same_products():
    chance = np.random.default_rng(0)
    sparse = np.maximum(chance.normal(-1, 1, (600, 70)), 0).astype(np.float32)
    dense, error, gate = (chance.normal(size=(n, 128)).astype(np.float32) for n in (71, 600, 600))
    sums = dense[0] + sparse @ dense[1:]
    assert np.allclose(network.product(sparse, dense[1:], dense[0]), sums * (sums > 0), atol=1e-4)
    gated = network.product(sparse, dense[1:], dense[0], gate)
    assert np.allclose(gated, sums * (gate > 0), atol=1e-4)
    mean = np.vstack([error.mean(axis=0), sparse.T @ error / 600])
    assert np.allclose(network.gradient(sparse, error), mean, atol=1e-6)


def test_a_rival_is_another_play_of_the_same_roll():
    recipe, standard = Recipe(), VARIANTS["standard"]
    pairs = selfplay.play(recipe, (WEIGHTS / "standard.bin").read_bytes(), 1, 800).pairs
    rivalled = pairs[pairs["is_rival"][:, 1] > 0]
    assert len(pairs) > len(rivalled) > len(pairs) / 2
    for boards in rivalled["board"]:
        played, rival = (unpack_position(standard, board.tobytes()) for board in boards)
        assert played != rival
        # The side that waited can only have been hit.
        for point in range(1, BAR):
            assert played.mover[point] == rival.mover[point] or (
                played.mover[point] + rival.mover[point] == 1
            )
    assert pairs["chances"].sum(axis=2) == pytest.approx(1, abs=1e-3)
