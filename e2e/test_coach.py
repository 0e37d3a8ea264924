from playwright.sync_api import expect


def test_a_blunder_is_warned_of_reviewed_and_practised_offline(board, site):
    page = board.open().page
    board.await_offline()
    site.stop()
    board.reload()
    board.press("Settings")
    page.get_by_label("Tutor").check()
    board.open("play=standard&opponent=casual&length=1&dice=manual&white=Ann").type("roll 3 1")
    position = board.position
    board.type("6/3 6/5")
    expect(board.status).to_contain_text("That is a blunder")
    board.press("Play on")
    board.type("roll 6 2", "resign 3")
    expect(board.status).to_contain_text("wins the match")
    expect(page.locator("#heading")).to_contain_text("With help")

    board.press("Review", "6/5 6/3 instead of 8/5 6/5")
    expect(page.locator("#coach")).to_contain_text("Blunder")
    expect(page.locator("#coach")).to_contain_text("5-point")
    expect(page.locator("#board .arrow")).to_have_count(2)
    board.press("Roll out")
    expect(page.locator("#coach")).to_contain_text("±")

    board.reload()
    board.press("Menu", "Learn", "Practise 1 problem")
    assert board.position == position
    board.tap("5")
    board.press("Confirm")
    expect(board.status).to_have_text("Right.")
