"""Every test here runs on the built site, under a sub-path, and fails on any console error or any
request to another origin."""

import shutil

import pytest
from playwright.sync_api import expect

from tools.browser import DIST, Board, Site, launch_options

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return browser_type_launch_args | launch_options()


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args):
    viewport = {"width": 760, "height": 540}
    return browser_context_args | {
        "has_touch": True,
        "reduced_motion": "reduce",
        "viewport": viewport,
    }


@pytest.fixture
def folder(tmp_path):
    """This test's own copy of the site."""
    return shutil.copytree(DIST, tmp_path / "backgammon")


@pytest.fixture
def site(folder):
    site = Site(folder.parent, f"{folder.name}/")
    yield site
    site.stop()


@pytest.fixture
def faults(context, site):
    """A test that provokes an error clears this list."""
    faults = []
    context.on("console", lambda message: message.type == "error" and faults.append(message.text))
    context.on("weberror", lambda error: faults.append(error.error))
    own = (site.origin, f"blob:{site.origin}", "data:")
    context.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
    yield faults
    assert faults == []


@pytest.fixture
def board(page, site, faults):
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    return Board(page, site.url)
