"""Fills a release's site with all that it could store, through its own screens.

`python -m e2e.released_profiles COMMIT` writes the profile and the backup to tests/samples.
"""

import gzip
import json
import shutil
import sys
from pathlib import Path
from random import Random

from playwright.sync_api import expect, sync_playwright

from bgcore.formats import format_play
from bgcore.friend import links
from bgcore.friend.receiving import join, receive
from bgcore.friend.seat import Keys, write
from bgcore.friend.stored import seat_document
from e2e.hands import brisk_play
from tests.friend.pair import take_turn
from tests.ui.fake_friend import FakeFriend, signed_in_version_1
from tools.browser import Board, Site, launch_options
from tools.released import RELEASES, released_site

SAMPLES = Path(__file__).parents[1] / "tests/samples"
FIRST, SECOND = RELEASES
BACKUPS = {FIRST: f"backup-{FIRST}.json", SECOND: f"backup-{SECOND}.jsonl.gz"}
RACE = "standard:9x3,6x5,4x4:10x3,6x4,3x5:31"
NOTE = "Make the five-point, <always>."
LONG = 180_000

_DUMP = """async () => {
    const site = `backgammon:${location.pathname}`;
    const result = request => new Promise(done => request.onsuccess = () => done(request.result));
    const database = await result(indexedDB.open(site)), stores = {};
    for (const name of database.objectStoreNames) {
        const store = database.transaction(name).objectStore(name);
        const [keyPath, indexes] = [store.keyPath, [...store.indexNames]];
        stores[name] = {keyPath, indexes, rows: await result(store.getAll())};
    }
    database.close();
    const local = Object.keys(localStorage).map(key => [key.slice(site.length), localStorage[key]]);
    return {version: database.version, stores, localStorage: Object.fromEntries(local.sort())};
}"""
_LOAD = """async ([site, profile]) => {
    for (const name in profile.localStorage) localStorage[site + name] = profile.localStorage[name];
    const opening = indexedDB.open(site, profile.version);
    opening.onupgradeneeded = () => {
        for (const [name, {keyPath, indexes, rows}] of Object.entries(profile.stores)) {
            const store = opening.result.createObjectStore(name, {keyPath});
            for (const index of indexes) store.createIndex(index, index);
            for (const row of rows) store.put(row);
        }
    };
    await new Promise((done, fail) => Object.assign(opening, {onsuccess: done, onerror: fail}));
    opening.result.close();
}"""


def sample(commit):
    """Its `stores` and `localStorage`, and what `fill` gave."""
    return json.loads(gzip.decompress((SAMPLES / f"profile-{commit}.json.gz").read_bytes()))


def with_copies(profile, count):
    """With so many more of the second release's reviewed match, each played here."""
    rows = profile["stores"]["rows"]["rows"]
    original = next(row["id"] for row in rows if "Bob" in row["summary"]["players"])
    for store in profile["stores"].values():
        own = json.dumps([row for row in store["rows"] if row.get("id") == original])
        for number in range(count):
            store["rows"] += json.loads(own.replace(original, f"copy{number}"))
    return profile


def load(page, site, profile):
    """Into a browser that has not yet opened the site."""
    empty = '<!doctype html><link rel="icon" href="data:,">'
    page.route(
        "**/empty", lambda asked: asked.fulfill(body=empty, content_type="text/html"), times=1
    )
    page.goto(f"{site.url}empty")
    page.evaluate(_LOAD, [f"backgammon:{site.url.removeprefix(site.origin)}", profile])


def fill(board, commit):
    """Gives the `position` in mid-turn, and the `friend`'s own seat. It ends in the library."""
    page, made, size = board.open().page, {}, board.page.viewport_size
    page.set_viewport_size({"width": 1280, "height": 720})
    board.press("Settings")
    page.get_by_label("Appearance").select_option("dark")
    page.get_by_label("Home board").select_option("left")
    board.press("Close", "Open")
    _import(board, "short.mat", "Zoë")
    board.open("play=standard&length=1&dice=manual&white=Ann&black=Bob")
    board.type("roll 3 1", "6/3 6/5", "roll 4 2", "8/4 6/4", "resign 1", "accept", "review")
    expect(page.locator("#sheet-report")).to_contain_text("6/5 6/3", timeout=LONG)
    if commit != FIRST:
        _note_and_rename(board)
        _study(board)
        made["friend"] = _meet_a_friend(board)
    board.open("play=standard&length=5&dice=manual&white=Eve&black=Flo&clock=on")
    board.type("roll 3 1", "8/5 6/5")
    board.open("play=dutch&length=5&opponent=expert&dice=manual&white=Cy").type("roll 6 2")
    board.tap("tray-top")
    made["position"] = board.position
    board.press("Menu", "Matches")
    if commit != FIRST:
        # The engine hears nothing, so the review stays in the queue.
        page.evaluate("Worker.prototype.postMessage = () => {}")
        board.press("Review all")
        expect(page.get_by_test_id("library")).not_to_have_attribute("data-waiting", "0")
    page.set_viewport_size(size)
    return made


def back_up(board):
    with board.page.expect_download() as download:
        board.press("Back up")
    return download.value.path()


def _import(board, name, player):
    board.page.fill("textarea", (SAMPLES / name).read_text("utf-8"))
    board.page.locator("#sheet form button").click()
    board.press(player)


def _note_and_rename(board):
    page = board.page
    board.press("Close")
    page.locator("#moves td button").first.click()
    board.press("Note")
    page.get_by_role("textbox", name="Note").fill(NOTE)
    board.press("Save", "Menu", "Open")
    _import(board, "galaxy-money.mat", "Gil")
    board.type("review")
    expect(page.locator("#sheet-report")).to_be_visible(timeout=LONG)
    board.open("library")
    page.locator("li:has-text('Zoë') [data-press*=OneMatch]").click()
    board.press("Players")
    page.locator("#sheet [name='1']").fill("Benedikt")
    board.press("Save")
    expect(page.get_by_test_id("library")).to_contain_text("Benedikt")


def _study(board):
    page = board.open(f"position={RACE}").page
    board.press("Roll out")
    expect(page.get_by_role("button", name="Extend")).to_be_visible(timeout=LONG)
    board.press("Keep")
    page.get_by_label("Name", exact=True).fill("Crossover")
    page.get_by_label("Tags").fill("race, wastage")
    page.get_by_role("textbox", name="Note").fill("Bring one in first.")
    page.get_by_label("Collection", exact=True).fill("Races")
    board.press("Save")

    board.open("learn").press("Start: Moving")
    expect(page.get_by_role("button", name="Next")).to_be_visible()
    board.type_all(["", "8/5 6/5", "", "24/13", "", "24/18(2) 13/7(2)", ""])

    box = board.open("transcribe").page.locator("#turn")
    for line in ("31: 8/5 6/5", "64: 24/14"):
        box.fill(line)
        box.press("Enter")


def _meet_a_friend(board):
    board.open("play=standard&length=5&cube=off&opponent=friend&white=Hal")
    invitation = links.unpack(board.page.get_by_test_id("link").input_value()).letter
    friend = join(Keys(*FakeFriend(name="Ida").newKeys().split()), invitation, "Ida")
    for _ in range(3):
        friend = exchange(board, friend)
    return seat_document(friend)


def exchange(board, friend):
    """The friend plays and sends a link, and the page answers. Gives the friend's seat."""
    box, friend = board.page.get_by_test_id("link"), take_turn(friend, Random(0))
    sent = box.input_value()
    board.open(f"friend={signed_in_version_1(write(friend), friend.secret)}")
    while (link := box.evaluate_all("all => all[0]?.value")) in (None, sent):
        board.rest()
        if board.phase == "move":
            board.type(format_play(brisk_play(board.game).steps))
        assert board.status.get_attribute("data-tone") != "refused", board.status.inner_text()
    return receive(friend, links.unpack(link).letter)


def main(commit):
    site = Site(released_site(commit))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        board = Board(browser.new_page(service_workers="block", reduced_motion="reduce"), site.url)
        made = fill(board, commit)
        shutil.copyfile(back_up(board), SAMPLES / BACKUPS[commit])
        profile = json.dumps(board.page.evaluate(_DUMP) | made, indent=1).encode()
        (SAMPLES / f"profile-{commit}.json.gz").write_bytes(gzip.compress(profile, mtime=0))
    site.stop()


if __name__ == "__main__":
    main(sys.argv[1])
