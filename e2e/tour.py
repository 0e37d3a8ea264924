"""Goes through every screen, in any language. Each step yields the screen's name."""

from playwright.sync_api import expect

NAMES = "white=Maximiliane+Papadopoulou&black=Konstantinos+Yılmazoğlu".replace("+", "%20")
MIDDLE = "standard:bar,24,13x4,8x3,6x4,5x2:24x2,13x4,8x2,6x5,4x2"


def click(board, intent, value=None):
    valued = "" if value is None else f'[data-value="{value}"]'
    board.page.locator(f'[data-intent="{intent}"]{valued}:not([inert] *)').first.click()


def command(board, *lines):
    for line in lines:
        board.await_turn()
        board.page.fill("#command", line)
        board.page.press("#command", "Enter")
    board.rest()
    board.page.focus("#table")


def playing(board):
    page = board.page
    board.open(f"play=standard&length=11&dice=manual&clock=on&touch_move=on&{NAMES}")
    yield "manual dice"
    command(board, "roll 6 5", "24/13", "roll 2 1", "6/1")
    yield "a refusal"
    command(board, "read")
    yield "the position read"
    command(board, "13/11 6/5", "resign 3")
    yield "a resignation"
    command(board, "accept")
    yield "a result"
    board.open(f"position={MIDDLE}:jacoby=on:beavers=on&opponent=human")
    yield "to roll"
    command(board, "double")
    yield "a double"
    board.open("position=dutch:handx12,22x3:handx11,bar,20x3:64&opponent=intermediate")
    yield "Dutch"
    page.keyboard.press("Tab")
    yield "the steps"
    board.open("position=acey-deucey-bar-first:hand,10,1x13:6x3,5x3,4x3:choose&opponent=human")
    yield "a double to name"
    board.open(f"position={MIDDLE}:42:length=7:score=6-3:crawford=game&opponent=world-class")
    command(board, "hint")
    expect(page.locator("#aloud p")).to_have_count(1)
    yield "a hint"
    click(board, "sheet", "menu")
    click(board, "sheet", "settings")
    page.check("[name=tutor]")
    page.keyboard.press("Escape")
    command(board, "bar/23 6/2")
    yield "the tutor"
    click(board, "insist")
    command(board, "review")
    expect(page.locator("#sheet-report")).to_be_visible()
    page.locator("#sheet .entry").first.click()
    yield "a review"


def sheets(board):
    """It goes on where `playing` ends."""
    page = board.page
    click(board, "sheet", "report")
    yield "the report"
    for name in (
        *("moves", "share", "dice", "play-from", "open", "rules/standard"),
        *("settings", "keys", "practice", "matches"),
    ):
        page.keyboard.press("Escape")
        click(board, "sheet", "menu")
        click(board, "sheet", name)
        expect(page.locator("#sheet .body > *").first).to_be_attached()
        yield name
    page.locator("#sheet .shelf .round").first.click()
    yield "one match"
    page.keyboard.press("Escape")
    click(board, "sheet", "menu")
    yield "the menu"
    click(board, "edit")
    yield "the editor"
    click(board, "edit-cancel")
    click(board, "sheet", "menu")
    click(board, "sheet", "practice")
    click(board, "lesson", 0)
    yield "a lesson"
    click(board, "sheet", "menu")
    click(board, "sheet", "open")
    page.fill(
        "textarea", "3 point match\nGame 1\nAnn : 0   Ben : 0\n1) 31: 8/5 6/5   63: 13/9 13/7"
    )
    page.locator("#sheet form button").click()
    expect(page.locator("#sheet-seat")).to_be_visible()
    yield "the seat, with a notice"
    click(board, "seat", 0)
    click(board, "sheet", "warnings")
    yield "warnings"
    board.open("play=standard&opponent=human")
    click(board, "sheet", "menu")
    click(board, "sheet", "resign")
    yield "resigning"
    page.keyboard.press("Escape")
    click(board, "sheet", "menu")
    click(board, "sheet", "start")
    page.click("summary")
    page.check("[name=clock]")
    yield "the start, with its options"
