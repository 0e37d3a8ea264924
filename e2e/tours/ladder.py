"""A rated result, its picture, the ladder and the dice of all games."""

from bgcore.ui.app import routes
from bgcore.ui.app.messages import Open
from bgcore.ui.sharing.messages import ResultPicture


def screens(board):
    page = board.open("play=standard&opponent=intermediate&length=1").page
    board.type("resign 1")
    page.locator("#result .rated").wait_for()
    yield "a rated result"
    board.send(Open(routes.ShareResult()))
    page.locator(".poster").wait_for()
    yield "a result's picture"
    with page.expect_download() as download:
        board.send(ResultPicture("save"))
    assert download.value.suggested_filename == "result.png"
    page.keyboard.press("Escape")
    board.send(routes.Follow({"ladder": "on"}))
    page.get_by_test_id("ladder").wait_for()
    yield "the ladder"
    board.send(Open(routes.AllDice()))
    page.locator("#sheet-all-dice p + p").wait_for()
    yield "the dice of all games"
    page.keyboard.press("Escape")
