"""Every test here runs on the built site, under a sub-path, and fails on any console error or any
request to another origin.

The site has the fixed evaluator, unless the test is marked `shipped_engine`. It is cached for
offline use only once the test calls `board.await_offline()`. Tests share a warm profile, each
with empty storage. One that takes `context` or `new_context` gets a new profile, which is slower.
"""

import inspect
import shutil

import pytest
from playwright.sync_api import expect

from e2e.fixed_engine import fix_engine
from e2e.warm_profile import BLANK_PAGE, ONE_PROCESS, WarmProfile
from tests.fixed_evaluator import fix_commands
from tools.browser import DIST, OFFLINE_ON_REQUEST, Board, Site, launch_options

expect.set_options(timeout=20_000)

_UNUSED_FEATURES = (
    # Each new context would load these pages of the browser's own, or start a spare process.
    *("InitialWebUI", "PreloadTopChromeWebUI", "WebUIOmniboxAimPopup", "WebUIOmniboxPopup"),
    "SpareRendererForSitePerProcess",
    # Our list replaces Playwright's, of which these matter here.
    *("AimEnabled", "AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose"),
    *("HttpsUpgrades", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying"),
    *("OptimizationHints", "PaintHolding", "PreconnectToSearch"),
)
_THRIFT = (
    # Without a GPU, Chromium would emulate one.
    "--disable-gpu",
    f"--disable-features={','.join(_UNUSED_FEATURES)}",
    # Optimising all but the hottest of Python's WebAssembly costs more than it gains.
    "--js-flags=--wasm-tiering-budget=300000000 --wasm-lazy-validation",
    ONE_PROCESS,
)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    options = launch_options()
    return browser_type_launch_args | options | {"args": [*options["args"], *_THRIFT]}


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args):
    viewport = {"width": 760, "height": 540}
    return browser_context_args | {
        "has_touch": True,
        "reduced_motion": "reduce",
        "viewport": viewport,
        "timezone_id": "UTC",
    }


@pytest.fixture
def new_context(new_context):
    def sparing(**options):
        context = new_context(**options)
        context.add_init_script(OFFLINE_ON_REQUEST)
        return context

    return sparing


@pytest.fixture(scope="session")
def warm_profile(browser, browser_context_args, tmp_path_factory):
    with browser.new_context(**browser_context_args) as context:
        yield WarmProfile(context, tmp_path_factory.mktemp("holder"))


@pytest.fixture
def context(request, new_context, site):
    if "context" in inspect.signature(request.function).parameters:
        yield new_context()
    else:
        profile = request.getfixturevalue("warm_profile")
        yield profile.context
        profile.clear(site.origin)


@pytest.fixture
def folder(request, tmp_path, monkeypatch):
    """This test's own copy of the site, with a blank page that asks for no icon."""
    folder = shutil.copytree(DIST, tmp_path / "backgammon")
    (folder / "blank.html").write_text(BLANK_PAGE)
    if not request.node.get_closest_marker("shipped_engine"):
        fix_engine(folder)
        fix_commands(monkeypatch)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def site(folder):
    site = Site(folder.parent, f"{folder.name}/")
    yield site
    site.stop()


@pytest.fixture
def faults(context, site):
    """A test that provokes an error clears this list."""
    faults = []
    own = (site.origin, f"blob:{site.origin}", "data:")
    listeners = {
        "console": lambda message: message.type == "error" and faults.append(message.text),
        "weberror": lambda error: faults.append(error.error),
        "request": lambda sent: sent.url.startswith(own) or faults.append(sent.url),
    }
    for event, listener in listeners.items():
        context.on(event, listener)
    yield faults
    for event, listener in listeners.items():
        context.remove_listener(event, listener)
    assert faults == []


@pytest.fixture
def board(page, site, faults):
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    return Board(page, site.url)


@pytest.fixture
def offline_board(board, site):
    """With the site cached and its server stopped. Python has not started yet."""
    board.page.goto(f"{site.url}blank.html")
    board.page.evaluate("window.cacheForOfflineUse()")
    board.page.evaluate("navigator.serviceWorker.register('sw.js').then(() => {})")
    board.await_offline()
    site.stop()
    return board
