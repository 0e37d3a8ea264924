from bgcore.ui.app import routes
from bgcore.ui.app.inputs import Confirm, Decide
from bgcore.ui.learn.messages import GoToStep

START = "24x2,13x5,8x3,6x5"


def screens(board):
    board.open("learn")
    yield "learning"
    board.send(GoToStep("doubling"))
    yield "a lesson's idea"
    board.send(GoToStep("doubling", 1))
    board.send(Decide("double"))
    yield "a solved task"
    board.open("lesson=shots&step=2")
    yield "a count"
    board.open("learn")
    board.send(routes.Follow({"daily": "on"}))
    board.page.wait_for_selector('html[data-mode="Solving"]', state="attached")
    yield "the daily problem"
    # That is of one kind or another by the date, so each kind is seen here.
    for kind, ending in (("a play", ":31"), ("a double", ""), ("a take", ":offer=double")):
        board.open(f"problem=standard:{START}:{START}{ending}")
        yield f"a problem of {kind}"
    board.open(f"problem=standard:{START}:{START}:31")
    board.tap("24")
    board.tap("6")
    board.send(Confirm())
    board.page.wait_for_selector("#coach .reason")
    yield "a missed problem"
