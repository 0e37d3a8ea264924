import json

from playwright.sync_api import expect

from tools.browser import SIZES

START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"


def test_the_command_box_and_refusals(board):
    board.open("play=standard&opponent=human&length=0&dice=manual")
    assert (board.phase, board.position) == ("roll", START)
    board.type("roll 6 5", "24/19")
    expect(board.status).to_have_text("The 19-point is blocked.")
    board.open("play=standard&length=five")
    expect(board.status).to_contain_text("“length” cannot be “five”")
    assert board.position == f"{START}:65"
    board.type("24/13", "double")
    assert board.phase == "cube"
    board.page.keyboard.press("Enter")
    assert board.phase == "cube", "no habitual key answers a double"


def test_a_touch_drag_moves_and_a_cancelled_one_does_not(board):
    board.open(f"position={START}:31&opponent=human")
    touch = board.page.context.new_cdp_session(board.page)
    for ending, pips in (("touchCancel", "167"), ("touchEnd", "163")):
        for kind, area in (("touchStart", "13"), ("touchMove", "11"), ("touchMove", "9")):
            x, y = board.spot(area)
            touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        expect(board.page.locator(".target")).to_have_count(2)
        touch.send("Input.dispatchTouchEvent", {"type": ending, "touchPoints": []})
        expect(board.page.locator(".target")).to_have_count(0)
        expect(board.page.locator("#player-bottom")).to_contain_text(pips)


def test_every_control_can_be_reached_at_each_size(board):
    page = board.open().page
    board.choose(length="0")
    page.get_by_text("Options").click()
    controls = page.locator("#sheet :is(button, input, select, summary, a)")
    assert controls.count() > 15
    for width, height in SIZES.values():
        page.set_viewport_size({"width": width, "height": height})
        for control in controls.all():
            control.click(trial=True)
    page.get_by_role("radio", name="Another person").check()
    page.get_by_label("Manual dice").check()
    board.press("Play")
    for width, height in SIZES.values():
        page.set_viewport_size({"width": width, "height": height})
        for part in page.locator("#board, #actions button, #status, .player").all():
            expect(part).to_be_in_viewport(ratio=0.99)


def test_settings_are_kept(board):
    board.open().press("Settings")
    board.page.get_by_label("Home board").select_option("left")
    board.reload()
    board.open(f"position={START}:31&opponent=human")
    assert board.spot("1")[0] < board.spot("12")[0]


def test_a_record_is_downloaded_and_opened(board):
    board.open("play=dutch&dice=manual&white=Ann").type("roll 6 2", "hand/19 hand/23")
    position = board.position
    with board.page.expect_download() as download:
        board.press("Menu", "Share", "Record (.json)")
    record = download.value.path()
    assert json.loads(record.read_text())["games"][0]["actions"][0] == "roll 6 2"
    board.open("play=standard").go_to("Study", "Open")
    board.page.locator("[type=file]").first.set_input_files(record)
    # It is known to be the match that was played here, so nobody is asked who they are.
    board.press("Resume")
    expect(board.board).to_have_attribute("data-position", position)


def test_the_manifest_makes_it_installable(board):
    board.open().await_offline()
    session = board.page.context.new_cdp_session(board.page)
    assert session.send("Page.getAppManifest")["errors"] == []
    errors = {
        error["errorId"]
        for error in session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    }
    assert errors <= {"in-incognito"}


def test_a_local_file_says_what_to_do(page, folder):
    page.goto((folder / "index.html").as_uri())
    expect(page.get_by_text("bgcore serve")).to_be_visible()


def test_enter_after_a_look_at_the_move_list_plays_on(board):
    page = board.page
    page.set_viewport_size({"width": 1366, "height": 768})
    board.open(f"position={START}:65&opponent=human").type("24/13")
    page.locator("#moves td button").first.click()
    board.press("Resume")
    expect(page.locator("html")).to_have_attribute("data-mode", "Playing")
    expect(page.locator("#shields > *")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(board.board).to_have_attribute("data-phase", "move")
    expect(page.locator("html")).to_have_attribute("data-mode", "Playing")


def test_keys_scroll_a_dialog_that_has_just_opened(board):
    board.open("play=standard&opponent=human").press("Menu", "Rules")
    body = board.page.locator("#sheet-rules")
    expect(body).to_be_visible()
    board.page.keyboard.press("PageDown")
    expect(body).not_to_have_js_property("scrollTop", 0)


def test_the_result_is_put_aside_by_a_finger(board):
    board.page.set_viewport_size({"width": 360, "height": 640})
    board.open("position=standard:1:6x2:21:length=4:score=3-1&opponent=human").type("1/off")
    result = board.page.locator("#result")
    expect(result).to_contain_text("4–1")
    board.press("Show the board")
    expect(result).to_be_empty()
    board.press("Show the result")
    expect(result).to_contain_text("4–1")
    # A reload stays at the result, and the next visit begins at home.
    board.reload()
    expect(result).to_contain_text("4–1")
    expect(board.new_tab().open().page.locator("html")).to_have_attribute("data-mode", "Home")
