"""A match by Tavla's house rules, with the board's sounds and motion."""

import re

import pytest
from playwright.sync_api import expect

from bgcore.formats import format_play, parse_position
from bgcore.rules import BAR, Match, Move, Roll, Settings, plays, scoring
from bgcore.rules.settings import TAVLA
from e2e.hands import brisk_play, play_by_hand, throw
from tools.browser import commands_for

RULES = "play=standard&cube=off&backgammons=off&reroll_opening=on&winner_starts=on"
LISTEN = """() => {
    Object.assign(window, {peaks: [], buzzes: [], moved: []});
    const { start } = AudioBufferSourceNode.prototype, { animate } = Element.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
        peaks.push(this.buffer.getChannelData(0).reduce((a, b) => Math.max(a, Math.abs(b)), 0));
        return start.call(this, when);
    };
    Element.prototype.animate = function (...how) {
        moved.push(this.tagName);
        return animate.apply(this, how);
    };
    navigator.vibrate = pattern => buzzes.push(pattern);
}"""


def backgammon_on_the_board():
    """White throws high, and Black leaves its back checkers where they are."""
    match = Match(Settings(length=3, **TAVLA)).apply(Roll((6, 1)))
    while (game := match.game).result is None:
        match = match.apply(Roll((2, 1) if game.turn else (6, 5)))
        found = plays(game.position, match.game.dice)
        if found and game.turn:
            found = [
                max(found, key=lambda play: (play.position.mover[BAR - 1], play.position.mover))
            ]
        elif found:
            found = [brisk_play(match.game)]
        match = match.apply(Move.of(found[0].steps if found else ()))
    assert scoring.level_lost(game.side(1)) == scoring.BACKGAMMON
    return match.games[0]


def test_a_match_of_tavla_pays_no_three_and_sounds_and_moves_until_told_not_to(board):
    page, result = board.page, board.page.locator("#result")
    board.open(f"{RULES}&opponent=human&length=3&dice=manual")
    expect(page.locator("#heading")).to_contain_text("Tavla")
    board.type_all(commands_for(backgammon_on_the_board()))
    expect(result).to_contain_text("Gammon: 2 points")

    page.emulate_media(reduced_motion="no-preference")
    board.press("Next game")
    expect(board.status).to_contain_text("White to roll")
    page.evaluate(LISTEN)
    throw(board, 5, 5)
    board.tap("dice")
    assert page.evaluate("moved") == ["g"] * 4, "the dice tumble once, and not when swapped"
    play_by_hand(board)
    # As a function, since the page's policy forbids the `eval` that polls an expression.
    page.wait_for_function("() => peaks.length >= 5 && buzzes.length >= 4 && moved.includes('use')")
    assert all(0.1 < peak < 0.6 for peak in page.evaluate("peaks"))

    board.press("Menu", "Settings")
    for switch in ("Sound", "Vibration", "Motion"):
        page.get_by_role("switch", name=switch).uncheck()
    page.get_by_label("Animation").select_option("fast")
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    page.evaluate("peaks.length = buzzes.length = moved.length = 0")
    throw(board, 3, 1)
    play_by_hand(board)
    board.rest()
    assert page.evaluate("[peaks, buzzes, moved]") == [[], [], []]
    throw(board, 2, 1)
    play_by_hand(board)
    board.rest()
    board.type("resign 3")
    expect(board.status).to_contain_text("You can no longer lose that much")
    board.type("resign 2", "accept")
    expect(board.status).to_contain_text("White wins the match, 4–0")


@pytest.mark.full
@pytest.mark.shipped_engine
def test_a_match_of_tavla_against_the_computer_has_no_cube_and_pays_no_three(board):
    board.open(f"{RULES}&opponent=expert&length=3")
    command, paid = None, []
    while "wins the match" not in (board.status.inner_text() if command == "next" else ""):
        phase, position = board.answer(command)
        assert phase in ("move", "resign", "over")
        if phase == "move":
            command = format_play(brisk_play(parse_position(position)).steps)
        elif phase == "resign":
            command = "accept"
        else:
            board.rest()
            paid += re.findall(r": (\d) points?\.", board.status.inner_text())
            command = "next"
    assert len(paid) >= 2
    assert set(paid) <= {"1", "2"}
