"""The engine's speed in three hosts, and with --referee its strength beside GNU Backgammon."""

import argparse
import random
import time
from itertools import islice
from pathlib import Path
from typing import cast

from playwright.sync_api import sync_playwright

from bgcore.engine.calls import Depth, Kernel, judge
from bgcore.engine.levels import LEVELS
from bgcore.engine.stakes import stakes_for
from bgcore.engine.wasm_kernel import WEIGHTS, WasmKernel
from bgcore.rules import Phase, Settings
from tools import compiler
from tools.benchmarks import referee
from tools.benchmarks.games import expert_games
from tools.browser import Board, Site, launch_options
from tools.native import NativeKernel

_POSITIONS = 200
_SETS = ("money", "match", "backgames")
_IN_THE_WORKER = """async (requests) => {
    const ask = (request) => backgammonHost.judge(0, "standard.bin", Uint8Array.from(request));
    await ask(requests.at(-1));
    let evaluations = 0;
    const began = performance.now();
    for (const request of requests) {
        evaluations += new Uint32Array((await ask(request)).buffer, 0, 1)[0];
    }
    return evaluations / (performance.now() - began) * 1000;
}"""


def searches(kernel: Kernel) -> list[bytes]:
    """Two-ply searches of positions from the engine's own games."""
    logs = expert_games(kernel, Settings(cube=False), random.Random(1))
    moments = (entry.before for log in logs for entry in log.entries)
    games = (game for game in moments if game.phase is Phase.ROLL and game.position.contact)
    return [
        cast(bytes, next(judge([game.position], stakes_for(game, game.turn), Depth(2))))
        for game in islice(games, _POSITIONS)
    ]


def speed(kernel: Kernel, weights: bytes, requests: list[bytes]) -> float:
    kernel.load(weights)
    began = time.perf_counter()
    evaluations = sum(
        int.from_bytes(kernel.call("bg_judge", each)[:4], "little") for each in requests
    )
    return evaluations / (time.perf_counter() - began)


def report_speed() -> None:
    weights, wasm = (WEIGHTS / "standard.bin").read_bytes(), WasmKernel(compiler.wasm())
    wasm.load(weights)
    requests = searches(wasm)
    print("Evaluations a second in two-ply searches, with all other work of the search included")
    print(f"  native    {speed(NativeKernel(compiler.native()), weights, requests):9,.0f}")
    print(f"  wasmtime  {speed(wasm, weights, requests):9,.0f}")
    site = Site()
    with sync_playwright() as playwright:
        board = Board(playwright.chromium.launch(**launch_options()).new_page(), site.url).open()
        board.await_offline()
        print(
            "  Chromium  "
            f"{board.page.evaluate(_IN_THE_WORKER, [list(each) for each in requests]):9,.0f}"
        )
    site.stop()


def report_strength(arguments: argparse.Namespace) -> None:
    print("PR ± its standard error, and the time of a decision")
    for name in arguments.sets:
        cases = referee.read_set(arguments.referee / f"referee-{name}.jsonl.gz", arguments.every)
        print(f"{name}, {len(cases)} positions", flush=True)
        for level in arguments.levels:
            print(f"  {level:<14}{referee.ours(cases, level, arguments.weights)}", flush=True)
        for plies in arguments.gnubg if referee.GNUBG else ():
            print(f"  gnubg {plies}-ply   {referee.gnubg(cases, plies)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="build.py bench engine", description=__doc__)
    parser.add_argument("--referee", type=Path, metavar="DIR", help="holds referee-SET.jsonl.gz")
    parser.add_argument("--sets", nargs="*", default=_SETS)
    parser.add_argument("--levels", nargs="*", choices=LEVELS, default=list(LEVELS))
    parser.add_argument("--gnubg", nargs="*", type=int, default=[0, 2], metavar="PLIES")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="use every Nth decision")
    parser.add_argument("--weights", type=Path, help="score this net in place of the released one")
    parser.add_argument("--no-speed", action="store_true")
    arguments = parser.parse_args()
    if not arguments.no_speed:
        report_speed()
    if arguments.referee:
        report_strength(arguments)


if __name__ == "__main__":
    main()
