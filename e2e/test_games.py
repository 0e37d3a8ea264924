from playwright.sync_api import expect

from bgcore.formats import format_play
from e2e.hands import brisk_play, finish_game, play_by_hand, throw


def test_a_gammon_with_a_turned_cube(board):
    board.open("play=standard&opponent=human&length=0&dice=manual")
    throw(board, 6, 5)
    play_by_hand(board)
    board.press("Double", "Take")
    while board.rest() or board.phase != "over":
        white = board.area(1) == "1"
        throw(board, *((4, 4) if white else (2, 1)))
        if board.phase == "move":
            play_by_hand(board)
    expect(board.page.locator("#result")).to_contain_text("Gammon, cube on 2: 4 points")
    assert board.position.startswith("standard::")


def test_dutch_with_the_server_stopped(board, site):
    board.open()
    expect(board.page.get_by_text("Ready to play offline")).to_be_visible()
    site.stop()
    board.reload()
    board.page.set_viewport_size({"width": 360, "height": 640})
    board.page.get_by_label("Against").select_option("human")
    board.page.get_by_role("radio", name="Dutch").check()
    board.page.get_by_label("White's name").fill("Ann")
    board.page.get_by_label("Black's name").fill("Ben")
    board.press("Play")
    assert board.position.startswith("dutch:handx15:handx15:")
    finish_game(board)
    expect(board.page.locator("#result")).to_contain_text(" wins the ")


def test_acey_deucey_resumed_in_mid_turn(board):
    board.open("play=acey-deucey&opponent=human&length=0")
    position = board.position
    board.tap(board.area(26))
    board.reload()
    assert board.position == position
    expect(board.page.locator("#scores")).to_contain_text("14 in hand")
    board.press("Undo", "Enter on the other table")
    finish_game(board)
    expect(board.page.locator("#result")).to_contain_text("left")


def test_an_acey_deucey_earns_a_double_and_an_extra_roll(board):
    board.open("play=acey-deucey-bar-first&opponent=human&length=0&dice=manual")
    throw(board, 2, 1)
    play_by_hand(board)
    assert board.phase == "choose"
    board.press("6-6: 4 steps, then roll again")
    assert board.position.endswith(":66n")
    play_by_hand(board)
    expect(board.status).to_contain_text("White to roll")
    throw(board, 5, 5)
    while board.rest() or board.phase != "over":
        play_by_hand(board) if board.phase == "move" else throw(
            board, *[6 if board.area(1) == "1" else 5] * 2
        )
    expect(board.status).to_contain_text("wins the game")


def test_a_match_through_its_crawford_game(board):
    board.open("play=standard&opponent=human&length=3")
    play_by_hand(board)
    board.press("Double", "Take", "Menu", "Resign", "Single game: 2 points", "Accept", "Next game")
    expect(board.page.locator("#heading")).to_contain_text("Crawford game")
    play_by_hand(board)
    assert board.phase == "move", "with no cube, the dice roll by themselves"
    trailer_moves = "score=0-2" in board.position
    if trailer_moves:
        board.rest()
        play_by_hand(board)
    board.press("Menu", "Resign", "Single game: 1 point", "Accept", "Next game")
    expect(board.page.locator("#heading")).to_contain_text("Post-Crawford")
    finish_game(board)
    expect(board.status).to_contain_text("wins the")


def test_a_match_against_the_computer_with_the_server_stopped(board, site):
    board.open().await_offline()
    site.stop()
    board.reload()
    board.page.get_by_label("Against").select_option("world-class")
    board.press("Play")
    cube_turned = False
    while "wins the match" not in board.status.inner_text():
        board.page.wait_for_selector('#board:not([data-phase="thinking"])')
        phase = board.phase
        if phase == "move":
            board.type(format_play(brisk_play(board.game).steps))
        elif phase == "over":
            board.rest()
            if board.page.get_by_role("button", name="Next game").count():
                board.press("Next game")
        else:
            cube_turned |= phase in ("roll", "cube")
            board.type({"roll": "double", "cube": "take", "resign": "accept"}[phase])
    assert cube_turned
    board.press("Menu", "Moves")
    expect(board.page.locator("#sheet")).to_contain_text("Doubles to 2")
