"""What a player meets before Python has loaded, and what is fetched when."""

import pytest
from playwright.sync_api import expect

from e2e.test_everyone import AXE
from tools.site.runtime import MODULES


@pytest.fixture
def held(page):
    """Python's runtime is held back until the test lets these go."""
    routes = []
    page.route("**/*.asm.wasm", lambda route: routes.append(route))
    return routes


def test_play_pressed_before_python_starts_a_game(board, held):
    page = board.page
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(board.url)
    expect(page.get_by_role("button", name="Play")).to_be_in_viewport(ratio=1)
    page.evaluate((MODULES / "axe-core/axe.min.js").read_text("utf-8"))
    assert page.evaluate(AXE) == []
    board.press("Play")
    assert 0 < page.get_by_role("progressbar").evaluate("bar => bar.position") < 0.5
    held.pop().continue_()
    page.wait_for_selector("html[data-ready][data-mode=Playing]")
    expect(page.locator("#scores")).to_contain_text("Beginner")


def test_the_last_looks_show_before_python_and_the_last_choices_once_they_are_known(board, held):
    page = board.page
    page.add_init_script(
        """for (const name of ["looks", "preferences"])
            localStorage[`backgammon:/backgammon/${name}`] = JSON.stringify({preferences: 1,
            language: "de", board: "contrast", setup: "play=dutch&length=7&opponent=expert"})"""
    )
    page.goto(board.url)
    expect(page.locator("html[lang=de][data-board=contrast] #screen .large")).to_have_text(
        "Spielen"
    )
    choices = page.locator(".last-choices small")
    expect(choices).to_be_hidden()
    held.pop().continue_()
    page.wait_for_selector("html[data-ready]")
    expect(choices).to_be_visible()
    expect(choices).to_contain_text("7")


def test_the_coach_the_readers_and_each_net_are_fetched_when_first_needed(board):
    page, asked = board.page, []
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))

    def late():
        return [
            name for name in asked if name.endswith((".bin", ".mo", "desk.chunk", "files.chunk"))
        ]

    board.open("play=standard&opponent=human&dice=manual").type("roll 3 1")
    assert late() == []
    board.type("hint")
    expect(page.locator("#coach")).to_contain_text("8/5 6/5")
    assert late() == ["desk.chunk", "standard.bin"]
    with page.expect_download():
        board.press("Menu", "Share", "Text (.mat)")
    assert late()[2:] == ["files.chunk"]


def test_the_policy_allows_only_our_own_origin(board, site, faults):
    # The same server, under another name.
    elsewhere = site.url.replace("127.0.0.1", "localhost")
    refused = board.open().page.evaluate(
        """url => new Promise(done => {
            addEventListener("securitypolicyviolation", event => done(event.effectiveDirective));
            fetch(url, {mode: "no-cors"}).then(() => done("fetched"), () => {});
        })""",
        elsewhere,
    )
    assert refused == "connect-src"
    faults.clear()
