"""A timed question by keyboard, its working, the chart and the match equity table."""

from playwright.sync_api import expect

RACE = "standard:bar,24,13x4,8x3,6x3,5x2,2:24x2,13x4,8x2,6x5,4x2"


def screens(board):
    page = board.open("drills").page
    page.locator(".drill-cards").wait_for()
    board.open(f"drills=pips&positions={RACE}%20{RACE}")
    page.locator("form.figure input").tap()
    yield "a pip count to give"
    page.keyboard.type(" 155")
    page.keyboard.press("Enter")
    expect(page.locator("#coach .right-figure b")).to_have_text("155")
    yield "a pip count, point by point"
    expect(page.locator("#shields > *")).to_have_count(0)
    page.keyboard.press("Enter")
    # On a touch screen the box does not take the focus, but keys still reach it.
    page.keyboard.type("16")
    expect(page.locator("form.figure input")).to_have_value("16")
    page.keyboard.press("Escape")
    expect(page.locator(".drill-cards .trend li")).to_have_count(1)
    yield "the drills, with a chart"
    board.open("equities&away=3.5")
    expect(page.locator(".equity-table [aria-current]")).to_be_visible()
    yield "the match equity table"
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
