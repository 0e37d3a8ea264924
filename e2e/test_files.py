from playwright.sync_api import expect

HOSTILE = "<img src=x onerror=alert(1)>"
MAT = f"""\
 3 point match

 Game 1
 {HOSTILE} : 0            Zoë : 0
  1) 31: 8/5 6/5                         42: 8/4 6/4
  2)  Doubles => 2                        Drops
      Wins 1 point
"""
XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
HAND_OVER = """([kind, content]) => {
    const data = new DataTransfer();
    if (kind === "drop") data.items.add(new File([content], "match"));
    else data.setData("text/plain", content);
    document.body.dispatchEvent(kind === "drop"
        ? new DragEvent(kind, {dataTransfer: data, bubbles: true})
        : new ClipboardEvent(kind, {clipboardData: data, bubbles: true}));
}"""


def choose(board, content):
    board.page.locator("#sheet [type=file][multiple]").set_input_files(
        {"name": "any", "mimeType": "text/plain", "buffer": content}
    )


def test_import_step_back_up_clear_and_restore(board, site):
    page = board.open().page
    board.press("Settings")
    page.get_by_label("Appearance").select_option("dark")
    board.press("Close", "Study", "Open")
    choose(board, MAT.encode("cp1252"))
    board.press("Zoë")
    expect(page.locator("#player-bottom")).to_contain_text("Zoë")
    expect(board.status).to_have_text(f"{HOSTILE} plays 8/5 6/5.")
    board.press("Forward", "Forward", "Forward", "Forward")
    assert board.phase == "over"
    page.keyboard.press("ArrowLeft")
    expect(board.status).to_have_text("Zoë passes.")
    with page.expect_download() as download:
        board.go_to("Matches", "Back up")
    backup = download.value.path().read_bytes()
    assert page.locator("#app img").count() == 0

    storage = {"origin": site.origin, "storageTypes": "indexeddb,local_storage"}
    page.goto("about:blank")
    page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", storage)
    board = board.new_tab().open()
    board.press("Matches")
    expect(board.page.locator(".shelf li")).to_have_count(0)
    board.press("Open")
    choose(board, backup)
    expect(board.page.locator("html")).to_have_attribute("data-theme", "dark")
    board.press(f"Zoë 0–1 {HOSTILE}")
    expect(board.status).to_have_text(f"{HOSTILE} plays 8/5 6/5.")

    with board.page.expect_download() as download:
        board.go_to("Matches", "More", "Export", "GNU Backgammon (.sgf)")
    assert f"PW[{HOSTILE}]" in download.value.path().read_text("utf-8")
    board.press("More", "Delete")
    expect(board.page.locator(".shelf li")).to_have_count(0)


def test_drop_paste_copy_and_edit(board):
    board.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page = board.open().page
    page.evaluate(HAND_OVER, ["drop", MAT])
    board.press("Neither")
    board.go_to("Study", "Open")
    choose(board, MAT.encode("utf-16"))
    expect(page.locator("#sheet-open")).to_have_count(0)
    board.go_to("Study", "Open")
    choose(board, b"RGMH\xff\x00\x81")
    expect(board.status).to_contain_text("eXtreme Gammon")
    page.evaluate(HAND_OVER, ["paste", XGID])
    expect(page.locator("#coach")).to_contain_text("8/5 6/5")
    board.press("Menu", "Share", "Copy XGID")
    expect(page.locator("#notice")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == XGID
    with page.expect_download() as download:
        board.press("Save picture")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    board.press("Close", "More", "Editor", "Empty")
    board.tap("2")
    page.get_by_role("radio", name="Black").check()
    board.tap("20")
    board.press("Play", "Computer: Expert")
    assert board.position == "standard:2:5:31"
