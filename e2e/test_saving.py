"""Nothing that a player writes is lost: with two tabs, two devices, a full disk, a closed page."""

import gzip
import json
import os
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from bgcore.formats.files import write_match
from bgcore.rules import Settings
from tests.games import random_match
from tools.browser import Board

POSITION = "position=standard:6,5,4x2,2:5x2,3:31"
ALL_WRITTEN = """async () => {
    while (Object.keys(localStorage).some(name => name.includes("unwritten:")))
        await new Promise(resolve => setTimeout(resolve, 20));
}"""
# The page is to be closed while this transaction is open, and after an earlier one has ended.
STALL = """() => {
    const put = IDBObjectStore.prototype.put;
    let saves = 0;
    IDBObjectStore.prototype.put = function (row) {
        const spin = () => { this.count().onsuccess = spin };
        if (row.kind === "save" && ++saves === 130) {
            spin();
            document.body.classList.add("stalled");
        }
        return put.call(this, row);
    };
}"""


@pytest.fixture
def other_device(board, folder, site):
    """A copy of the site under another path shares no storage, and starts sooner than a profile."""
    shutil.copytree(folder, folder.with_name("other"), copy_function=os.link)
    yield Board(board.page.context.new_page(), f"{site.origin}/other/")
    shutil.rmtree(folder.with_name("other"))


def another_tab(board):
    return Board(board.page.context.new_page(), board.url)


def match_files(count, length=1):
    def file(number):
        match = random_match(Settings(length=length), number)
        text = write_match(replace(match, players=("Ann", f"Rival {number}")), "mat").text
        return {"name": f"{number}.mat", "mimeType": "text/plain", "buffer": text.encode()}

    return [file(number) for number in range(count)]


def library(board):
    return board.page.get_by_test_id("library")


def notice(board):
    return board.page.locator("#notice")


def bring(board, files):
    library(board).locator("[type=file]").set_input_files(files)


def back_up(board):
    with board.page.expect_download() as download:
        library(board).get_by_role("button", name="Back up").click()
    return download.value.path()


def unpacked(backup):
    return gzip.decompress(backup.read_bytes()).decode()


def restore(board, backup, told):
    bring(board.open("library"), backup)
    expect(notice(board)).to_contain_text(told)


def open_at_the_desk(board, rival):
    board.open("library").page.set_viewport_size({"width": 1366, "height": 768})
    library(board).locator(".entry", has_text=rival).click()
    expect(board.page.locator("table.moves")).to_be_attached()


def go_to_move(board, number):
    board.page.locator("table.moves button").nth(number).dispatch_event("click")


def begin_note(board, move, text):
    go_to_move(board, move)
    board.press("Note")
    board.page.get_by_role("textbox", name="Note").fill(text)


def expect_note(board, move, *texts):
    go_to_move(board, move)
    for text in texts:
        expect(board.page.get_by_role("main")).to_contain_text(text)


def test_two_devices_end_with_each_match_once_and_with_every_note(board, other_device):
    phone, desktop, files = board, other_device, match_files(5)
    for each, move, text in (phone, 0, "From the phone"), (desktop, 1, "From the desktop"):
        bring(each.open("library"), files)
        expect(library(each)).to_contain_text("Added: 5.")
        each.press("Ann")
        open_at_the_desk(each, "Rival 0")
        begin_note(each, move, text)
        each.press("Save")
    open_at_the_desk(phone, "Rival 1")

    restore(desktop, back_up(phone.open("library")), "Restored 5 matches. Added: 0.")
    restore(phone, back_up(desktop), "Added: 0. Merged: 1. Already here: 4.")
    restore(desktop, back_up(phone), "Added: 0. Merged: 0. Already here: 5.")
    for each in phone, desktop:
        expect(library(each)).to_have_attribute("data-matches", "5")
        open_at_the_desk(each, "Rival 0")
        expect_note(each, 0, "From the phone")
        expect_note(each, 1, "From the desktop")

    phone.open("library").page.get_by_role("checkbox", name="Rival 0").click()
    phone.press("Delete")
    expect(library(phone)).to_have_attribute("data-matches", "4")
    bring(phone, files[:1])
    expect(library(phone)).to_contain_text("Added: 1.")
    phone.press("Undo")
    assert unpacked(back_up(phone)).count('{"save":') == 5
    expect(library(phone)).to_have_attribute("data-matches", "5")


def type_turn(board, turn):
    box = board.page.get_by_role("textbox", name="Turn", exact=True)
    box.fill(turn)
    box.press("Enter")


@pytest.mark.full
def test_two_tabs_keep_each_other_s_notes_and_turns(board):
    first = board.open("library")
    bring(first, match_files(1))
    first.press("Ann")
    tabs = first, second = first, another_tab(first)
    for tab in tabs:
        open_at_the_desk(tab, "Rival 0")
    for moves in (0, 1), (2, 2):
        for tab, name, move in zip(tabs, ("First", "Second"), moves, strict=True):
            begin_note(tab, move, f"{name} tab on move {move}")
        for tab in tabs:
            tab.press("Save")

    turns = "31: 8/5 6/5", "64: 24/14", "52: 13/11* 13/8"
    type_turn(first.open("transcribe"), turns[0])
    expect(first.page.locator("table.moves")).to_contain_text(turns[0][4:])
    # Or the second tab would find none to go on with, and begin its own.
    first.page.evaluate(ALL_WRITTEN)
    expect(second.open("transcribe").page.locator("table.moves")).to_contain_text(turns[0][4:])
    for tab, turn in zip((second, first), turns[1:], strict=True):
        type_turn(tab, turn)
        for shown in tabs:
            expect(shown.page.locator("table.moves")).to_contain_text(turn[4:])

    first.page.close()
    second.reload()
    for turn in turns:
        expect(second.page.locator("table.moves")).to_contain_text(turn[4:])
    open_at_the_desk(second, "Rival 0")
    expect_note(second, 0, "First tab on move 0")
    expect_note(second, 1, "Second tab on move 1")
    expect_note(second, 2, "First tab on move 2", "Second tab on move 2")


def test_on_a_full_disk_each_write_ends_in_a_sentence_and_a_backup_has_the_work(board, site):
    page, session = board.page, board.page.context.new_cdp_session(board.page)

    def allow(size):
        session.send("Storage.overrideQuotaForOrigin", {"origin": site.origin, "quotaSize": size})

    # The copy for offline use would count against the quota.
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    allow(130_000)
    bring(board.open("library"), match_files(1))
    expect(library(board)).to_contain_text("Failed: 1.")
    board.press("Show")
    expect(page.locator(".outcomes")).to_contain_text("the storage is full")
    board.press("Close")

    # An empty database is over that quota already. This is room for a match, but not its review.
    allow(page.evaluate("navigator.storage.estimate()")["usage"] + 6000)
    bring(board, match_files(1))
    expect(library(board)).to_have_attribute("data-matches", "1")
    allow(130_000)
    board.press("Review all")
    expect(notice(board)).to_contain_text("be saved (the storage is full)", timeout=60_000)

    board.open(POSITION).press("Keep")
    note = "Kept on a full disk. " * 230
    page.get_by_role("textbox", name="Note").fill(note)
    board.press("Save")
    expect(notice(board)).to_contain_text("not saving your work (the storage is full)")
    backup = unpacked(back_up(board.open("library")))
    assert note.strip() in backup
    assert "Rival 0" in backup

    # Pyodide takes none of these as an exception.
    board.open(POSITION).press("Menu", "Share")
    for cause, thrown in ("no room", "new QuotaExceededError('no room')"), ("text", "'text'"):
        page.evaluate(f"navigator.clipboard.writeText = () => Promise.reject({thrown}); 0")
        page.get_by_role("button", name="Copy").first.click()
        expect(page.locator("body")).to_contain_text(f"did not work: {cause}")


@pytest.mark.full
def test_a_restore_that_is_cut_off_by_closing_can_be_repeated(board, other_device, tmp_path):
    source, count = other_device.open("library"), 150
    bring(source, match_files(1))
    expect(library(source)).to_contain_text("Added: 1.")
    head, heading, save, summary, end = unpacked(back_up(source)).splitlines(keepends=True)
    identity = json.loads(heading)["id"]
    copies = [
        (heading + save + summary).replace(identity, f"{number:032}") for number in range(count)
    ]
    (backup := tmp_path / "backup.jsonl").write_text("".join([head, *copies, end]))
    source.page.close()

    board.open("library").page.evaluate(STALL)
    bring(board, backup)
    board.page.wait_for_selector("body.stalled")
    board.page.close()
    board = another_tab(board).open("library")
    expect(library(board)).to_contain_text("Rival 0")
    stored = int(library(board).get_attribute("data-matches"))
    assert 0 < stored < 130
    restore(board, backup, f"Added: {count - stored}. Merged: 0. Already here: {stored}.")
    expect(library(board)).to_have_attribute("data-matches", str(count))
    assert unpacked(back_up(board)) == backup.read_text()
