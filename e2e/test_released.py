"""Whatever a release stored opens whole, from its profile and from its backup."""

import json
import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from bgcore.friend.stored import read_seat
from e2e.released_profiles import (
    BACKUPS,
    FIRST,
    NOTE,
    RACE,
    SAMPLES,
    SECOND,
    back_up,
    exchange,
    fill,
    load,
    sample,
    with_copies,
)
from tools.browser import DIST, Board
from tools.released import RELEASES, released_site

REVIEWED = re.compile(r"\d+\.\d|–")
OPENING = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5:31"
MATCHES = {FIRST: 4, SECOND: 6}
COPIES = 25
_AFTER_22_SAVES = """{
    const put = IDBObjectStore.prototype.put;
    let saves = 0;
    IDBObjectStore.prototype.put = function (row) {
        if (row.kind !== "save" || ++saves <= 22) return put.call(this, row);
        %s
    };
}"""
STALL = _AFTER_22_SAVES % (
    """console.log("stalled");
    const keepOpen = () => { this.count().onsuccess = keepOpen };
    keepOpen();
    return new Promise(() => {});"""
)
"""Holds a write of the migration open, half done."""
FILL_THE_DISK = _AFTER_22_SAVES % 'throw new DOMException("no room", "QuotaExceededError");'
_NO_SERVICE_WORKER = "delete Navigator.prototype.serviceWorker"
_LEFT = """async () => [
    ...(await indexedDB.databases()).map(({name}) => name),
    ...Object.keys(localStorage),
].map(name => name.split("/").pop()).filter(name => !name.startsWith("unwritten")).sort()"""
NOTHING_OLD = ["current", "device", "items", "looks"]
each_release = pytest.mark.parametrize("commit", RELEASES)


@pytest.fixture
def old_site(folder, commit):
    """The release is served in place of today's site."""
    try:
        site = released_site(commit)
    except subprocess.CalledProcessError as error:
        if error.cmd[0] != "git":
            raise
        pytest.skip("this checkout's history does not reach back to the release")
    shutil.rmtree(folder)
    shutil.copytree(site, folder)


@pytest.fixture
def no_service_worker(context):
    context.add_init_script(_NO_SERVICE_WORKER)


def open_stored(board, player):
    board.open("library").page.locator(".entry", has_text=player).first.click()
    expect(
        board.page.locator("#player-bottom, #player-top").filter(has_text=player)
    ).to_be_visible()


def listed(board, count):
    library = board.open("library").page.get_by_test_id("library")
    expect(library).to_have_attribute("data-matches", str(count))
    return library


def check(board, commit, made, *, is_backup=False):
    """Finds all that `fill` has made. Those releases' backups held no queue or transcription."""
    page = board.page
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    library = listed(board, MATCHES[commit])
    # Nothing has been reviewed since, so only the stored review can give a PR, or a dash for one.
    expect(library.locator("li:has-text('Bob') .prs b").first).to_have_text(REVIEWED)
    if commit != FIRST:
        expect(library.locator("li:has-text('Zoë')")).to_contain_text("Benedikt")
        expect(library).to_have_attribute("data-waiting", "0", timeout=120_000)
        expect(library.locator("li:has-text('Gil')")).to_contain_text("Money")
        expect(library.locator("li:has-text('Gil') .prs b")).to_have_text(REVIEWED)
        expect(library.locator("li:has-text('Zoë') .prs b")).to_have_count(0 if is_backup else 1)
    page.locator("#library-filters summary").click()
    board.press("My names")
    expect(page.locator("#sheet").get_by_role("checkbox", name="Zoë")).to_be_checked()
    page.keyboard.press("Escape")

    open_stored(board, "Zoë")
    expect(board.status).to_have_text("Zoë plays 8/5 6/5.")
    assert board.spot("1")[0] < board.spot("12")[0], "home is on the left"
    open_stored(board, "Cy")
    expect(board.board).to_have_attribute("data-position", made["position"])
    expect(page.locator("#player-bottom")).to_contain_text("14\u00a0in\u00a0hand")
    expect(page.locator("#player-top")).to_contain_text("Expert")
    open_stored(board, "Eve")
    expect(page.locator("#player-bottom")).to_contain_text("10:00")
    open_stored(board, "Bob")
    page.locator("#moves td button").first.click()
    expect(page.locator("#aloud")).to_contain_text("6/5 6/3 is a blunder")
    if commit != FIRST:
        board.press("Note")
        expect(page.get_by_role("textbox", name="Note")).to_have_value(NOTE)
        page.keyboard.press("Escape")
        check_studies(board, is_backup)
        check_friend(board, read_seat(made["friend"]))
    board.open("practise=Ann")
    expect(board.board).to_have_attribute("data-position", f"{OPENING}:length=1")


def check_studies(board, is_backup):
    page = board.open(f"position={RACE}").page
    expect(page.get_by_role("button", name="Extend")).to_be_visible()
    page.goto(f"{board.url}#collection=Races")
    for text in ("Crossover", "wastage", "Bring one in first."):
        expect(page.locator(".kept-cards")).to_contain_text(text)
    board.open("learn")
    expect(page.get_by_role("button", name="Moving, done")).to_be_visible()
    if not is_backup:
        expect(board.open("transcribe").page.locator("main")).to_contain_text("24/14")


def check_friend(board, friend):
    open_stored(board, "Ida")
    later = exchange(board, exchange(board, friend))
    assert later.match.games[0].plays >= friend.match.games[0].plays + 2


def restored(new_context, site, file):
    fresh = Board(new_context(service_workers="block").new_page(), site.url).open()
    fresh.go_to("Study", "Open")
    fresh.page.locator("[type=file]").first.set_input_files(file)
    expect(fresh.page.locator("#notice")).to_contain_text("Restored", timeout=60_000)
    return fresh


@pytest.mark.parametrize("commit", [pytest.param(FIRST, marks=pytest.mark.full), SECOND])
def test_a_profile_opens_whole(board, site, commit):
    board.page.add_init_script(_NO_SERVICE_WORKER)
    made = sample(commit)
    load(board.page, site, made)
    assert board.open().position == made["position"]
    assert board.page.evaluate(_LEFT) == NOTHING_OLD
    check(board, commit, made)


@pytest.mark.full
@each_release
def test_a_backup_opens_whole(new_context, site, commit):
    board = restored(new_context, site, SAMPLES / BACKUPS[commit])
    check(board, commit, sample(commit), is_backup=True)


@pytest.mark.full
@each_release
def test_the_release_itself_is_filled_and_updated(board, folder, old_site, commit):
    made = fill(board, commit)
    board.await_offline()
    shutil.rmtree(folder)
    shutil.copytree(DIST, folder)
    board.page.add_init_script(
        "if (!sessionStorage.updated) Worker.prototype.postMessage = () => {}"
    )
    board.reload()
    board.page.evaluate("sessionStorage.updated = true")
    with board.page.expect_navigation(timeout=60_000):
        board.page.get_by_role("button", name="Update").click(timeout=60_000)
    board.page.wait_for_selector("html[data-ready]", state="attached", timeout=60_000)
    assert board.page.evaluate(_LEFT) == NOTHING_OLD
    check(board, commit, made)


def all_reviewed(board):
    library = listed(board, MATCHES[SECOND] + COPIES)
    board.page.get_by_label("Search").fill("Bob")
    expect(library.locator("li:has(.prs b)")).to_have_count(COPIES + 1)


@pytest.mark.full
def test_a_page_closed_in_mid_migration_loses_nothing(board, context, site, no_service_worker):
    cut_off = context.new_page()
    load(cut_off, site, with_copies(sample(SECOND), COPIES))
    cut_off.add_init_script(STALL)
    with cut_off.expect_console_message(lambda said: said.text == "stalled", timeout=120_000):
        cut_off.goto(site.url)
    cut_off.close()

    all_reviewed(board)
    assert board.page.evaluate(_LEFT) == NOTHING_OLD
    check_studies(board, is_backup=False)


@pytest.mark.full
def test_a_full_disk_in_mid_migration_loses_nothing(
    board, context, new_context, site, no_service_worker
):
    full = Board(context.new_page(), site.url)
    load(full.page, site, with_copies(sample(SECOND), COPIES))
    full.page.add_init_script(FILL_THE_DISK)
    full.open("library")
    expect(full.page.locator("#notice")).to_contain_text("could not be moved (no room)")
    moved = full.page.get_by_test_id("library")
    expect(moved).to_have_attribute("data-matches", re.compile(r"^[12]\d$"))
    backup = back_up(full)
    full.page.close()

    for whole in (restored(new_context, site, backup), board):
        all_reviewed(whole)
        check_studies(whole, is_backup=False)


@pytest.mark.full
@each_release
def test_the_upgrade_waits_for_an_old_tab(
    board, context, site, folder, old_site, no_service_worker, commit
):
    old = Board(context.new_page(), site.url)
    load(old.page, site, sample(commit))
    before = old.open().position
    shutil.copytree(DIST, folder, dirs_exist_ok=True)

    page = board.page
    page.goto(site.url)
    expect(page.locator("#waiting")).to_contain_text("close this game's other", timeout=60_000)
    expect(page.locator("#waiting")).to_be_visible()
    old.type("hand/19 hand/23")
    position = old.position
    expect(page.locator("html[data-ready]")).to_have_count(0)
    old.page.close()

    page.wait_for_selector("html[data-ready]", state="attached", timeout=60_000)
    assert board.position == position != before
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    listed(board, MATCHES[commit])
    assert page.evaluate(_LEFT) == NOTHING_OLD


@pytest.mark.full
def test_a_site_below_this_one_keeps_its_own(board, site):
    board.page.add_init_script(_NO_SERVICE_WORKER)
    made = sample(FIRST)
    others = {f"{name}/preferences": json.dumps(name) for name in ("practice", "bin", "reviewing")}
    load(board.page, site, made | {"localStorage": made["localStorage"] | others})
    stored = board.open().page.evaluate("({...localStorage})")
    assert {name: stored.get(f"backgammon:/backgammon/{name}") for name in others} == others
