"""A short position is played out twice from each side, with the page's own dice."""

from playwright.sync_api import expect

from e2e.hands import finish_game

LAST_ROLL = "standard:5,2:1:cube=off"
"""19 of the 36 rolls win. No play can go wrong, so without luck each game is worth 2/36."""


def test_a_position_is_played_out_twice_from_each_side_and_its_tally_is_kept(board):
    page = board.open(f"edit={LAST_ROLL}").page
    board.press("Play it out")
    for way in ("Play as White", "Play again", "Other side", "Play again"):
        board.press(way)
        finish_game(board)
        expect(page.locator("#result .results").first).to_contain_text("0.056")
    board.reload()
    board.press("Close")
    tallies = page.locator("#coach .results")
    for tally, side, worth in (
        (tallies.first, "Black", "−0.056"),
        (tallies.last, "White", "+0.056"),
    ):
        expect(tally).to_contain_text(f"{side} against World class2 games")
        expect(tally.locator("dd").nth(1)).to_contain_text(f"{worth} ±")
        expect(tally.locator("dd").last).to_have_text(worth)
