"""Memory and the time of a tap, after 10 and after 100 games of one money session in one tab."""

import random
import statistics
from itertools import islice

from playwright.sync_api import Browser, sync_playwright

from bgcore.engine.wasm_kernel import WEIGHTS
from bgcore.rules import Settings
from bgcore.rules.match import GameLog
from tools.benchmarks.games import expert_games
from tools.benchmarks.rivals import kernel_with
from tools.benchmarks.taps import STOPWATCH
from tools.browser import SIZES, Board, Site, commands_for, launch_options

GAMES, TURNS = (10, 100), 40
_WATCH_PYTHON = """const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (source, imports) => {
    const made = await instantiate(source, imports);
    window.pythonMemory = made.instance.exports.memory ?? imports.env.memory;
    return made;
}"""


def after(browser: Browser, site: Site, games: list[GameLog]) -> Board:
    """A tab in which these have been played, each with a hint, so that the engine takes part."""
    width, height = SIZES["desktop"]
    page = browser.new_page(viewport={"width": width, "height": height}, has_touch=True)
    page.add_init_script(_WATCH_PYTHON)
    board = Board(page, site.url).open("play=standard&opponent=human&length=0&dice=manual")
    for log in games:
        commands = commands_for(log)
        board.type_all([*commands[:7], "hint"])
        page.wait_for_selector("#aloud p, #coach .quiet", state="attached")
        board.type_all(commands[7:])
    page.evaluate(STOPWATCH)
    return board


def megabytes(board: Board) -> float:
    """All of Python's memory, and what JavaScript and the DOM use."""
    session = board.page.context.new_cdp_session(board.page)
    session.send("HeapProfiler.collectGarbage")
    heap = session.send("Runtime.getHeapUsage")
    python = board.page.evaluate("pythonMemory.buffer.byteLength")
    return float(python + heap["usedSize"] + heap["embedderHeapUsedSize"]) / 10**6


def tap(board: Board, area: str) -> list[float]:
    board.page.evaluate("window.taps = []")
    board.tap(area, touch=True)
    board.page.wait_for_timeout(80)
    times: list[float] = board.page.evaluate("taps[0]")
    return times


def play_turn(board: Board, chance: random.Random, times: dict[str, list[list[float]]]) -> None:
    board.type_all([f"roll {chance.randint(4, 6)} {chance.randint(1, 3)}"])
    board.rest()
    steps = board.page.locator("#steps button")
    if steps.count():
        while steps.count():
            source = (steps.first.get_attribute("data-value") or "").split()[0]
            times["step"].append(tap(board, board.area(int(source))))
        times["confirmation"].append(tap(board, "dice"))


def main() -> None:
    endless = expert_games(
        kernel_with(WEIGHTS / "standard.bin"), Settings(cube=False), random.Random(1)
    )
    site, games = Site(), list(islice(endless, max(GAMES)))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        boards = [after(browser, site, games[:count]) for count in GAMES]
        few, many = map(megabytes, boards)
        print(f"Memory after {GAMES} games: {few:.1f} and {many:.1f} MB ({many / few:.2f})")
        # The two tabs take turns at the same game, so that both meet the same machine.
        times: list[dict[str, list[list[float]]]] = [
            {"step": [], "confirmation": []} for _ in GAMES
        ]
        for turn in range(TURNS):
            for board, taken in zip(boards, times, strict=True):
                play_turn(board, random.Random(turn), taken)
    site.stop()
    for kind in times[0]:
        for column, name in enumerate(("answered", "drawn")):
            few, many = (statistics.median(row[column] for row in each[kind]) for each in times)
            print(f"A {kind} is {name} in {few:.1f} and {many:.1f} ms ({many / few:.2f})")


if __name__ == "__main__":
    main()
