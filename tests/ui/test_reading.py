from bgcore.ui.app import routes
from bgcore.ui.app.inputs import Proceed, TakeStep
from tests.ui.driver import Driver


def steps(page):
    return [
        (f"{m.source} {m.die}", names[0]) for names, m in page.buttons() if m.kind == "TakeStep"
    ]


def test_the_position_is_read_in_the_listeners_numbers():
    position = "dutch:handx2,bar,13,4x2:20x2,3,hits:31:length=7:score=2-4:cube=2:owner=opponent"
    assert Driver(f"position={position}&opponent=human").type("read").status == (
        "White to play 3, 1. Points are numbered from White's side. "
        "White, 96 pips: 1 on the bar, 2 in hand, 1 on 13, 2 on 4, 9 off. "
        "Black, 43 pips: 1 on 22, 2 on 5, 12 off. "
        "Black owns the cube on 2. Match to 7: White 2, Black 4."
    )


def test_a_replay_is_read_where_it_stands():
    page = Driver("play=standard&dice=manual").type("roll 3 1", "8/5 6/5").send(routes.Look((0, 1)))
    assert "2 on 24, 5 on 13, 3 on 8, 5 on 6" in page.type("read").status
    assert page.mode.cursor == (0, 1)


def test_each_legal_step_is_a_button():
    page = Driver("position=standard:bar,6,1x13:3,6x14:31&opponent=human")
    assert steps(page) == [("25 3", "Bar to 22, hitting"), ("25 1", "Bar to 24")]
    page.send(TakeStep(25, 3)).send(TakeStep(6, 1))
    assert steps(page) == []
    assert page.send(Proceed()).status.startswith("White plays bar/22* 6/5 and hits.")


def test_a_checker_that_either_die_bears_off_is_offered_once():
    assert steps(Driver("position=standard:2x3:6x15:65&opponent=human")) == [("2 6", "2 off")]


def test_a_hint_and_a_reviewed_error_are_spoken(kernel):
    page = Driver("play=standard&dice=manual", kernel).type("roll 3 1", "hint")
    assert "Best: 8/5 6/5." in page.page.html["aloud"]
    page.type("6/3 6/5", "review").send(routes.Look((0, 1)))
    assert "is a blunder" in page.page.html["aloud"]
