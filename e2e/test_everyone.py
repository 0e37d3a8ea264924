"""Keyboards, screen readers, small screens and other languages."""

import pytest
from playwright.sync_api import expect

from bgcore.language import LANGUAGES
from e2e import tour
from e2e.fit import misfits, resize
from e2e.fresh_view import WATCH_PATCHES, stale_parts
from tools.browser import SIZES, Board
from tools.site.runtime import MODULES

AXE = """async () => (await axe.run({resultTypes: ["violations"]})).violations.map(
    ({id, nodes: [node]}) => `${id}: ${node.html.slice(0, 120)} ${node.failureSummary}`)"""
HEARD = """() => {
    window.heard = [];
    const status = document.querySelector("[role=status]");
    new MutationObserver(() => heard.push(status.textContent)).observe(status, {childList: true});
}"""


def full(*values):
    return pytest.param(*values, marks=pytest.mark.full)


# Greek and German have the longest words.
VISITS = [
    *(("+".join(names), "el", "dark", "phone") for names in tour.GROUPS),
    *(full(name, "de", "light", "desktop") for name in tour.TOURS),
    *(full("main", code, "light", "phone") for code in LANGUAGES if code not in ("el", "de")),
]


@pytest.mark.parametrize(("name", "code", "scheme", "for_axe"), VISITS)
def test_every_screen_fits_and_passes_axe(
    page, site, tmp_path, pytestconfig, name, code, scheme, for_axe
):
    """With --full, it leaves a picture of each screen on a phone in its temporary folder."""
    page.add_init_script(f"Object.defineProperty(navigator, 'languages', {{value: ['{code}-CH']}})")
    page.emulate_media(color_scheme=scheme)
    page.add_init_script(path=MODULES / "axe-core/axe.min.js")
    page.add_init_script(WATCH_PATCHES)
    found = []
    page.on("pageerror", lambda error: found.append(error))
    for number, screen in enumerate(tour.screens_of(Board(page, site.url), name.split("+"))):
        expect(page.locator("html")).to_have_attribute("lang", code)
        for size in SIZES:
            resize(page, size)
            faults = misfits(page) + (page.evaluate(AXE) if size == for_axe else [])
            faults += stale_parts(page) if size == for_axe else []
            found += [f"{screen}, {size}: {fault}" for fault in faults]
            if size == "phone" and pytestconfig.getoption("full"):
                # Hiding the caret would leave a style on every input.
                page.screenshot(path=tmp_path / f"{code}-{name}-{number:02}.png", caret="initial")
    assert not found, "\n".join(map(str, found))


def test_a_language_is_chosen_offline_and_kept(offline_board):
    board = offline_board.open()
    board.press("Settings")
    board.page.get_by_label("Language").select_option("tr")
    expect(board.page).to_have_title("Tavla")
    board.reload()
    expect(board.page.locator("#screen h1")).to_have_text("Tavla")


def tab_to(page, name):
    for _ in range(40):
        if page.evaluate("document.activeElement.innerText") == name:
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {name}")


@pytest.mark.full
def test_a_game_and_its_review_by_keyboard_alone(board):
    page, keys = board.page, board.page.keyboard
    page.add_init_script(
        """localStorage["backgammon:/backgammon/preferences"] = JSON.stringify(
            {preferences: 1, pace: "instant", setup: "length=1"})"""
    )
    board.open().page.evaluate(HEARD)
    tab_to(page, "Play")
    keys.press("r")
    expect(board.status).to_contain_text("Points are numbered from White's side")
    while board.rest() or (phase := board.phase) != "over":
        if phase == "resign":
            tab_to(page, "Accept")
            continue
        keys.press("Tab")
        while page.evaluate("document.activeElement.matches('#steps *')"):
            keys.press("Enter")
        if board.phase == "move":
            keys.press("Enter")
    heard = " ".join(page.evaluate("heard"))
    for words in (
        "White rolls",
        "White plays",
        "Computer rolls",
        "Computer plays",
        "wins the match",
    ):
        assert words in heard

    tab_to(page, "Review")
    expect(page.get_by_role("dialog", name="Report")).to_be_focused(timeout=120_000)
    keys.press("Escape")
    keys.press("n")
    expect(page.locator("#aloud")).to_contain_text("Better:")
    position = board.position
    keys.press("End")
    expect(board.board).not_to_have_attribute("data-position", position)
    expect(board.status).to_contain_text("wins the match")
