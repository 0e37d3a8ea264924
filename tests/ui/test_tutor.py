from bgcore.formats import format_play
from bgcore.rules import BAR, plays
from bgcore.ui.app.scene import Spot
from bgcore.ui.shared import reasons
from tests.ui.driver import Driver

BLUNDER = "6/5 6/3"


def tutored(kernel, options=""):
    page = Driver(kernel=kernel).prefer(tutor="on")
    return page.go(f"play=standard&opponent=human&length=0&dice=manual{options}").type("roll 3 1")


def test_a_good_play_passes(kernel):
    page = tutored(kernel).type("8/5 6/5")
    assert (page.session.log.plays, page.session.match.helped) == (1, True)


def test_an_error_is_held_back_with_a_clue_but_not_the_answer(kernel):
    page = tutored(kernel).type(BLUNDER)
    assert ("blunder" in page.status, page.session.log.plays) == (True, 0)
    assert "Clue: " in page.status
    assert "8/5" not in page.markup
    assert page.press("Think again").steps == []
    assert page.type(BLUNDER).press("Play on").session.log.plays == 1
    assert "blunder" in page.type("double").status


def test_the_best_is_shown_with_its_reason_and_can_be_played(kernel):
    page = tutored(kernel).type(BLUNDER).press("Show the best")
    panel = page.page.html["coach"]
    assert panel.index("6/5 6/3 is a blunder") < panel.index("Better: 8/5 6/5.")
    assert "makes the 5-point" in panel
    assert 'class="spot"' in page.page.svg["mark-layer"]
    assert page.page.svg["arrow-layer"]
    assert page.press("Play the best").position.startswith(
        "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x2,6x4,5x2"
    )


def test_the_best_answer_to_a_wrong_double_is_to_roll(kernel):
    page = Driver(kernel=kernel).prefer(tutor="on").go("play=standard&opponent=human&length=0")
    game = page.session.game

    page.type(format_play(plays(game.position, game.dice)[0].steps))
    if page.model.aside:
        page.press("Play on")
    page.type("double").press("Show the best")
    assert "Better: No double." in page.page.html["coach"]
    assert page.press("Play the best").phase == "move"
    assert page.session.game.cube.value == 1


def test_the_match_goes_on_if_the_tutor_fails():
    page = tutored(None).type(BLUNDER)
    for _ in range(3):
        page.think(error=OSError("crash")).wait(1)
    assert page.session.log.plays == 1


def test_a_reason_names_its_player_as_text_and_marks_either_side(kernel):
    page = tutored(kernel).type("8/5 6/5", "roll 6 1", "13/7 8/7", "roll 2 1", "6/5 6/4")
    held = page.model.aside
    shown = reasons.as_markup(page.model, held.game, held.judgement, "<Ann>")
    assert "<bdi>&lt;Ann&gt;</bdi>: 6/5 6/4 is" in shown
    marked = held.judgement.reasons[0]._replace(values={"point": 5, "at": (18,)})
    judgement = type(held.judgement)(0, held.judgement.advice, 1, 0.1, True, reasons=(marked,))
    assert reasons.spots(page.model, held.game, judgement) == (Spot(0, 5), Spot(1, BAR - 18))
