"""What holds for every kind of exercise."""

from itertools import pairwise

import pytest

from bgcore.analysis.advice import advise
from bgcore.engine.levels import LEVELS
from bgcore.learning import problem_bank
from bgcore.learning.collections.kept_position import KeptPosition
from bgcore.learning.collections.quiz_link import pack_quiz
from bgcore.learning.practice import Problem
from bgcore.storage.kinds.learning import PRACTICE
from bgcore.ui.app import routes
from bgcore.ui.app.inputs import Key
from bgcore.ui.app.messages import Back
from bgcore.ui.collections.state import Save
from bgcore.ui.exercise.quiz import shuffled
from bgcore.ui.exercise.state import Exercise
from bgcore.ui.learn.learner import Bank, learner_of
from tests.formats.matches import START
from tests.ui.driver import Driver

OPENING, DOUBLE = f"{START}:31", "standard:5,2:1"


def with_bank(page, position):
    page.go("learn")
    page.runner.model = page.model.with_state(Bank((problem_bank.Puzzle(1300, "race", position),)))
    return page


def lesson(page, position):
    return page.go("lesson=moving&step=2" if position == OPENING else "lesson=doubling&step=2")


def problem(page, position):
    return page.go(f"problem={position}")


def rated(page, position):
    return with_bank(page, position).go("problem")


def daily(page, position):
    return with_bank(page, position).go("daily")


def error(page, position):
    due = Problem("error", "Ann", position, "race", 0.1, "", page.day)
    page.put_elsewhere(PRACTICE.name, due.id, PRACTICE.item(due.id, due).text)
    return page.go("practise=Ann")


def listed(page, position):
    return page.send(routes.PractiseSet("Mine", (position, f"{START}:42")))


def quiz_link(page, position):
    return page.go(f"quiz={pack_quiz('Club', [KeptPosition(position), KeptPosition(DOUBLE)])}")


def collection(page, position):
    page.go(f"position={position}").send(routes.KeepPosition(), Save({"collection": "Club"}))
    return page.go("collections").press("Practise")


def drill(page, _position):
    return page.go("openings&drill&order=1.0")


WITH_CUBE = [lesson, problem, rated, daily, error, listed, quiz_link, collection]
KINDS = [*WITH_CUBE, drill]


@pytest.fixture
def page(kernel):
    return Driver(kernel=kernel)


@pytest.mark.parametrize("kind", WITH_CUBE)
def test_enter_does_not_decide_about_the_cube(page, kind):
    kind(page, DOUBLE).send(Key("Enter"), Key(" ")).type("", "next")
    assert (page.status, page.mode.question.given) == ("Double or not?", None)


@pytest.mark.parametrize("kind", WITH_CUBE)
@pytest.mark.parametrize("line", ["no double", " No  Double", "roll", None])
def test_no_double_is_typed_or_pressed(page, kind, line):
    kind(page, DOUBLE)
    page.type(line) if line else page.press("No double")
    assert (page.status.startswith("Wrong."), page.mode.question.given) == (True, (None,))


@pytest.mark.parametrize("kind", KINDS)
def test_a_wrong_play_is_called_wrong(page, kind):
    assert kind(page, OPENING).type("6/2").status.startswith("Wrong.")


@pytest.mark.parametrize("kind", KINDS)
def test_the_keys_undo_confirm_and_go_on_but_give_no_hint(page, kind):
    assert "Answer first" in kind(page, OPENING).send(Key("h")).refusal
    assert "not part of this exercise" in page.type("resign 1").refusal
    page.drag(24, 21).send(Key("u")).drag(8, 5).drag(6, 5)
    assert page.send(Key("Enter")).status == "Right."
    answered = page.mode
    assert page.send(Key("Enter")).mode != answered


@pytest.mark.parametrize("kind", KINDS)
def test_the_desk_lies_over_the_answer(page, kind):
    answered = kind(page, OPENING).type("8/5 6/5").mode
    assert not isinstance(page.press("Analyse").mode, Exercise)
    assert page.position == OPENING
    assert (page.send(Back()).mode, page.status) == (answered, "Right.")
    assert not isinstance(page.press("Close").mode, Exercise)
    assert page.saves == {}


@pytest.mark.parametrize("kind", [lesson, problem, error, listed, quiz_link, collection, drill])
def test_a_reload_brings_back_the_question_and_then_its_answer(page, kind):
    page = kind(page, OPENING).reloaded()
    assert (page.position, page.mode.is_open) == (OPENING, True)
    practice = page.type("8/5 6/5").texts(PRACTICE.name)
    page = page.reloaded()
    assert (page.mode.question.kept.position.startswith(OPENING), page.status) == (True, "Right.")
    assert page.texts(PRACTICE.name) == practice


@pytest.mark.parametrize("address", ["problem", "daily"])
def test_a_reload_does_not_rate_an_answer_again(page, kernel, address):
    game = page.go(address).mode.focus()
    page.type(kernel.think(advise(game, LEVELS["world-class"])).options[-1].action)
    status, page = page.status, page.reloaded()
    assert (page.mode.focus(), page.status) == (game, status)
    assert len(learner_of(page.model).progress.attempts) == 1


@pytest.mark.parametrize("answer", ["24/1", "hint", "", "take"])
def test_an_answer_in_an_address_that_does_not_fit_leaves_the_question_open(page, answer):
    assert page.go(f"problem={OPENING}&answer={answer}").mode.is_open


def test_a_released_quiz_address_keeps_its_place(page):
    packed = pack_quiz("Club", [KeptPosition(OPENING), KeptPosition(DOUBLE)])
    assert page.go(f"quiz={packed}&at=1&missed=0").position == DOUBLE
    assert page.go(f"quiz={packed}&at=2&missed=0").status == "1 of 2 right."
    assert page.press("Repeat the missed").reloaded().position == OPENING


def test_the_drill_keeps_its_order_and_its_misses_over_a_reload(page):
    page = drill(page, OPENING).type("6/2").reloaded().press("Next").reloaded()
    assert page.position == f"{START}:21"
    assert page.type("6/3", "next").status == "0 of 2 right."
    assert page.press("Done").mode.address().startswith("openings=standard")


def test_a_double_tap_on_next_skips_no_position_that_has_only_a_note(page):
    forced = "standard:24,1x14:12x2,6x13:65"
    packed = pack_quiz("Club", [KeptPosition(each) for each in (OPENING, forced, DOUBLE)])
    page.go(f"quiz={packed}").type("8/5 6/5")
    (tap,) = (message for names, message in page.buttons() if "Next" in names)
    assert page.send(tap, tap).status == "There is nothing to decide here."
    assert page.press("Next").position == DOUBLE


def test_a_shuffle_keeps_nothing_of_a_long_lists_order(page):
    order = shuffled(page.model, 1000)
    assert sorted(order) == list(range(1000))
    assert 450 < sum(one < other for one, other in pairwise(order)) < 550
