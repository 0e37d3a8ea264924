"""The search, its results, and positions like one of them."""

from pathlib import Path

from playwright.sync_api import expect

from bgcore.ui.app import routes
from bgcore.ui.app.messages import Open
from bgcore.ui.search.state import KeepingResults, TapPattern
from bgcore.ui.shell.messages import Menu

REVIEWED = Path(__file__).parents[2] / "tests/samples/backup-3-index.jsonl.gz"


def screens(board):
    page = board.open("library").page

    def rest():
        expect(page.get_by_test_id("search")).to_have_attribute("data-waiting", "0")
        expect(page.locator("#search-results")).to_have_attribute("aria-busy", "false")

    page.get_by_test_id("library").locator("[type=file]").set_input_files(REVIEWED)
    page.locator("[data-press*=RestoreReport]").wait_for()
    board.open("find&pattern=:barx0&dice=21")
    rest()
    board.send(TapPattern("6"))
    page.locator("#search-filters summary").click()
    rest()
    yield "a search, with all of its filters"
    page.select_option("[name=dice]", "")
    page.fill("[name=notes]", "stay")
    expect(page.locator(".errors .note").first).to_be_visible()
    rest()
    board.send(Open(KeepingResults()))
    yield "keeping the results"
    page.keyboard.press("Escape")
    page.locator(".errors button").first.click()
    board.send(Open(Menu()))
    board.send(routes.FindSimilar())
    rest()
    yield "positions like this one"
