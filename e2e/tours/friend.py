"""A match with a distant friend, whose part is played here without a page."""

from bgcore.formats import format_action, format_play
from bgcore.friend import links
from bgcore.friend.receiving import join, receive
from bgcore.friend.seat import Keys, act, write
from bgcore.rules import Move
from bgcore.ui.app import routes
from bgcore.ui.app.messages import Open
from bgcore.ui.friend.messages import FewerLinks, Friend, Leave, Leaving, ShowCode
from e2e.hands import brisk_play
from e2e.tour import NAMES, close_dialogs, command, from_the_menu
from tests.ui.fake_friend import FakeFriend, signed


def letter_from(board):
    return links.unpack(board.page.get_by_test_id("link").input_value()).letter


def play_until_fewer_links_are_offered(board, guest):
    """That is after the page's first play, whichever side the dice let start."""
    while board.phase != "move":
        if board.phase == "roll":
            command(board, "roll")
        guest = receive(guest, letter_from(board))
        if guest.to_act:
            play = brisk_play(guest.replay.match.game)
            guest = act(guest, format_action(Move.of(play.steps)))
        board.open(f"friend={signed(write(guest), guest.secret)}")
        board.page.locator("#board:not([data-phase=waiting])").wait_for()
    command(board, format_play(brisk_play(board.game).steps))


def screens(board):
    page = board.page
    board.open(f"play=standard&length=5&opponent=friend&{NAMES}")
    invitation = letter_from(board)
    yield "an invitation"
    board.send(Open(Friend()))
    yield "the friend"
    board.send(ShowCode())
    page.locator(".qr").wait_for()
    yield "a QR code"
    close_dialogs(board)
    guest = join(Keys(*FakeFriend().newKeys().split()), invitation, "Konstantinos Yılmazoğlu")
    board.open(f"friend={signed(write(guest), guest.secret)}")
    page.locator("#player-top", has_text="Konstantinos").wait_for()
    board.rest()
    yield "the opening with a friend"
    play_until_fewer_links_are_offered(board, guest)
    board.send(Open(FewerLinks()))
    yield "fewer links"
    close_dialogs(board)
    board.open(f"friend={signed(write(guest)._replace(match='ab' * 12), guest.secret)}")
    page.locator("#status[data-tone=refused]").wait_for()
    yield "a link that is refused"
    from_the_menu(board, Open(routes.Dice()))
    yield "shared dice"
    board.send(Open(routes.DiceCheck()))
    yield "the dice checked"
    close_dialogs(board)
    board.go_to("Matches")
    row = page.locator(".shelf > li", has=page.locator("em.yours"))
    row.locator("[data-press*=OneMatch]").click()
    page.locator("#sheet [data-press*='library.Delete']").click()
    page.locator("#sheet-friend-waits").wait_for()
    yield "deleting a match in which a friend waits"
    page.locator("#sheet .primary").click()
    board.send(Open(Friend()))
    board.send(Open(Leaving()))
    yield "ending a match with a friend"
    board.send(Leave())
    page.locator("#coach [data-testid=link]").wait_for()
    yield "a match that was ended"
