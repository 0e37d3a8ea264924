import gzip
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from bgcore.formats import format_position, parse_position
from tests.checkpoints import trained
from tests.engine.boards import unpack_position
from tools.training import network
from tools.training.devices import new_kernel, processor
from tools.training.learner import Learner
from tools.training.recipe import Recipe
from tools.training.run import CHECKPOINT, CURVE, WEIGHTS, Pool, train
from tools.training.solution import CENTRED, Solution, solve
from tools.training.starts import starts
from tools.training.weights import INPUTS, compressible, weights_file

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


def test_a_net_is_not_narrowed():
    chance = np.random.default_rng(0)
    with pytest.raises(ValueError, match=r"units of \[8, 4\] or more"):
        network.widened(network.fresh((5, 8, 4, 3), chance), (5, 4, 4, 3), chance)


def test_a_run_resumes_from_its_checkpoint(tmp_path):
    train(SMALL, tmp_path, processor(), workers=1, seconds=0.1)
    first = Learner(SMALL, tmp_path / CHECKPOINT, processor())
    train(SMALL, tmp_path, processor(), workers=1, seconds=0.1)
    second = Learner(SMALL, tmp_path / CHECKPOINT, processor())
    assert second.progress.steps > first.progress.steps > 0
    assert weights_file(**second.averages()) != weights_file(**first.averages())
    assert len((tmp_path / CURVE).read_text().splitlines()) == 3


def test_a_teacher_plays_and_is_kept_but_stays_out_of_the_weights_file(tmp_path):
    recipe = replace(SMALL, teacher=(128,))
    train(recipe, tmp_path, processor(), workers=1, seconds=0.1)
    learner = Learner(recipe, tmp_path / CHECKPOINT, processor())
    playing, own = (learner.averages(playing)["large"][0] for playing in (True, False))
    assert (playing.shape[1], own.shape[1]) == (128, 64)
    assert not np.allclose(playing[:, :64], own)
    assert (tmp_path / WEIGHTS).read_bytes() == weights_file(**compressible(**learner.averages()))


def test_rounding_makes_a_net_smaller_and_leaves_its_outputs():
    recipe = Recipe.of("standard")
    nets = trained("standard")
    rounded = compressible(**nets)
    before, after = (len(gzip.compress(weights_file(**each))) for each in (nets, rounded))
    assert after < 0.85 * before
    inputs = network.encode(starts(recipe, 200, Random(1)), INPUTS)
    before, after = (network.forward(each["large"], inputs)[-1] for each in (nets, rounded))
    assert abs(after - before).mean() < 0.01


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


def test_a_pool_gives_only_its_newest_rows():
    pool = Pool(processor(), 10)
    for first in (0, 7, 14):
        pool.add(np.arange(first, first + 7))
    assert set(pool.sample(500, newest=4)) == {17, 18, 19, 20}
    assert set(pool.sample(500, newest=99)) == set(range(11, 21))


@pytest.mark.parametrize("net", ["standard", "hypergammon", "dutch"])
def test_dealt_starts_are_unfinished_positions_of_their_rule_set(net):
    recipe = Recipe.of(net).drill
    boards = {board.tobytes() for board in starts(recipe, 300, Random(1))}
    assert len(boards) > 290
    for board in boards:
        position = unpack_position(recipe.variants[0], board)
        assert not position.finished
        assert parse_position(format_position(position)).position == position


@pytest.mark.full
def test_one_sweep_solves_the_races_of_hypergammon(tmp_path):
    solve(tmp_path / "table.npy", settled=10)
    solution = Solution(new_kernel().library, np.load(tmp_path / "table.npy", mmap_mode="r"))
    (tmp_path / "table.npy").unlink()

    def solved(checkers):
        return solution[parse_position(f"hypergammon:{checkers}").position]

    assert solved("5,2:1")["no_double"][CENTRED] == pytest.approx(2 / 36, abs=1e-6)
    assert solved("5,2:1")["best"][CENTRED] == pytest.approx(4 / 36, abs=1e-6)
    assert solved("1:12,2,1")["points"] == pytest.approx(2)
    assert solved("1:22,2,1")["points"] == pytest.approx(3)
