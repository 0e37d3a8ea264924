"""Mistyped dice, keys pressed from habit, and steps that cannot be taken back."""

import pytest

from bgcore.ui.app.inputs import Key, Tap
from bgcore.ui.desk.messages import Pick
from bgcore.ui.shell.messages import Menu
from tests.ui.driver import Driver
from tests.ui.test_ending import card
from tests.ui.test_tutor import BLUNDER, tutored

ENTER = Key("Enter")
LAST_CHECKER = "position=standard:1:6x2:21&opponent=human"


def test_the_computers_roll_that_ends_the_game_can_be_undone(kernel):
    page = Driver("position=standard:6x2:6:21:cube=off&opponent=expert&dice=manual", kernel)
    before = page.type("6/3").position
    assert page.type("roll 6 5").phase == "over"
    assert (page.press("Undo").position, card(page)) == (before, "")
    assert page.reloaded().type("roll 2 1").session.game.result is None


def test_the_computers_acey_deucey_can_be_undone(kernel):
    page = Driver("play=acey-deucey&opponent=casual&dice=manual", kernel)
    before = page.type("roll 4 3", "hand/21 hand/22").position
    assert page.type("roll 1 2").session.log.plays == 3
    assert page.press("Undo").position == before


def test_a_game_that_a_person_ended_stays_ended():
    page = Driver("position=standard:1:6x2&opponent=human&dice=manual").type("roll 2 1").tap(1)
    assert (bool(page.type("undo").refusal), page.phase) == (True, "over")


def test_with_touch_move_the_hint_offers_only_what_can_be_played(kernel):
    page = Driver("play=standard&dice=manual&touch_move=on", kernel).type("roll 3 1").drag(24, 21)
    offered = [each.action for _, each in page.type("hint").buttons() if isinstance(each, Pick)]
    assert len(offered) > 1
    assert all("24/" in play for play in offered)
    assert page.type("8/5 6/5").refusal
    assert page.press("Play it").session.log.plays == 1


def test_with_touch_move_the_tutors_warning_ends_with_the_next_play(kernel):
    page = tutored(kernel, "&touch_move=on").type(BLUNDER)
    assert "blunder" in page.model.notice.text
    assert page.type("roll 6 1", "13/7 8/7").model.notice is None


@pytest.mark.parametrize(("key", "hints"), [("u", False), ("Enter", False), ("h", True)])
def test_keys_work_while_the_tutor_holds_a_play(kernel, key, hints):
    page = tutored(kernel).type(BLUNDER).send(Key(key))
    assert (page.steps, page.session.log.plays) == ([], 0)
    assert ("Play it" in page.markup, "Play on" in page.markup) == (hints, False)


def test_a_refused_line_recalls_that_the_tutor_holds_a_play(kernel):
    page = tutored(kernel).type(BLUNDER, "double")
    assert page.page.status.text.endswith("The tutor still holds your last choice.")
    assert "Play on" in page.markup


def test_enter_plays_the_best_once_it_is_shown(kernel):
    page = tutored(kernel).type(BLUNDER).press("Show the best").send(ENTER)
    assert "8x2,6x4,5x2" in page.position


def test_taking_back_a_held_play_keeps_the_turn_before(kernel):
    page = Driver("play=standard&opponent=expert&dice=manual&cube=off", kernel)
    before = page.type("roll 6 5", "24/13", "roll 6 5", "roll 3 1").position
    assert "blunder" in page.prefer(tutor="on").type(BLUNDER).status
    page.open(Menu()).press("Take back my turn")
    assert (page.position, page.steps, page.model.aside) == (before, [], None)


@pytest.mark.parametrize("habit", [ENTER, Tap("dice")])
def test_confirming_the_last_checker_keeps_the_result(habit):
    page = Driver(LAST_CHECKER).tap(1)
    assert "wins the game" in card(page.send(habit))
    assert len(page.send(habit).session.match.games) == 2


def test_the_result_can_be_put_aside_and_brought_back(kernel):
    page = Driver(LAST_CHECKER, kernel).tap(1)
    shown = card(page)
    assert card(page.press("Show the board")) == ""
    assert card(page.press("Show the result")) == shown


def test_the_score_of_a_match_is_one_piece():
    page = Driver("position=standard:1:6x2:21:length=4:score=3-1&opponent=human").tap(1)
    assert "<span>4–1</span>" in card(page)


def test_a_set_position_does_not_start_level(kernel):
    page = Driver("position=standard:13,8,6,5:13x5,6x10:65&opponent=human&dice=manual", kernel)
    page.type("13/2", "roll 2 1", "13/10", "roll 2 1", "8/5", "roll 2 1", "resign 1", "accept")
    assert "ending" in card(page)
    assert "Turning point" not in card(page)


@pytest.mark.parametrize(
    "names", ["white=Ann&black=ann", "white=Black", "white=Computer&opponent=casual"]
)
def test_the_players_need_different_names(names):
    page = Driver(f"play=standard&{names}")
    assert ("cannot both be" in page.refusal, page.saves) == (True, {})
