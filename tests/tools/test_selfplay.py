"""Self-play in steps is held to the kernel's own search, on the processor and on any GPU."""

import ctypes
import re
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec

import numpy as np
import pytest

from bgcore.rules import BAR, VARIANTS
from tests.checkpoints import trained
from tests.engine.boards import unpack_position
from tools.training import selfplay
from tools.training.__main__ import RUNS
from tools.training.devices import device_named, gpu_code, new_kernel, pointer, processor
from tools.training.recipe import Recipe
from tools.training.records import CONTESTS, LABEL, packed
from tools.training.weights import weights_file

NETS = ["standard", "dutch", "acey-deucey"]


@pytest.fixture(params=["cpu", "cuda"])
def device(request):
    if request.param == "cuda" and not (
        find_spec("torch") and __import__("torch").cuda.is_available()
    ):
        pytest.skip("there is no GPU with PyTorch")
    if request.param == "cuda":
        import_module("tools.training.gpu")
    return device_named(request.param)


def small(net, **changes):
    short = replace(Recipe.of(net), round_turns=256, round_length=16, in_steps=True)
    return replace(short, **changes)


def records(device, rows, record):
    return device.get(rows).view(record)[..., 0]


def searcher(nets, recipe):
    kernel, search = new_kernel(), packed(recipe)
    kernel.load(weights_file(**nets))
    kernel.library.bg_equity.restype = ctypes.c_float
    return lambda board, plies: kernel.library.bg_equity(pointer(search), board.tobytes(), plies)


def equities(labels, recipe):
    return labels["chances"] @ np.outer((1, -1), recipe.points).ravel()


def test_the_code_for_a_gpu_builds_with_every_step_that_is_run():
    python = "".join(file.read_text() for file in RUNS.parent.glob("*.py"))
    steps = set(re.findall(r'\.run\(\s*"(bg_\w+)"', python)) - {"bg_estimate", "bg_label_by_search"}
    assert steps == set(re.findall(r"\.entry (bg_\w+)", gpu_code().decode()))


@pytest.mark.parametrize("net", NETS)
def test_a_label_is_the_kernels_one_ply(device, net):
    recipe = small(net, trace=0, shortlist=4, acey_deucey_shortlist=4, named_shortlist=4)
    nets = trained(net)
    played = selfplay.play(recipe, device.name, **nets)
    labels, equity = records(device, played.pairs, LABEL).ravel(), searcher(nets, recipe)
    bare, searched = (np.array([equity(b, plies) for b in labels["board"]]) for plies in (0, 1))
    # Rounding, or a tie among the scout's scores, may put another play on a shortlist.
    assert abs(equities(labels, recipe) - searched).mean() < 0.001
    assert abs(labels["residual"] - (searched - bare)).mean() < 0.001
    assert abs(searched - bare).mean() > 0.003


@pytest.mark.parametrize("net", ["standard", "dutch"])
def test_the_kernels_search_gives_the_labels_that_the_steps_do(net):
    recipe = small(net)
    processor().load(**trained(net))
    stepped, _contests = selfplay.Tables(recipe, processor()).play()
    searched = stepped.copy()
    selfplay.label(recipe, stepped)
    selfplay.label(replace(recipe, in_steps=False), searched)
    one, other = (records(processor(), turns, LABEL)[:, :, 0] for turns in (stepped, searched))
    assert abs(one["residual"]).mean() > 0.003
    assert abs(one["chances"] - other["chances"]).mean() < 0.0002
    # The search finds the best play for each state of the cube, and the steps one for all.
    assert abs(one["premium"] - other["premium"]).mean() < 0.002


def test_shorter_lists_for_an_acey_deucey_cost_its_labels_little(device):
    recipe, nets = small("acey-deucey", trace=0), trained("acey-deucey")
    labels = records(device, selfplay.play(recipe, device.name, **nets).pairs, LABEL).ravel()
    equity = searcher(nets, recipe)
    lost = np.array([equity(board, 1) for board in labels["board"]]) - equities(labels, recipe)
    assert 0.0001 < lost.mean() < 0.004


@pytest.mark.parametrize("net", ["standard", "acey-deucey"])
def test_a_trace_carries_later_errors_back_to_the_start_of_their_game(device, net):
    recipe = small(net, round_turns=640, round_length=160)
    device.load(**trained(net))
    turns, _contests = selfplay.Tables(recipe, device).play()
    numbers = device.put(packed(recipe))
    bare = selfplay.label(recipe, turns)
    before = records(device, turns, LABEL)[:, :, 0]
    device.run("bg_add_traces", turns.shape[1], numbers, len(turns), bare, turns)
    added = equities(records(device, turns, LABEL)[:, :, 0], recipe) - equities(before, recipe)
    later = (before["residual"] + added) * np.where(before["again"], 1, -1) * (before["age"] > 0)
    # Where neither side can lose a gammon, the bear-off table may have ended the trace.
    checked = before["possible"][1:] & 0b110110 > 0
    assert added[:-1][checked] == pytest.approx(recipe.trace * later[1:][checked], abs=1e-5)
    assert (before["age"][1:] == 0).any()


def test_a_rival_is_another_play_of_the_same_roll(device):
    played = selfplay.play(small("standard"), device.name, **trained("standard"))
    pairs = records(device, played.pairs, LABEL)
    rivalled = pairs[pairs["is_rival"][:, 1] > 0]
    assert len(pairs) > len(rivalled) > len(pairs) / 2
    for boards in rivalled["board"]:
        one, rival = (unpack_position(VARIANTS["standard"], board.tobytes()) for board in boards)
        assert one != rival
        # The side that waited can only have been hit.
        for point in range(1, BAR):
            assert one.mover[point] == rival.mover[point] or (
                one.mover[point] + rival.mover[point] == 1
            )
    assert pairs["chances"].sum(axis=2) == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("races", [0, 1])
def test_games_go_on_as_races_only_as_often_as_the_recipe_says(device, races):
    recipe = small("standard", races=races, dealt_starts=0, round_turns=2048)
    device.load(**trained("standard"))
    tables = selfplay.Tables(recipe, device)
    boards = records(device, tables.play()[0], LABEL)["board"][:, :, 0].reshape(-1, 64)
    positions = (unpack_position(VARIANTS["standard"], board.tobytes()) for board in boards)
    assert all(position.contact for position in positions) == (not races)


def test_a_contest_holds_the_large_nets_opinions_with_the_best_first(device):
    recipe, nets = replace(small("dutch"), contests=0.9), trained("dutch")
    contests = records(device, selfplay.play(recipe, device.name, **nets).contests, CONTESTS)
    equity = searcher(nets, recipe)
    assert len(contests) > 100
    for contest in contests:
        boards = contest["results"].reshape(-1, 64)[: contest["count"]]
        opinions = contest["equity"][: contest["count"]]
        assert opinions == pytest.approx([-equity(board, 0) for board in boards], abs=0.02)
        assert opinions[0] == opinions.max()


@pytest.mark.parametrize(("net", "rate"), [("standard", 0.016), ("dutch", 0.006)])
def test_a_gpu_labels_in_steps_and_never_lowers_a_nets_rate(net, rate):
    recipe = Recipe.of(net).on_gpu
    assert (recipe.in_steps, recipe.rate) == (True, rate)
