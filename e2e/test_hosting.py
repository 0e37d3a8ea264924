"""What other sites and old browsers do to the page."""

from playwright.sync_api import expect

FORGET = "caches.keys().then(names => Promise.all(names.map(name => caches.delete(name))))"
LOOK_AGAIN = "document.dispatchEvent(new Event('visibilitychange'))"


def test_a_cache_that_another_site_has_deleted_is_missed_and_filled_again(board, site, folder):
    page = board.open().page
    board.await_offline()
    ready = page.get_by_text("Ready to play offline")
    expect(ready).to_be_visible(timeout=60_000)
    page.evaluate(FORGET)
    folder.rename(folder.with_name("away"))
    page.evaluate(LOOK_AGAIN)
    expect(ready).to_be_hidden()
    folder.with_name("away").rename(folder)
    page.evaluate(LOOK_AGAIN)
    expect(ready).to_be_visible(timeout=60_000)
    site.stop()
    board.reload()


def test_an_old_browser_is_told_which_ones_work(board):
    board.page.add_init_script("delete window.CompressionStream")
    board.page.goto(board.url)
    expect(board.page.get_by_role("alert")).to_contain_text("Safari 16.4")
