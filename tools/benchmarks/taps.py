"""How long the page takes to answer a tap, beside the last release."""

import statistics

from playwright.sync_api import sync_playwright

from bgcore.rules import Turn
from tools.browser import DIST, SIZES, Board, Site, launch_options
from tools.released import released_site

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


def tap_through(board: Board, rounds: range) -> list[list[float]]:
    """Plays the roll by taps and takes it back, each time with other checkers."""
    game = board.game
    assert game.dice
    board.page.evaluate("window.taps = []")
    for number in rounds:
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
    sites = {"released": Site(released_site()), "ours": Site(DIST)}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        width, height = SIZES["desktop"]
        boards = {}
        for name, site in sites.items():
            page = browser.new_page(viewport={"width": width, "height": height}, has_touch=True)
            boards[name] = Board(page, site.url).open()
            boards[name].await_offline()
            page.evaluate(STOPWATCH)
        print(f"Chromium {browser.version}; milliseconds, median and 99th percentile")
        for title, position in POSITIONS.items():
            times: dict[str, list[list[float]]] = {name: [] for name in boards}
            for board in boards.values():
                board.open(f"position={position}&opponent=human")
            # Alternating, so that changes in the machine's load affect both alike.
            for first in range(0, ROUNDS, 5):
                for name, board in boards.items():
                    times[name] += tap_through(board, range(first, first + 5))
            for name, taken in times.items():
                print(f"{title:<28}{name:<9}{len(taken)} taps  {summary(taken)}")
    for site in sites.values():
        site.stop()


def summary(times: list[list[float]]) -> str:
    answered, drawn = (
        statistics.quantiles(each, n=100, method="inclusive") for each in zip(*times, strict=True)
    )
    return (
        f"answered {answered[49]:.1f}, {answered[98]:.1f}  drawn {drawn[49]:.1f}, {drawn[98]:.1f}"
    )


if __name__ == "__main__":
    main()
