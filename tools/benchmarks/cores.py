"""A review and a rollout on one core and on several, in the command and in the page.

It keeps itself to those cores, which needs Linux, and an otherwise idle machine.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from bgcore.api.runner import Runner
from bgcore.formats.files import write_match
from bgcore.rules import Settings
from tools.benchmarks.library import played
from tools.browser import Board, Site, launch_options

_POSITION = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5:62"
_PATIENCE = 600_000

Timed = tuple[float, str]
"""The seconds, and the answer."""


def command(words: list[str], cores: int) -> Timed:
    """With Python's start."""
    began = time.perf_counter()
    line = [sys.executable, "-m", "bgcore", *words, "--json", "--jobs", str(cores)]
    answer = subprocess.run(line, stdout=subprocess.PIPE, text=True, check=True).stdout
    return time.perf_counter() - began, answer


def apart(words: list[str], cores: int) -> Timed:
    """Seconds per command, with a whole one on each core: the best that the machine allows."""
    with ThreadPoolExecutor(cores) as threads:
        seconds, answer = max(threads.map(partial(command, words), [1] * cores))
    return seconds / cores, answer


def _until(board: Board, condition: str) -> None:
    """Playwright's own waits look only twice a second."""
    board.page.wait_for_function(f"() => {condition}", polling=50, timeout=_PATIENCE)


def page_review(match: Path, board: Board) -> Timed:
    library = board.page.get_by_test_id("library")
    board.page.goto(f"{board.url}#library")
    library.locator("input[type=file]").set_input_files(match, timeout=_PATIENCE)
    expect(library).to_have_attribute("data-matches", "1", timeout=_PATIENCE)
    board.await_offline()
    began = time.perf_counter()
    board.press("Review all")
    _until(board, "document.querySelector('[data-waiting=\"1\"]')")
    _until(board, "document.querySelector('[data-waiting=\"0\"]')")
    return time.perf_counter() - began, library.inner_text()


def page_rollout(board: Board) -> Timed:
    board.page.goto(f"{board.url}#position={_POSITION}")
    runs = "[...document.querySelectorAll('button')].some((each) => each.textContent === 'Stop')"
    board.page.get_by_role("button", name="Roll out").wait_for(timeout=_PATIENCE)
    board.await_offline()
    began = time.perf_counter()
    board.press("Roll out")
    _until(board, runs)
    _until(board, f"!{runs}")
    seconds = time.perf_counter() - began
    # Below the buttons, the plays are compared anew, which may not be done yet.
    return seconds, board.page.locator("#coach").inner_text().partition("Extend")[0]


def in_the_page(work: Callable[[Board], Timed], cores: int) -> Timed:
    site = Site()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(**launch_options()).new_page()
        page.add_init_script(
            f"Object.defineProperty(navigator, 'hardwareConcurrency', {{value: {cores}}})"
        )
        timed = work(Board(page, site.url))
    site.stop()
    return timed


def compare(name: str, work: Callable[[int], Timed], cores: int, rounds: int) -> None:
    """The best time of each, since other tenants of a machine only ever slow it down."""
    every, runs = sorted(os.sched_getaffinity(0)), []
    for count in (1, cores) * rounds:
        os.sched_setaffinity(0, every[:count])
        runs.append(work(count))
    os.sched_setaffinity(0, every)
    (alone, _first), (shared, _second) = min(runs[::2]), min(runs[1::2])
    answers = "the same answer" if len({run[1] for run in runs}) == 1 else "DIFFERENT answers"
    print(
        f"{name:<16}{alone:6.1f} s, {shared:6.1f} s: {alone / shared:.2f} times, {answers}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="build.py bench cores", description=__doc__)
    parser.add_argument("--cores", type=int, default=2)
    parser.add_argument("--length", type=int, default=25, help="of the match that is reviewed")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", choices=["command", "page"])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        match = Path(folder, "match.json")
        record = played(Runner(), Settings(length=arguments.length), 1)
        match.write_text(write_match(record, "json").text, "utf-8")
        works: dict[str, Callable[[int], Timed]] = {
            "commands apart": partial(apart, ["review", str(match)]),
            "command review": partial(command, ["review", str(match)]),
            "command rollout": partial(command, ["rollout", _POSITION]),
            "page review": partial(in_the_page, partial(page_review, match)),
            "page rollout": partial(in_the_page, page_rollout),
        }
        print(f"On one core, and on {arguments.cores}")
        for name, work in works.items():
            if name.startswith(arguments.only or ""):
                compare(name, work, arguments.cores, arguments.rounds)


if __name__ == "__main__":
    main()
