"""A match from a link, with eXtreme Gammon's rollouts, and its own link."""

from playwright.sync_api import expect

from bgcore.formats.files import read_match
from bgcore.formats.match_link import pack_match
from bgcore.ui.app import routes
from bgcore.ui.app.messages import Back, Open
from bgcore.ui.sharing.messages import LinkMatch
from bgcore.ui.shell.messages import Menu
from tests.formats.xg_work import rolled_out_match


def screens(board):
    page = board.page
    board.open(f"match={pack_match(read_match(rolled_out_match()))}")
    expect(page.locator(".xg-rollout")).to_be_visible(timeout=60_000)
    yield "a match from a link"
    board.send(Open(Menu()))
    board.send(Open(routes.Share()))
    board.send(LinkMatch())
    expect(page.get_by_test_id("match-link")).to_be_visible()
    yield "a match's link"
    board.send(Back())
