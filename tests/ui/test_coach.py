import pytest

from bgcore.analysis.fairness import commitment
from bgcore.formats import write_record
from bgcore.rules import Settings
from bgcore.ui.lessons import LESSONS
from tests.games import random_match
from tests.ui.driver import Driver

START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"
BLUNDER = "6/3 6/5"


def opened(kernel, settings=""):
    page = Driver(kernel=kernel).send("settings", settings)
    return page.send("address", "play=standard&dice=manual&white=Ann").type("roll 3 1")


def test_a_hint_comes_quickly_and_is_refined(kernel):
    page = opened(kernel).tap(24).send("hint", wait=False)
    page.handle(page.think(), wait=False)
    assert (page.model.consult.refining, page.steps) == (True, [])
    assert page.page.svg["arrow-layer"].count("arrow") == 2
    page.handle(page.think())
    assert not page.model.consult.refining
    assert page.type("8/5 6/5").model.consult is None
    assert '"helped":true' in page.saves[page.session.id]


@pytest.mark.parametrize(
    ("position", "shown"),
    [
        ("standard:5,2:1", "Double/take"),
        ("standard:6x3,5x3,4x3,3x2,2x2,1x2:barx4,13x4,8x3,6x4", "Too good"),
        ("acey-deucey:6,5,4,3:6x9:choose", "6-6"),
    ],
)
def test_hints_for_the_cube_and_the_named_double(kernel, position, shown):
    assert shown in Driver(f"position={position}", kernel).page.html["coach"]


def test_a_rollout_narrows_and_can_be_stopped(kernel):
    page = Driver("position=standard:8,7,6x3:8,7,6x3:61", kernel).send("rollout", wait=False)
    rollouts = [page.handle(page.think(), wait=False).model.consult.rollout for _ in range(8)]
    intervals = [rollout.estimates[0].interval for rollout in rollouts]
    assert intervals[-1] < intervals[0]
    assert page.send("rollout").model.consult.rollout.estimates[0].trials == 96


def test_the_tutor_lets_a_good_play_pass(kernel):
    assert opened(kernel, "tutor=on").type("8/5 6/5").session.log.plays == 1


def test_the_tutor_holds_an_error_back(kernel):
    page = opened(kernel, "tutor=on").type(BLUNDER)
    assert ("blunder" in page.status, page.session.log.plays) == (True, 0)
    assert page.send("think-again").steps == []
    assert page.type(BLUNDER).send("insist").session.log.plays == 1
    assert "blunder" in page.type("double").status


def test_the_match_goes_on_if_the_tutor_fails():
    page = opened(None, "tutor=on").type(BLUNDER)
    assert page.handle(page.thoughts.pop().broke("crash")).session.log.plays == 1


def reviewed(kernel):
    return opened(kernel).type(BLUNDER, "roll 4 2", "8/4 6/4", "resign 1", "accept").send("review")


def test_a_review_is_saved_and_leads_to_the_error(kernel):
    page = reviewed(kernel)
    assert "6/5 6/3 instead of 8/5 6/5" in page.page.html["sheet"]
    again = Driver().send("resume", page.saves[page.session.id])
    assert again.position == f"{START}:31"
    assert "Blunder" in again.page.html["coach"]
    assert not again.thoughts


def test_a_review_can_be_cancelled_and_goes_on_later(kernel):
    record = write_record(random_match(Settings(), 1))
    page = Driver(kernel=kernel).send("pasted", record)
    page.send("review", wait=False).handle(page.think(), wait=False)
    found = len(page.send("stop-review").model.review.findings)
    assert 0 < found < len(page.send("review").model.review.findings)


def test_an_error_comes_back_until_it_is_solved(kernel):
    page = reviewed(kernel)
    match, saves = page.session.id, dict(page.saves)
    assert page.send("practise", "Ann").position == f"{START}:31"
    assert page.type("24/20").status.startswith("That loses")
    page.day += 1
    assert page.send("practise", "Ann").type("8/5 6/5").status == "Right."
    assert "No problem is due" in page.send("practise", "Ann").markup
    assert (page.session.id, set(page.saves)) == (match, set(saves))


@pytest.mark.parametrize("number", range(len(LESSONS)))
def test_each_lesson_can_be_solved(number):
    page = Driver().send("lesson", str(number))
    assert page.type(LESSONS[number].answer).status == "Right."
    assert page.saves == {}


def test_a_lesson_asks_again_and_gives_the_match_back():
    page = Driver("play=dutch")
    position = page.position
    assert "Try again" in page.send("lesson", "0").tap(24, 24, "dice").refusal
    assert page.tap(5, "dice").status == "Right."
    assert page.send("leave-exercise").position == position


def test_the_hash_is_shown_before_the_game_and_the_seed_after_it():
    page = Driver("play=standard")
    secret = page.session.log.seed.secret
    for sheet in ("dice", "share", "moves"):
        assert secret not in page.send("sheet", sheet).markup
    assert commitment(secret) in page.send("sheet", "dice").markup
    assert secret in page.type("resign 1", "accept").send("sheet", "dice").markup
