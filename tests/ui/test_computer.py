import random

from bgcore.formats import format_action
from bgcore.ui.app.inputs import Undo
from bgcore.ui.play.messages import Start
from bgcore.ui.shell.messages import NoEngine
from tests.games import random_action
from tests.ui.driver import Driver

ITS_TURN = "play=standard&opponent=expert&dice=manual"


def task(kernel):
    """The computer has 3-1 to play, and has not answered yet."""
    page = Driver(ITS_TURN).type("roll 1 3")
    page.host.kernel = kernel
    return page


def test_a_whole_match(kernel):
    chance, page = random.Random(3), Driver("play=standard&opponent=casual&length=3", kernel)
    while page.session.match.winner is None:
        over = page.phase == "over"
        text = "next" if over else format_action(random_action(page.session.game, chance))
        page.type("roll" if text.startswith("roll") else text)
        assert page.phase != "thinking"
    assert page.session.match.winner == 1


def test_its_play_is_shown_step_by_step(kernel):
    page = task(kernel)
    assert page.phase == "thinking"
    page.think(until=lambda: page.mode.frames)
    assert [len(frame.session.turn.steps) for frame in page.mode.frames] == [0, 1, 2]
    assert page.model.status.text.startswith("Computer plays 8/5 6/5.")


def test_nobody_else_plays_its_turn():
    page = Driver(ITS_TURN).type("roll 1 3")
    assert page.type("8/5 6/5").refusal == page.tap(17).refusal == "It is the computer's turn."


def test_a_late_answer_is_dropped(kernel):
    page = task(kernel)
    page.host.kernel = None
    page.go(ITS_TURN).type("roll 5 6").host.kernel = kernel
    assert (page.think().phase, page.session.log.plays) == ("thinking", 0)


def test_its_mistyped_dice_can_be_corrected(kernel):
    assert Driver(ITS_TURN, kernel).type("roll 1 3").send(Undo()).session.log.entries == ()


def test_a_failure_is_retried_and_then_told(kernel):
    page = Driver(ITS_TURN).type("roll 1 3")
    for _ in range(3):
        assert page.model.notice is None
        page.think(error=OSError("out of memory")).wait(1)
    assert "out of memory" in page.model.notice.text
    page.host.kernel = kernel
    assert page.press("Try again").session.log.plays == 1


def test_it_resigns_a_certain_loss_once(kernel):
    page = Driver("position=standard:3,1x2:6x12:21:cube=off&opponent=expert&dice=manual", kernel)
    assert page.type("3/1 1/off").phase == "resign"
    assert page.type("reject").phase == "roll"


def test_without_simd_two_people_can_still_play():
    page = Driver("new").send(NoEngine())
    assert "SIMD" in page.markup
    assert page.send(Start({})).session.computer is None
