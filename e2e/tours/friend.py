"""A match with a distant friend, whose part is played here without a page."""

from bgcore.friend import links
from bgcore.friend.receiving import join
from bgcore.friend.seat import Keys, write
from bgcore.ui.app import routes
from bgcore.ui.app.messages import Open
from bgcore.ui.friend.messages import FewerLinks, Friend, Leave, Leaving, ShowCode
from e2e.tour import NAMES, close_dialogs, from_the_menu
from tests.ui.fake_friend import FakeFriend, signed


def screens(board):
    page = board.page
    board.open(f"play=standard&length=5&opponent=friend&{NAMES}")
    invitation = links.unpack(page.get_by_test_id("link").input_value()).letter
    yield "an invitation"
    board.send(Open(Friend()))
    yield "the friend"
    board.send(Open(FewerLinks()))
    yield "fewer links"
    page.keyboard.press("Escape")
    board.send(ShowCode())
    page.locator(".qr").wait_for()
    yield "a QR code"
    close_dialogs(board)
    guest = join(Keys(*FakeFriend().newKeys().split()), invitation, "Konstantinos Yılmazoğlu")
    board.open(f"friend={signed(write(guest), guest.secret)}")
    page.locator("#player-top", has_text="Konstantinos").wait_for()
    board.rest()
    yield "the opening with a friend"
    board.open(f"friend={signed(write(guest)._replace(match='ab' * 12), guest.secret)}")
    page.locator("#status[data-tone=refused]").wait_for()
    yield "a link that is refused"
    from_the_menu(board, Open(routes.Dice()))
    yield "shared dice"
    board.send(Open(routes.DiceCheck()))
    yield "the dice checked"
    close_dialogs(board)
    board.send(Open(Friend()))
    board.send(Open(Leaving()))
    yield "ending a match with a friend"
    board.send(Leave())
    page.locator("#coach [data-testid=link]").wait_for()
    yield "a match that was ended"
