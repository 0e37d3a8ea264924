"""Whatever goes wrong, the player is told and no match is lost."""

import pytest
from playwright.sync_api import expect

from tools.browser import Board

MANUAL = "play=standard&opponent=human&length=5&dice=manual"
EVERY_ENTRY = """change => new Promise(done => {
    indexedDB.open("backgammon:/backgammon/").onsuccess = ({target: {result: database}}) => {
        const transaction = database.transaction("matches", "readwrite");
        const matches = transaction.objectStore("matches");
        const all = matches.getAll();
        const alter = entry => change && matches.put({...entry, ...change});
        all.onsuccess = () => all.result.forEach(alter);
        transaction.oncomplete = () => done(all.result.map(entry => entry.text));
    }})"""


def notice(board):
    return board.page.locator("#notice")


def test_a_closed_tab_resumes_and_a_new_match_keeps_the_old(board, context):
    board.open(MANUAL).type("roll 3 1", "8/5 6/5")
    position = board.position
    board.page.close()
    board = Board(context.new_page(), board.url).open()
    assert board.position == position
    board.open("play=dutch&white=Ann").press("Menu", "Matches", "White 0–0 Black")
    expect(board.board).to_have_attribute("data-position", position)


def test_a_damaged_save_is_kept(board):
    board.open(MANUAL).type("roll 3 1")
    board.reload()
    board.page.evaluate(EVERY_ENTRY, {"text": '{"save": 1, "id'})
    board.reload()
    expect(board.status).to_contain_text("cannot be read, and is kept")
    board.press("Play", "Menu", "Matches")
    expect(board.page.get_by_text("A match that cannot be read")).to_be_visible()
    assert '{"save": 1, "id' in board.page.evaluate(EVERY_ENTRY, None)


def test_two_tabs_on_one_match_keep_both_lines(board, context):
    board.open(MANUAL).type("roll 3 1")
    other = Board(context.new_page(), board.url).open()
    other.type("8/5 6/5")
    other.reload()
    board.type("24/20")
    expect(notice(board)).to_contain_text("another tab")
    saves = board.page.evaluate(EVERY_ENTRY, None)
    assert sorted("8/5" in save for save in saves) == [False, True]


@pytest.mark.parametrize(
    "fault",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('barred') }});"
        "const open = IDBFactory.prototype.open;"
        "IDBFactory.prototype.open = function (name, ...rest) {"
        "  if (name.startsWith('backgammon')) throw new Error('barred');"
        "  return open.call(this, name, ...rest) };"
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
    expect(board.page.get_by_text("Ready to play offline")).to_be_visible(timeout=60_000)


def test_a_crashed_worker_is_replaced(board):
    board.open("play=standard&opponent=expert&dice=manual").type("roll 1 3", "roll 6 5", "24/13")
    board.rest()
    (worker,) = board.page.workers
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
    (app,) = folder.glob("app-*")
    app.rename(folder / "app-next")
    for name in ("index.html", "sw.js"):
        text = (folder / name).read_text().replace(app.name, "app-next")
        (folder / name).write_text(text.replace('"name": "', '"name": "next'))
    board.reload()
    assert board.page.locator(f'link[href^="{app.name}/style"]').count() == 1
    with board.page.expect_navigation():
        board.press("Update")
    board.page.wait_for_selector("html[data-ready]")
    site.stop()
    board.reload()
    assert board.page.locator('link[href^="app-next/style"]').count() == 1
    assert board.position == position
