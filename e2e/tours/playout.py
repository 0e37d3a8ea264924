"""Playing a position out: its tally, the table, a game's end, and the list under Study."""

from playwright.sync_api import expect

from bgcore.ui.app import routes
from bgcore.ui.app.messages import Back, Open
from bgcore.ui.playout.messages import Clearing, Play
from e2e.tour import command

LAST_ROLL = "standard:5,2:1:length=7:score=2-4"


def screens(board):
    page = board.open(f"playout={LAST_ROLL}").page
    expect(page.locator("#coach .playout b")).not_to_contain_text("…")
    yield "a position to play out"
    board.send(Play(0))
    yield "its table"
    command(board, "double", "resign 1", "next", "double", "resign 1")
    expect(page.locator("#result dd small")).to_be_visible()
    yield "a play-out's result"
    board.send(Play(1))
    board.rest()
    board.send(Back())
    page.click("#coach summary")
    yield "a tally"
    board.send(Open(Clearing()))
    yield "clearing a tally"
    page.keyboard.press("Escape")
    board.go_to("Study")
    board.send(routes.Follow({"playout": "on"}))
    page.locator(".playouts .board").wait_for()
    yield "the positions that have been played out"
    board.send(Back())
