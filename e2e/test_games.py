import pytest
from playwright.sync_api import expect

from bgcore.rules import VARIANTS, Settings
from e2e.hands import brisk_match, finish_game, play_by_hand, throw, type_a_match
from tools.browser import commands_for


def race(board, lucky):
    """To the end of the game, with 6-6 for the lucky side and 4-3 for the other."""
    while board.rest() or (phase := board.phase) != "over":
        if phase == "move":
            play_by_hand(board)
        else:
            throw(board, *((6, 6) if (board.area(1) == "1") == (lucky == "White") else (4, 3)))


@pytest.mark.full
def test_a_match_with_a_cubed_gammon_and_its_crawford_game(board):
    heading, result = board.page.locator("#heading"), board.page.locator("#result")
    board.open("play=standard&opponent=human&length=5&dice=manual")
    throw(board, 6, 5)
    play_by_hand(board)
    board.press("Double", "Take")
    race(board, "White")
    expect(result).to_contain_text("Gammon, cube on 2: 4 points")
    assert board.position.startswith("standard::")

    board.press("Next game")
    expect(heading).to_contain_text("Crawford game")
    throw(board, 5, 6)
    play_by_hand(board)
    throw(board, 4, 3)
    play_by_hand(board)
    board.rest()
    expect(board.status).to_contain_text("Black to roll")
    expect(board.page.get_by_role("button", name="Double", exact=True)).to_have_count(0)
    race(board, "Black")
    expect(result).to_contain_text("Gammon: 2 points")

    board.press("Next game")
    expect(heading).to_contain_text("Post-Crawford")
    throw(board, 6, 5)
    play_by_hand(board)
    board.press("Double", "Take", "Menu", "Resign", "Single game: 2 points", "Accept")
    expect(result).to_contain_text("White wins the match, 6–2")


@pytest.mark.full
def test_dutch_with_the_server_stopped(board, site):
    board.open().await_offline()
    expect(board.page.get_by_text("Ready to play offline")).to_be_visible()
    site.stop()
    board.reload()
    board.page.set_viewport_size({"width": 360, "height": 640})
    board.choose(opponent="human", play="dutch")
    board.page.get_by_label("White's name").fill("Ann")
    board.page.get_by_label("Black's name").fill("Ben")
    board.press("Play")
    assert board.position.startswith("dutch:handx15:handx15:")
    finish_game(board)
    expect(board.page.locator("#result")).to_contain_text(" wins the ")


@pytest.mark.full
def test_acey_deucey_resumed_in_mid_turn(board):
    board.open("play=acey-deucey&opponent=human&length=0")
    position = board.position
    board.tap(board.area(26))
    board.reload()
    assert board.position == position
    expect(board.page.locator("#scores")).to_contain_text("14 in hand")
    board.press("Undo", "Other table")
    finish_game(board)
    expect(board.page.locator("#result")).to_contain_text("left")


@pytest.mark.parametrize("to_the_end", [False, pytest.param(True, marks=pytest.mark.full)])
def test_an_acey_deucey_earns_a_double_and_an_extra_roll(board, to_the_end):
    board.open("play=acey-deucey-bar-first&opponent=human&length=0&dice=manual")
    throw(board, 2, 1)
    play_by_hand(board)
    assert board.phase == "choose"
    board.press("6-6: 4 steps, then roll again")
    assert board.position.endswith(":66n")
    play_by_hand(board)
    expect(board.status).to_contain_text("White to roll")
    if to_the_end:
        race(board, "White")
        expect(board.status).to_contain_text("wins the game")


def test_a_match_against_the_computer_with_the_server_stopped(offline_board):
    board = offline_board.open()
    board.choose(opponent="world-class")
    board.press("Play")
    type_a_match(board)
    board.press("Menu", "Moves")
    expect(board.page.locator("#sheet")).to_contain_text("Doubles to 2")


MAIN_GAMES = ["standard", "dutch", "acey-deucey"]
OTHER_GAMES = [name for name in VARIANTS if name not in MAIN_GAMES]


@pytest.mark.shipped_engine
@pytest.mark.parametrize(
    "names", [MAIN_GAMES, pytest.param(OTHER_GAMES, marks=pytest.mark.full)], ids=["main", "other"]
)
def test_a_whole_match_of_each_rule_set_offline_against_a_person_and_the_computer(
    board, site, names
):
    board.open().await_offline()
    site.stop()
    board.reload()
    board.press("Settings")
    board.page.get_by_label("Animation").select_option("instant")
    for name in names:
        match = brisk_match(Settings(VARIANTS[name], length=1))
        board.open(f"play={name}&opponent=human&length=1&dice=manual")
        board.type_all(commands_for(match.games[0]))
        expect(board.page.locator("#result")).to_contain_text(
            f"{match.players[match.winner]} wins the match"
        )
        board.open(f"play={name}&opponent=expert&length=1")
        type_a_match(board)
