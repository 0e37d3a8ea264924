"""The page's language need not be the browser's."""

import json

from bgcore.ui.app.routes import DownloadMatch, Follow


def test_a_stake_with_a_comma_on_the_german_page_in_an_english_browser(board):
    page = board.open("play=standard&opponent=human").page
    board.press("Menu", "Settings")
    page.select_option("[name=language]", "de")
    board.press("Schließen")
    board.send(Follow({"home": "on"}))
    board.choose(opponent="human", length="0")
    page.locator("summary").click()
    page.locator("[name=stake]").press_sequentially("0,50")
    board.press("Spielen", "Menü", "Teilen")
    with page.expect_download() as download:
        board.send(DownloadMatch("json"))
    assert page.evaluate("navigator.language") == "en-US"
    assert json.loads(download.value.path().read_text("utf-8"))["stake"] == 0.5
