"""Goes through every screen, in any language. Each step yields the screen's name."""

from importlib import import_module
from pathlib import Path

from playwright.sync_api import expect

from bgcore.ui.app import routes
from bgcore.ui.app.messages import Back, Open
from bgcore.ui.play.messages import Moves, Resigning
from bgcore.ui.shell.messages import Keys, Menu

NAMES = "white=Maximiliane+Papadopoulou&black=Konstantinos+Yılmazoğlu".replace("+", "%20")
MIDDLE = "standard:bar,24,13x4,8x3,6x4,5x2:24x2,13x4,8x2,6x5,4x2"


def command(board, *lines):
    for line in lines:
        board.await_turn()
        board.page.fill("#command", line)
        board.page.press("#command", "Enter")
    board.rest()
    board.page.focus("#table")


def close_dialogs(board):
    while board.page.locator("#scrim:not([hidden]), #screen [data-press*='\"Back\"']").count():
        board.page.keyboard.press("Escape")


def from_the_menu(board, message):
    close_dialogs(board)
    board.send(Open(Menu()))
    board.page.click("#sheet-menu summary")
    board.send(message)
    expect(board.page.locator("#sheet-menu")).to_have_count(0)


def playing(board):
    page = board.page
    board.open(f"play=standard&length=11&dice=manual&clock=on&touch_move=on&{NAMES}")
    yield "manual dice"
    command(board, "roll 6 5", "24/13", "nonsense " * 9)
    yield "manual dice, with a double to offer and a refusal"
    command(board, "roll 2 1", "6/1")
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
    board.open(f"play=acey-deucey&stake=2.5&dice=manual&white={'Rumpelstilzchen' * 9}")
    command(board, "roll 4 3")
    yield "a table to pick, and a long name"
    board.open(f"position={MIDDLE}:42:length=7:score=6-3:crawford=game&opponent=world-class")
    command(board, "hint")
    expect(page.locator("#aloud p")).to_have_count(1)
    yield "a hint"
    from_the_menu(board, Open(routes.Settings()))
    page.check("[name=tutor]")
    close_dialogs(board)
    command(board, "bar/23 6/2")
    yield "the tutor"
    page.locator("#actions button").first.click()
    command(board, "review")
    expect(page.locator("#sheet-report")).to_be_visible()
    yield "the report"
    page.locator("#sheet .entry").first.click()
    yield "a review"


def sheets(board):
    """It goes on where `playing` ends."""
    page = board.page
    close_dialogs(board)
    board.send(Open(Menu()))
    page.click("#sheet-menu summary")
    yield "the menu"
    dialogs = routes.Share(), routes.Dice(), routes.PlayFrom()
    dialogs += routes.Rules("standard"), routes.Settings(), Keys()
    for dialog in dialogs:
        from_the_menu(board, Open(dialog))
        yield dialog.kind
    from_the_menu(board, routes.Follow({"home": "on"}))
    yield "home, with a match to continue"
    board.go_to("Matches")
    yield "the library"
    board.go_to("Study")
    yield "Study"
    board.send(routes.Edit())
    yield "the editor"
    board.send(Back())
    board.open("lesson=1")
    yield "a lesson"
    board.go_to("Study")
    board.send(Open(routes.OpenSource()))
    yield "a file or a text to open"
    page.fill(
        "textarea", "3 point match\nGame 1\nAnn : 0   Ben : 0\n1) 31: 8/5 6/5   63: 13/9 13/7"
    )
    page.locator("#sheet form button").click()
    expect(page.locator("#sheet-seat")).to_be_visible()
    yield "the seat, with a notice"
    board.press("Ann")
    board.send(Open(routes.Warnings()))
    yield "warnings"
    board.open("play=standard&opponent=human")
    for dialog in (Moves(), Resigning()):
        from_the_menu(board, Open(dialog))
        yield dialog.kind
    from_the_menu(board, routes.Follow({"home": "on"}))
    board.choose(length="other")
    page.click("summary")
    page.check("[name=clock]")
    yield "the start, with its options"


def main_paths(board):
    board.open()
    yield "home"
    yield from playing(board)
    yield from sheets(board)


def _tour_in(name):
    return lambda board: import_module(f"e2e.tours.{name}").screens(board)


TOURS = {"main": main_paths} | {
    path.stem: _tour_in(path.stem) for path in sorted(Path(__file__).parent.glob("tours/[a-z]*.py"))
}

# Starting Python costs as much as several screens, so tours follow each other in one page.
# Only the first of each group finds the storage empty, and a friend's match forbids all help.
_FIRST_GROUP = ("main", "coach", "course")
_OTHERS = [name for name in TOURS if name not in (*_FIRST_GROUP, "season", "friend")]
GROUPS = [_FIRST_GROUP, ("season", *_OTHERS, "friend")]


def screens_of(board, names):
    for name in names:
        yield from TOURS[name](board)
