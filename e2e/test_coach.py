from playwright.sync_api import expect


def test_a_blunder_is_warned_of_reviewed_and_practised_offline(offline_board):
    board = offline_board.open()
    page = board.page
    board.press("Settings")
    page.get_by_label("Tutor").check()
    board.open("play=standard&opponent=casual&length=1&dice=manual&white=Ann").type("roll 3 1")
    position = board.position
    board.type("6/3 6/5")
    expect(board.status).to_contain_text("blunder")
    board.press("Play on")
    board.type("roll 6 2", "resign 3")
    expect(board.status).to_contain_text("wins the match")
    expect(page.locator("#heading")).to_contain_text("With help")

    board.press("Review", "6/5 6/3 instead of 8/5 6/5")
    expect(page.locator("#coach")).to_contain_text("is a blunder")
    expect(page.locator("#coach")).to_contain_text("5-point")
    expect(page.locator("#board .arrow")).to_have_count(2)
    board.press("Roll out")
    expect(page.locator("#coach")).to_contain_text("±")

    board.reload()
    board.go_to("Learn", "Practise 1 problem")
    assert board.position == position
    board.tap("5")
    board.press("Confirm")
    expect(board.status).to_have_text("Right.")


def test_the_desk_shows_all_at_once_and_keeps_a_rollout(board):
    page, race = board.page, "standard:10x2,8x3,6x4,5x3,4x3:11x3,10x2,6x4,5x3,4x3"
    page.set_viewport_size({"width": 1366, "height": 768})
    board.open(f"position={race}").press("Roll out")
    coach = page.locator("#coach")
    expect(coach).to_contain_text("The choice is clear", timeout=60_000)
    rolled = page.locator(".rolled").inner_text()
    board.reload()
    expect(coach).to_contain_text(rolled, timeout=60_000)

    page.get_by_role("button", name="2-away, 2-away: Double, pass").click(timeout=60_000)
    expect(coach).to_contain_text("It was: Double, take.")
    assert (
        page.evaluate(
            "(pane => pane.scrollHeight - pane.clientHeight)(document.querySelector('.analysis'))"
        )
        == 0
    )

    board.press("Come back", "What if")
    page.mouse.move(*board.spot("14"))
    page.mouse.down()
    page.mouse.move(*board.spot("19"), steps=3)
    page.mouse.up()
    expect(page.locator("#aloud")).to_have_text("No double, take")
    assert board.position.endswith(":11x2,10x2,6x5,5x3,4x3")
