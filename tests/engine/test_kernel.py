import gzip
import json
import shutil
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bgcore.engine.calls import Depth, EngineError, judge, pack_position
from bgcore.engine.nets import CHECKSUMS
from bgcore.engine.stakes import stakes_for
from bgcore.engine.trials import FirstTurn, TrialSettings, play_trials
from bgcore.engine.wasm_kernel import WEIGHTS, WasmKernel
from bgcore.formats import format_position, parse_position
from bgcore.rules import VARIANTS, Settings, plays
from tests.engine.boards import unpack_position
from tests.games import random_match
from tools import compiler
from tools.native import NativeKernel
from tools.training import network
from tools.training.weights import INPUTS, OUTPUTS, PLAIN_INPUTS, weights_file

STANDARD = (WEIGHTS / "standard.bin").read_bytes()


def plays_request(game):
    head = struct.pack("<2I", *game.dice)
    return head + pack_position(game.position)


def kernel_plays(kernel, game):
    reply = kernel.call("bg_plays", plays_request(game))
    boards = (reply[at : at + 64] for at in range(0, len(reply), 64))
    results = (unpack_position(game.settings.variant, board).flipped() for board in boards)
    return sorted(format_position(result) for result in results if result != game.position)


def moments(settings, seed):
    return [entry.before for entry in random_match(settings, seed, games=1).games[0].entries]


def judging(game, plies, tail=0):
    return judge([game.position], stakes_for(game, game.turn), Depth(plies, tail=tail))


def test_the_reference_plays(kernel, reference):
    with gzip.open(reference / "plays.jsonl.gz") as lines:
        cases = [json.loads(line) for line in lines]
    assert len(cases) >= 6000
    for case in cases:
        assert kernel_plays(kernel, parse_position(case["position"])) == sorted(case["results"])


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
@given(seed=st.integers(0, 2**32))
def test_its_plays_equal_pythons(kernel, variant, seed):
    for game in moments(Settings(variant), seed)[seed % 3 :: 3]:
        if game.dice:
            listed = plays(game.position, game.dice)
            assert kernel_plays(kernel, game) == sorted(format_position(p.position) for p in listed)


def test_the_native_and_webassembly_builds_agree(kernel):
    native = NativeKernel(compiler.native())
    native.load(STANDARD)
    games = moments(Settings(length=7), 1) + moments(Settings(jacoby=True), 2)
    # Deeper down, rounding may tip a choice between two equal plays.
    for plies, tolerance, every in ((0, 1e-4, 1), (1, 2e-3, 5), (2, 2e-3, 25)):
        for game in games[::every]:
            (ours,), (theirs,) = (each.think(judging(game, plies)) for each in (kernel, native))
            assert [*ours.chances, *ours[1:5], *ours.doubt] == pytest.approx(
                [*theirs.chances, *theirs[1:5], *theirs.doubt], abs=tolerance
            )


def test_where_all_rolls_do_the_same_a_tail_is_as_good_as_a_ply(kernel):
    game = parse_position("standard:16,15,14,6x2,5x2,4x2,3x2,2x2,1x2:bar,3x4,2x3:cube=off")
    (plain,), (tailed,), (deeper,) = (
        kernel.think(judging(game, *depth)) for depth in ((2, 0), (2, 1), (3, 0))
    )
    assert tailed.best == pytest.approx(deeper.best, abs=1e-5)
    assert tailed.best != pytest.approx(plain.best, abs=1e-5)


def test_tails_repeat_and_give_chances(kernel):
    for game in moments(Settings(), 3)[::12]:
        (first,), (second,) = (kernel.think(judging(game, 2, tail=4)) for _ in range(2))
        assert first == second
        assert min(first.chances) >= 0
        assert sum(first.chances) == pytest.approx(1)


@pytest.mark.skipif(not shutil.which("gcc"), reason="the sanitizers come with gcc")
def test_it_runs_clean_under_the_sanitizers(tmp_path):
    program = tmp_path / "replay"
    sources = [*compiler.KERNEL.glob("*.c"), Path(__file__).with_name("replay.c")]
    flags = ["-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", *compiler.WARNINGS]
    subprocess.run(
        ["gcc", *flags, f"-I{compiler.KERNEL}", *sources, "-o", program, "-lm"], check=True
    )
    crowded = "acey-deucey:hand,24,23,21,20,18,17,15,14,12,11,9,8,6,5:handx15:11"
    games = [parse_position(text) for text in (crowded, "standard:6x15:6x15", "standard:6x5:")]
    games += map(parse_position, ("standard:6,5,2x3:6,4,1:length=7", "standard:9,8x2,6x12:3x4"))
    for variant in VARIANTS.values():
        games += moments(Settings(variant, length=5), 4)[::7]
    calls = [(0, STANDARD[:-1]), (0, STANDARD), (1, bytes(72)), (2, b"\xff" * 300)]
    calls += [(1, plays_request(game)) for game in games if game.dice]
    calls += [(2, next(judging(game, 1 + (index % 40 == 39)))) for index, game in enumerate(games)]
    calls += [(2, next(judging(game, 2, tail=3))) for game in games[2::20]]
    searched = TrialSettings(2, 2, cut_off=3)
    calls += [(2, next(play_trials(g, FirstTurn.BEST, searched, range(1)))) for g in games[3::20]]
    script = b"".join(struct.pack("<2I", which, len(data)) + data for which, data in calls)
    run = subprocess.run(
        [program], input=script, capture_output=True, env={"ASAN_OPTIONS": "detect_leaks=0"}
    )
    assert (run.returncode, run.stderr) == (0, b"")
    sizes = [int(size) for size in run.stdout.split()]
    assert sizes[:4] == [-2, 0, -1, -1]
    assert len(sizes) == len(calls)
    assert min(sizes[4:]) > 0


@pytest.mark.parametrize(
    "weights",
    [
        b"",
        STANDARD[:-2],
        STANDARD + b"\0\0",
        STANDARD[:999] + b"?!" + STANDARD[1001:],
        STANDARD * 9,
    ],
    ids=["empty", "short", "long", "changed", "huge"],
)
def test_damaged_weights_are_refused(weights):
    kernel = WasmKernel(compiler.wasm())
    with pytest.raises(EngineError, match="damaged"):
        kernel.load(weights)
    with pytest.raises(EngineError, match="no weights"):
        kernel.think(judging(parse_position("standard:6:6"), 0))


def test_a_net_with_fewer_inputs_ignores_the_last():
    chance = np.random.default_rng(0)
    sizes = (260, 64, OUTPUTS)
    fewer, scout = network.fresh(sizes, chance), network.fresh((PLAIN_INPUTS, 64, 1), chance)
    padded = network.widened(fewer, (INPUTS, *sizes[1:]), chance)
    kernel, verdicts = WasmKernel(compiler.wasm()), []
    for large in (fewer, padded):
        kernel.load(STANDARD)
        kernel.load(weights_file(large, scout))
        verdicts.append(kernel.think(judging(parse_position("standard:24x2,8x13:24x2,6x13"), 1)))
    assert verdicts[0] == verdicts[1]


def test_it_keeps_to_its_size_and_memory(kernel):
    assert len(gzip.compress(compiler.wasm().read_bytes())) + len(gzip.compress(STANDARD)) < 10**6
    # More than half of it is the table of endings, of which little is ever touched.
    assert kernel.memory.data_len(kernel.store) < 52 * 2**20


def test_the_engines_name_follows_its_weights():
    headers = {file.name: file.read_bytes()[8:12] for file in WEIGHTS.glob("*.bin")}
    assert {name: header[::-1].hex() for name, header in headers.items()} == CHECKSUMS


@pytest.mark.parametrize("fields", ["", ":cube=2:owner=opponent", ":length=5:score=1-3"])
def test_a_search_roll_by_roll_equals_the_kernels_own(kernel, fields):
    game = parse_position("standard:bar,6x2,2x3:6x2,5x2,4x2,3x2,8,2" + fields)
    (apart,) = kernel.think(judging(game, 3, tail=1))
    request = bytearray(next(judging(game, 2, tail=1)))
    request[-72] = 3  # The plies.
    whole = struct.unpack("<9f", kernel.call("bg_judge", bytes(request))[4:40])
    assert [*apart.chances, *apart[1:4]] == pytest.approx(whole, abs=1e-4)
