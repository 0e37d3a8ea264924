"""Takes the pictures in docs/pictures from the site in dist/: `python -m tools.pictures`."""

from pathlib import Path

from playwright.sync_api import Browser, expect, sync_playwright

from tools.browser import OFFLINE_ON_REQUEST, SIZES, Board, Site, launch_options

ROOT = Path(__file__).resolve().parents[1]
MATCH = ROOT / "tests/formats/samples/club.mat"
PHONE = 390, 844
POSITION = "standard:24x2,13x4,8x3,6x4,5x2:24,21,13x4,9,8x3,6x5:42:length=5"


def new_board(browser: Browser, site: Site, size: tuple[int, int]) -> Board:
    width, height = size
    page = browser.new_page(
        viewport={"width": width, "height": height}, locale="en", reduced_motion="reduce"
    )
    page.set_default_timeout(120_000)
    page.add_init_script(OFFLINE_ON_REQUEST)
    return Board(page, site.url).open()


def take(board: Board, name: str) -> None:
    expect(board.page.locator('[aria-busy="true"]')).to_have_count(0, timeout=120_000)
    board.page.mouse.move(0, 0)
    board.page.screenshot(path=ROOT / f"docs/pictures/{name}.jpg", quality=80)


def on_a_phone(board: Board) -> None:
    take(board, "home-phone")
    board.open(f"position={POSITION}&opponent=expert").rest()
    take(board, "play")
    board.press("Hint")
    board.page.get_by_role("button", name="Play it").wait_for()
    take(board, "hint")


def on_a_desktop(board: Board) -> None:
    take(board, "home")
    board.go_to("Study", "Open")
    board.page.locator("#sheet input[type=file]").first.set_input_files(MATCH)
    board.page.locator("#sheet-seat").wait_for()
    board.page.keyboard.press("Escape")
    board.press("Menu")
    board.page.locator("#sheet-menu").get_by_role("button", name="Review").click()
    # The report's first entry is an error, which opens on the desk with its reason.
    board.page.locator("#sheet-report .entry").first.click()
    # The table of scores fills from the bottom up.
    board.page.locator(".scores tbody tr:first-child td:last-child button").wait_for()
    take(board, "desk")


def main() -> None:
    site = Site()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        on_a_phone(new_board(browser, site, PHONE))
        on_a_desktop(new_board(browser, site, SIZES["desktop"]))
    site.stop()


if __name__ == "__main__":
    main()
