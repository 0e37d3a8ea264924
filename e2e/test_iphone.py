"""wasm-gc hangs or crashes Safari 18 on iOS, so the Pyodide that we ship must keep it off there."""

import pytest

from tools.browser import Board

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/18.3 Mobile/15E148 Safari/604.1"
)
# Python's call trampoline is the one module that uses wasm-gc.
_WATCH = """
    window.trampolines = 0;
    WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
        construct(Instance, given) {
            const instance = new Instance(...given);
            window.trampolines += "trampoline_call" in instance.exports;
            return instance;
        },
    });
"""


@pytest.mark.parametrize(("browser_is", "trampolines"), [({"user_agent": IPHONE}, 0), ({}, 1)])
def test_only_an_iphone_plays_without_wasm_gc(new_context, site, browser_is, trampolines):
    page = new_context(**browser_is).new_page()
    page.add_init_script(_WATCH)
    board = Board(page, site.url).open("position=standard:6,5:6x2:21&opponent=human")
    board.type("6/4 5/4")
    assert "4x2" in board.position
    assert page.evaluate("trampolines") == trampolines
