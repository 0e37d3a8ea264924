"""How long the page takes to answer a tap: `python3 build.py bench taps`."""

import statistics

from playwright.sync_api import sync_playwright

from bgcore.rules import Turn
from tools.browser import SIZES, Board, Site, launch_options

POSITIONS = {
    "standard, opening 3-1": "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5:31",
    "standard, middle game 2-2": "standard:24,22,13x3,11,9,8x2,7,6x3,5x2:24,21,13x4,8x3,6x4,4x2:22",
    "Acey-Deucey, spread 1-1": "acey-deucey:hand,24,23,21,20,18,17,15,14,12,11,9,8,6,5:handx15:11",
}
ROUNDS = 40

# From the page getting the touch until the new board is laid out, and until a frame has shown it.
STOPWATCH = """() => {
    let began;
    addEventListener("pointerup", () => (began = performance.now()), true);
    addEventListener("pointerup", () => {
        document.getElementById("board").getBBox();
        const start = began, answered = performance.now() - start;
        const drawn = () => taps.push([answered, performance.now() - start]);
        requestAnimationFrame(() => setTimeout(drawn));
    });
}"""


def tap_through(board: Board, rounds: int) -> list[list[float]]:
    """Plays the roll by taps and takes it back, each time with other checkers."""
    game = board.game
    assert game.dice
    board.page.evaluate("window.taps = []")
    for number in range(rounds):
        turn = Turn.begin(game.position, game.dice)
        while steps := turn.next_steps():
            source = steps[number * 5 % len(steps)].source
            turn = next(turn.continuations(source))
            board.tap(board.area(source), touch=True)
            board.page.wait_for_timeout(60)
        assert "Tap the dice to confirm" in board.status.inner_text()
        for _ in turn.steps:
            board.page.keyboard.press("u")
    times: list[list[float]] = board.page.evaluate("taps")
    return times


def main() -> None:
    site = Site()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        width, height = SIZES["desktop"]
        page = browser.new_page(viewport={"width": width, "height": height}, has_touch=True)
        board = Board(page, site.url).open()
        board.await_offline()
        page.evaluate(STOPWATCH)
        print(f"Chromium {browser.version}; milliseconds, median and 99th percentile")
        for name, position in POSITIONS.items():
            times = tap_through(board.open(f"position={position}&opponent=human"), ROUNDS)
            answered, drawn = (
                statistics.quantiles(c, n=100, method="inclusive") for c in zip(*times, strict=True)
            )
            print(
                f"{name:<30} {len(times)} taps  answered {answered[49]:.1f}, {answered[98]:.1f}"
                f"  drawn {drawn[49]:.1f}, {drawn[98]:.1f}"
            )
    site.stop()


if __name__ == "__main__":
    main()
