"""A press belongs to the control that was there, and the browser's Back to what is open."""

import pytest
from playwright.sync_api import expect

from e2e.fit import resize
from tools.browser import SIZES

START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"
# Timed in the page, so that a slow machine cannot stretch the gap. Gives what the second tap hit.
DOUBLE_TAP = """async control => {
    control.scrollIntoView({block: "nearest"});
    const {x, y, width, height} = control.getBoundingClientRect();
    const at = {clientX: x + width / 2, clientY: y + height / 2, bubbles: true, detail: 1};
    function tap() {
        const target = document.elementFromPoint(at.clientX, at.clientY);
        const hit = target.closest(
            ":is(button, input, select):enabled, label, summary, a, [data-area], #scrim");
        if (hit === control) {
            target.dispatchEvent(new PointerEvent("pointerdown", at));
            target.dispatchEvent(new MouseEvent("click", {...at, cancelable: true}));
        }
        return hit && hit !== control ? hit.outerHTML : "";
    }
    return tap() || await new Promise(done => setTimeout(() => done(tap()), 150));
}"""
PATHS = {
    "": ["Settings", "Close", "Study", "Close", "Play"],
    "play=standard&length=2&dice=manual&clock=on": [
        *("roll 3 1", 5, "Confirm", "Pause the clock", "Restart the clock", "Double", "Take"),
        *("Menu", "Resign", "Single game: 2 points", "Reject", "resign 1", "Accept", "Rematch"),
        *("roll 3 1", "Hint", "Close the hint", "resign 1", "Accept", "Next game"),
    ],
    f"position={START}&opponent=human": ["Double", "Pass"],
    "lesson=doubling": ["Next", "Double", "Next"],
    f"position={START}:cube=2:owner=mover&opponent=human": ["Roll"],
    "position=acey-deucey:hand,10,1x13:6x3,5x3:choose&opponent=human": [
        "1-1: 4 steps, then roll again"
    ],
}


def double_tap(board, name):
    button = board.page.get_by_role("button", name=name, exact=True)
    # Not a trial click: the guard would see it, and shield the button at the clock's next tick.
    expect(button).to_be_enabled()
    button.hover()
    assert button.evaluate(DOUBLE_TAP) == "", name
    expect(board.page.locator("#shields > *")).to_have_count(0)


@pytest.mark.parametrize(
    "size",
    [size if size == "phone" else pytest.param(size, marks=pytest.mark.full) for size in SIZES],
)
def test_the_second_half_of_a_double_tap_lands_on_no_other_control(board, size):
    resize(board.page, size)
    for address, path in PATHS.items():
        board.open(address)
        for step in path:
            board.rest()
            if isinstance(step, int):
                board.tap(str(step))
            elif step[0].islower():
                board.type(step)
            else:
                double_tap(board, step)
    assert board.position.endswith(":11n")

    board.press("Menu", "Settings")
    board.page.get_by_label("Tutor").check()
    board.open(f"position={START}:31&opponent=human").type("hint", "hint")
    for area in ("6", "6"):
        board.tap(area)
    for name in ("Confirm", "Think again"):
        double_tap(board, name)
    assert board.position == f"{START}:31"


def test_a_control_that_comes_under_a_resting_finger_is_not_pressed(board):
    page = board.open(f"position={START}&opponent=human&dice=manual").page
    board.type("double")
    page.get_by_role("button", name="Take", exact=True).hover()
    page.mouse.down()
    board.type_all(["pass"])
    page.get_by_role("button", name="Next game").click(trial=True)
    page.mouse.up()
    assert board.phase == "over"


def test_back_closes_a_dialog_leaves_a_mode_and_leads_home_before_it_leaves_the_site(board):
    page, root = board.page, board.page.locator("html")
    page.goto(f"{board.url}blank.html")
    board.open("play=standard&dice=manual").type("roll 3 1")
    board.press("Menu", "Settings", "Close", "More", "Editor", "Menu", "Rules")
    expect(root).to_have_attribute("data-sheet", "rules")
    page.go_back()
    expect(root).to_have_attribute("data-sheet", "menu")
    page.go_back()
    expect(root).not_to_have_attribute("data-sheet", "menu")
    board.press("Analyse")
    expect(root).to_have_attribute("data-mode", "Studying")
    board.open("learn")
    expect(root).to_have_attribute("data-mode", "Learning")
    board.reload()
    page.go_back()
    expect(root).to_have_attribute("data-mode", "Studying")
    # From the command box, Esc first leads back to the board.
    page.press("#command", "Escape")
    expect(page.locator("#table")).to_be_focused()
    expect(root).to_have_attribute("data-mode", "Studying")
    page.keyboard.press("Escape")
    expect(root).to_have_attribute("data-mode", "Editing")
    page.go_back()
    expect(root).to_have_attribute("data-mode", "Playing")
    assert board.position == f"{START}:31"
    board.press("Menu", "Close")
    board.reload()
    page.go_back()
    expect(root).to_have_attribute("data-mode", "Home")
    board.press("Continue")
    page.go_back()
    expect(root).to_have_attribute("data-mode", "Home")
    # The entries of what was closed otherwise are left over, and must not cost a press.
    board.press("Settings", "Close")
    page.evaluate("history.back()")
    expect(page).to_have_url(f"{board.url}blank.html")
