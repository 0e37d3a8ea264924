"""Whatever goes wrong, the player is told and no match is lost."""

import pytest
from playwright.sync_api import expect

from tools.browser import Board, launch_options

MANUAL = "play=standard&opponent=human&length=5&dice=manual"
EVERY_ENTRY = """change => new Promise(done => {
    indexedDB.open("backgammon:/backgammon/items").onsuccess = ({target: {result: database}}) => {
        const transaction = database.transaction("items", "readwrite");
        const items = transaction.objectStore("items");
        const all = items.getAll();
        const saves = () => all.result.filter(item => item.kind === "save");
        all.onsuccess = () => saves().forEach(save => change && items.put({...save, ...change}));
        transaction.oncomplete = () => done(saves().map(save => save.text));
    }})"""


def notice(board):
    return board.page.locator("#notice")


def publish(folder, part):
    """Makes a new release in which this part has another name. Gives the old name."""
    (old,) = folder.glob(f"{part}-*")
    old.rename(folder / f"{part}-next")
    for name in ("index.html", "sw.js"):
        text = (folder / name).read_text().replace(old.name, f"{part}-next")
        (folder / name).write_text(text.replace('"name": "', '"name": "next'))
    return old.name


def test_a_closed_tab_resumes_and_a_new_match_keeps_the_old(board):
    board.open(MANUAL).type("roll 3 1", "8/5 6/5")
    position = board.position
    board.page.close()
    board = board.new_tab().open()
    assert board.position == position
    board.open("play=dutch&white=Ann").go_to("Matches", "White 0–0 Black")
    expect(board.board).to_have_attribute("data-position", position)


def test_a_damaged_save_is_kept(board):
    board.open(MANUAL).type("roll 3 1")
    board.reload()
    board.page.evaluate(EVERY_ENTRY, {"text": '{"save": 1, "id'})
    board.reload()
    expect(notice(board)).to_contain_text("cannot be read, and is kept")
    board.press("Play")
    board.go_to("Matches")
    board.page.locator(".entry").last.click()
    expect(board.page.get_by_test_id("library")).to_contain_text("cannot be read, and is kept")
    assert '{"save": 1, "id' in board.page.evaluate(EVERY_ENTRY, None)


def test_two_tabs_on_one_match_keep_both_lines(board):
    board.open(MANUAL).type("roll 3 1")
    other = board.new_tab().open()
    other.type("8/5 6/5")
    other.reload()
    board.type("24/20")
    expect(notice(board)).to_contain_text("another tab")
    board.go_to("Matches")
    expect(board.page.locator(".shelf li")).to_have_count(2)
    saves = board.page.evaluate(EVERY_ENTRY, None)
    assert sorted("8/5" in save for save in saves) == [False, True]


@pytest.mark.parametrize(
    "fault",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('barred') }});"
        "Object.defineProperty(window, 'indexedDB', "
        "  {get() { throw new Error('barred') }, configurable: true});"
        "delete Navigator.prototype.serviceWorker",
        "IDBObjectStore.prototype.put = function () { this.transaction.abort() }; 0",
    ],
    ids=["missing", "full"],
)
def test_play_goes_on_without_storage(board, fault):
    board.page.add_init_script(fault)
    board.open(MANUAL).type("roll 3 1", "8/5 6/5")
    expect(notice(board)).to_contain_text("not saving your matches")
    with board.page.expect_download() as download:
        board.press("Download")
    assert "8/5" in download.value.path().read_text()


def test_a_download_cut_in_half_is_told_and_not_cached(board, folder, faults):
    (runtime,) = folder.glob("pyodide-*/*.wasm")
    whole = runtime.read_bytes()
    runtime.write_bytes(whole[: len(whole) // 2])
    board.page.goto(board.url)
    expect(board.page.get_by_text("could not start")).to_be_visible()
    faults.clear()
    runtime.write_bytes(whole)
    board.press("Try again")
    board.page.wait_for_selector("html[data-ready]")
    board.await_offline()
    expect(board.page.get_by_text("Ready to play offline")).to_be_visible(timeout=60_000)


def test_a_crashed_worker_is_replaced(board):
    board.open("play=standard&opponent=expert&dice=manual").type("roll 1 3", "roll 6 5", "24/13")
    board.rest()
    assert board.page.workers
    for worker in board.page.workers:
        worker.evaluate("() => { onmessage = () => { throw new Error('crash') } }")
    board.type("roll 4 2")
    expect(board.status).to_contain_text("Computer plays")


def test_damaged_weights_are_told_and_the_move_is_tried_again(board, folder):
    board.page.add_init_script("delete Navigator.prototype.serviceWorker")
    (weights,) = folder.glob("engine-*/standard.bin")
    whole = weights.read_bytes()
    weights.write_bytes(whole[:-9])
    board.open("play=standard&opponent=expert&dice=manual").type("roll 1 3")
    expect(notice(board)).to_contain_text("weights are damaged")
    weights.write_bytes(whole)
    board.press("Try again")
    expect(board.status).to_contain_text("Computer plays 8/5 6/5")


def test_a_new_release_waits_for_the_player(board, folder, site):
    board.open(MANUAL).type("roll 3 1")
    board.await_offline()
    position = board.position
    app = publish(folder, "app")
    board.reload()
    assert board.page.locator(f'link[href^="{app}/style"]').count() == 1
    with board.page.expect_navigation():
        board.press("Update")
    board.page.wait_for_selector("html[data-ready]")
    site.stop()
    board.reload()
    assert board.page.locator('link[href^="app-next/style"]').count() == 1
    assert board.position == position


def test_a_match_outlasts_a_reload_with_no_database(board):
    board.page.add_init_script("delete window.indexedDB")
    board.open(MANUAL).type("roll 3 1", "8/5 6/5")
    position = board.position
    board.reload()
    assert board.position == position


def test_a_database_that_is_emptied_or_has_lost_its_table_is_made_anew(board):
    board.open(MANUAL).type("roll 3 1")
    board.page.evaluate(
        """() => new Promise(done => {
            const name = "backgammon:/backgammon/items";
            indexedDB.deleteDatabase(name);
            indexedDB.open(name).onsuccess = ({target}) => done(target.result.close());
        })"""
    )
    board.type("8/5 6/5")
    board.go_to("Matches", "White 0–0 Black")
    assert "8/5" in board.page.evaluate(EVERY_ENTRY, None)[0]


def test_half_a_coach_is_told_and_fetched_again(board, folder):
    board.page.add_init_script("delete Navigator.prototype.serviceWorker")
    (coach,) = folder.glob("parts-*/desk.chunk")
    whole = coach.read_bytes()
    coach.write_bytes(whole[: len(whole) // 2])
    board.open(MANUAL).type("roll 3 1", "hint")
    expect(board.status).to_contain_text("A download failed")
    coach.write_bytes(whole)
    board.type("hint")
    expect(board.page.locator("#coach")).to_contain_text("8/5 6/5")


def test_without_a_service_worker_a_new_release_is_noticed_by_what_is_gone(board, folder, faults):
    board.page.add_init_script("delete Navigator.prototype.serviceWorker")
    board.open(MANUAL).type("roll 3 1")
    position = board.position
    for part in ("app", "parts"):
        publish(folder, part)
    board.type("hint")
    with board.page.expect_navigation():
        board.press("Update")
    board.page.wait_for_selector("html[data-ready]")
    faults.clear()
    assert board.position == position


def test_the_clock_stands_while_the_page_is_hidden_and_then_runs_out(board):
    page = board.open(f"{MANUAL}&clock=on&clock_minutes=0.01&clock_delay=0").page
    show = """seen => {
        Object.defineProperty(document, "hidden", {value: !seen, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(show, False)
    board.type("roll 3 1")
    page.wait_for_timeout(3500)
    expect(page.get_by_role("timer").last).to_have_text("0:03")
    page.evaluate(show, True)
    expect(board.status).to_contain_text("White runs out of time")
    board.reload()
    expect(page.locator("#result")).to_contain_text("Won on time")


def test_the_page_starts_while_chromium_samples_its_memory(launch_browser, site):
    """Chromium does so in a few launches, drawn by lot. Here it always does, and more often."""
    odds = "stable-probability/1/nonstable-probability/1/renderer-prob-pct/100"
    sampling = f"--enable-features=HeapProfilerReporting:{odds}/renderer-sampling-rate-bytes/100000"
    with launch_browser(args=[*launch_options()["args"], sampling]) as browser:
        board = Board(browser.new_page(), site.url).open(MANUAL)
        board.type("roll 3 1")
        expect(board.board).to_have_attribute("data-phase", "move")
