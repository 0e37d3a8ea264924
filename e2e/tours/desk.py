"""The study desk."""

from pathlib import Path

from playwright.sync_api import expect

from bgcore.ui.app import routes
from bgcore.ui.app.messages import Back, Open
from bgcore.ui.desk import messages as m
from bgcore.ui.shell.messages import Menu

BLITZ = "standard:24x2,13x4,8x2,6x3,4x2,1x2:bar,22,13x5,8x3,6x5:length=7:score=2-3"
RACE = "standard:10x2,8x3,6x4,5x3,4x3:11x3,10x2,6x4,5x3,4x3"
CLUB = Path(__file__).parents[2] / "tests" / "formats" / "samples" / "club.mat"


def settled(board):
    expect(board.page.locator(".analysis h2").first).to_be_visible(timeout=60_000)
    expect(board.page.locator(".analysis [aria-busy]")).to_have_count(0, timeout=60_000)


def tab(board, name, shows):
    """What has a place of its own in this window has no tab."""
    board.page.locator(".tabs").wait_for()
    if board.page.locator(f".tabs [data-press*='{name}']").count():
        board.send(m.ShowTab(name))
    expect(board.page.locator(shows).first).to_be_visible(timeout=60_000)


def rollout_settings(board):
    board.send(Open(Menu()))
    board.send(Open(m.Rollouts()))


def screens(board):
    page = board.page
    settled(board.open(f"position={BLITZ}"))
    expect(page.locator(".window")).to_be_visible()
    yield "a cube"
    tab(board, "scores", ".scores tbody tr:first-child td:last-child button")
    yield "its scores"
    tab(board, "rolls", ".rolls small")
    yield "its rolls"
    tab(board, "what-if", ".flips button")
    page.locator(".flips button").first.click()
    expect(page.locator(".was")).to_be_visible()
    yield "what if"
    settled(board.open(f"position={RACE}"))
    tab(board, "race", ".tool .figures")
    yield "a race"
    rollout_settings(board)
    page.locator("[name=trials]").fill("6")
    page.keyboard.press("Enter")
    rollout_settings(board)
    expect(page.locator("#sheet-rollouts section")).to_be_visible(timeout=60_000)
    yield "a rollout's settings"
    board.send(Back())
    page.keyboard.press("Escape")
    board.go_to("Study")
    board.send(Open(routes.OpenSource()))
    page.locator("#sheet input[type=file]").first.set_input_files(CLUB)
    expect(page.locator("#sheet-seat")).to_be_visible()
    page.keyboard.press("Escape")
    board.send(routes.Review())
    expect(page.locator("#sheet-report")).to_be_visible(timeout=60_000)
    board.send(Back())
    page.keyboard.press("Home")
    tab(board, "choices", ".choices")
    yield "a play"
    board.send(Open(m.Note()))
    yield "a note"
    board.send(Back())
    tab(board, "rolls", ".rolls")
    yield "two plays"
