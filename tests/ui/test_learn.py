import json

import pytest

from bgcore.analysis.advice import advise
from bgcore.engine.levels import LEVELS
from bgcore.learning.course.chapters import LESSONS
from bgcore.learning.course.lesson import Show
from bgcore.learning.problem_bank import Puzzle
from bgcore.ui.app import routes
from bgcore.ui.app.inputs import Hint, Key
from bgcore.ui.app.messages import Back
from bgcore.ui.learn.learner import Bank, learner_of
from bgcore.ui.learn.lessons import InLesson
from bgcore.ui.learn.messages import Filter, SolveRated
from bgcore.ui.learn.state import Learning
from bgcore.ui.shared.reviews import RunReview
from tests.ui.driver import Driver

START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"
RACE_DONE = '{"course":1,"lesson":"race"}'


def panel(page):
    return page.page.html["coach"]


def arrows(page):
    return page.page.svg["arrow-layer"].count('class="arrow')


def learner(page):
    return learner_of(page.model)


def answer(page, right):
    options = page.host.kernel.think(advise(page.mode.focus(), LEVELS["world-class"])).options
    return page.type(options[0 if right else 1].action)


def test_the_whole_course_can_be_done_without_an_engine_and_stays_done():
    page = Driver().press("Learn", "Start: Moving")
    for lesson in LESSONS.values():
        for step in lesson.steps:
            assert page.mode.step is step
            if not isinstance(step, Show):
                assert page.type(str(step.answer)).status.startswith("Right."), step
            page.send(Key("Enter"))
    assert "You have finished the course" in page.markup
    assert page.reloaded().markup.count('class="done"') == len(LESSONS)
    assert page.saves == {}


def test_a_guided_task_rubs_out_its_arrows_asks_again_and_gives_the_match_back():
    page = Driver("play=dutch")
    position = page.position
    page.go("lesson=moving").press("Next")
    assert (arrows(page), arrows(page.tap(8)), arrows(page.press("Undo"))) == (2, 1, 2)
    assert "Try again" in page.tap(24, 24, "dice").refusal
    assert page.tap(5, "dice").status == "Right."
    assert page.press("Close").position == position


def test_a_wrong_answer_is_explained_and_must_be_put_right(kernel):
    page = Driver("lesson=points&step=2", kernel)
    assert (arrows(page), "Answer first" in page.send(Hint()).refusal) == (0, True)
    assert "better choice" in page.type("24/18").refusal
    assert "Better: 8/4 6/4" in panel(page)
    assert "4-point" in panel(page)
    assert (arrows(page), page.send(Key("ArrowRight")).mode.number) == (2, 1)
    assert page.type("8/4 6/4").press("Next").reloaded().mode.number == 2


def test_a_count_is_picked_and_a_wrong_one_is_explained():
    page = Driver("lesson=pips&step=2")
    assert "18 + 10" not in panel(page)
    assert page.press("34").refusal
    assert "18 + 10" in panel(page)
    assert page.press("38").status == "Right."


def test_enter_turns_pages_but_decides_no_cube():
    page = Driver("lesson=race-cube").send(Key("Enter"), Key("Enter"), Key("Enter"))
    assert (page.mode.number, page.mode.solved, page.mode.missed) == (1, False, False)


def test_back_from_a_lesson_is_the_list_with_its_mark():
    page = Driver("learn").press("Hitting").go("lesson=hitting&step=3").type("24/16")
    assert page.status == "Right. Lesson done."
    assert page.press("Next lesson").mode.key == "entering"
    assert isinstance(page.send(Back()).mode, Learning)
    assert page.press("Hitting, done").send(Back()).press("Go on: Moving").model.depth == 2


@pytest.mark.parametrize(
    ("address", "key"), [("lesson=2", "hitting"), ("lesson=timing&step=99", "back-games")]
)
def test_a_lesson_is_found_by_number_or_theme(address, key):
    assert (Driver(address).mode.key, Driver(address).mode.number) == (key, 0)


@pytest.mark.parametrize(
    "address", ["lesson=nope", "problem=nope", "problem=on&theme=nope", f"problem={START}:cube=off"]
)
def test_a_bad_address_is_refused(address):
    page = Driver(address)
    assert (bool(page.refusal), page.model.depth) == (True, 0)


def test_the_rating_follows_the_answers_and_a_miss_comes_back(kernel):
    page = Driver("learn", kernel).send(SolveRated({"theme": "anchor", "grade": ""}))
    first = page.position
    assert page.reloaded().position == first
    assert "Problem rating 1200" in panel(page)
    assert answer(page, True).status == "Right."
    high, missed = learner(page).progress.rating, page.press("Next").position
    assert (high > 1200, missed != first) == (True, True)
    assert "Better:" in panel(answer(page, False))
    page = page.reloaded().go("learn")
    assert learner(page).progress.rating < high
    assert "No problem is due" in page.markup
    page.day += 1
    assert page.go("learn").press("Practise 1 problem").position == missed


def test_the_choice_of_problems_is_kept_while_one_is_solved(kernel):
    page = Driver("learn", kernel).send(Filter({"theme": "prime", "grade": "hard"}))
    page.send(SolveRated({"theme": "prime", "grade": "hard"}))
    assert (page.mode.puzzle.theme, page.mode.puzzle.grade) == ("prime", "hard")
    assert page.send(Back()).mode == Learning("prime", "hard")


def test_the_daily_problem_is_the_same_for_all_and_counts_once(kernel):
    page, other = Driver("daily", kernel), answer(Driver("problem", kernel), False)
    today = page.position
    assert other.go("daily").position == today
    rating = learner(answer(page, True)).progress.rating
    assert learner(answer(page.go("daily"), False)).progress.rating == rating
    assert "Solved today" in page.go("learn").markup
    page.day += 1
    assert page.go("learn").press("Solve it").position != today
    assert "2 days in a row" in answer(page, True).go("learn").markup


def test_a_set_is_posed_in_order_and_summed_up(kernel):
    forced = "standard:24,1x14:12x2,6x13:65"
    page = Driver("play=standard", kernel)
    page.send(routes.PractiseSet("Mine", (f"{START}:31", forced, "standard:5,2:1:offer=double")))
    page.type("8/5 6/5").press("Next")
    assert "2 of 2" in panel(page)
    assert page.press("Pass", "Done").model.notice.text == "1 of 2 right."
    assert page.model.depth == 0


def test_an_error_comes_back_until_it_is_solved_and_points_to_its_lesson(kernel):
    page = Driver("play=standard&dice=manual&white=Ann", kernel)
    page.type("roll 3 1", "6/3 6/5", "roll 4 2", "8/4 6/4", "resign 1", "accept")
    saves = set(page.send(RunReview(page.session)).saves)
    assert page.go("learn").press("Lesson: Making points").mode.key == "points"
    assert page.go("learn").press("Practise 1 problem").position == f"{START}:31"
    assert page.type("24/20").status.endswith("It comes back tomorrow.")
    page.day += 1
    assert page.go("practise=Ann").type("8/5 6/5").status == "Right."
    assert "No problem is due" in page.press("Done").reloaded().markup
    assert set(page.saves) == saves


def test_a_player_who_has_left_is_not_pulled_into_a_late_problem():
    page = Driver("learn").go("lesson=1")
    page.runner.model = page.model.with_state(Bank())
    page.runner.send(routes.Follow({"daily": "on"}))
    page.runner.send(Back())
    assert isinstance(page.settle().mode, Learning)


def test_what_cannot_be_read_is_named_and_left_while_the_rest_opens():
    page, newer = Driver(), json.dumps({"course": 9})
    page.put_elsewhere("course", "x", newer).put_elsewhere("course", "lesson race", RACE_DONE)
    assert "cannot be read" in page.go("learn").model.notice.text
    assert (learner(page).progress.done, page.texts("course")["x"]) == ({"race"}, newer)


def test_a_full_disk_is_told_of_and_the_lesson_goes_on():
    page = Driver("lesson=hitting&step=3")
    page.host.profile.is_full = True
    assert "not saving your work" in page.type("24/16").model.notice.text
    assert isinstance(page.press("Next lesson").mode, InLesson)


def test_a_lesson_done_in_another_tab_is_marked_here():
    page = Driver("learn")
    Driver("lesson=hitting&step=3", after=page).type("24/16")
    assert "Hitting, done" in page.settle().markup


def test_each_game_against_an_easy_level_has_a_seed_of_its_own(kernel):
    page, replies = Driver(kernel=kernel), set()
    for _match in range(8):
        page.go("play=standard&opponent=beginner&dice=manual").type("roll 1 2")
        replies.add(page.position)
    assert len(replies) > 2


def test_every_step_of_a_lesson_but_the_first_has_one_previous():
    page = Driver("lesson=pips")
    for number, step in enumerate(LESSONS["pips"].steps):
        for _answered in range(1 + bool(number)):
            back = [message.number for names, message in page.buttons() if "Previous" in names]
            assert back == [number - 1] * bool(number)
            page.type(str(step.answer)) if page.mode.is_open else page.send(Key("Enter"))


def test_a_lesson_neither_shows_nor_reads_out_the_count_that_it_asks_for():
    page = Driver("lesson=pips&step=2").send(Key("r"))
    assert "3 on 6" in page.status
    assert "38" not in page.status + page.page.html["player-bottom"]
    assert "38 pips" in page.type("38").send(Key("r")).status


def test_turning_back_in_a_lesson_keeps_its_solved_steps():
    page = Driver("lesson=doubling").press("Next", "Double", "Next", "Previous")
    assert (page.mode.number, page.status) == (1, "Right.")
    page.press("Previous", "Next", "Next", "Next", "Take").send(Key("ArrowLeft"))
    assert (page.press("Next").mode.number, page.status) == (3, "Right.")
    assert page.go("learn").press("Doubling and taking", "Next").mode.is_open


@pytest.mark.parametrize(
    ("position", "wrong", "lesson"),
    [
        (START, "double", "threats"),
        ("standard:8,7,6x4,5x3,4x3,3x2,2:8,7,6x4,5x3,4x3,3x2,2", "double", "race-cube"),
        ("standard:5,2:1", "no double", "race-cube"),
        ("standard:1:6x4:offer=double", "take", "race-cube"),
    ],
)
def test_a_cube_error_leads_to_the_lesson_for_its_kind_of_position(kernel, position, wrong, lesson):
    page = Driver(f"problem={position}", kernel).type(wrong)
    (link,) = (names[0] for names, _ in page.buttons() if names[0].startswith("Lesson:"))
    assert (link, page.press(link).mode.key) == (f"Lesson: {LESSONS[lesson].title}", lesson)


def test_a_daily_problem_answered_after_midnight_counts_for_its_own_day(kernel):
    page = answer(Driver("daily", kernel), True)
    page.day += 1
    page.go("daily").day += 1
    assert "2 days in a row" in answer(page, True).go("learn").markup
    assert "3 days in a row" in answer(page.press("Solve it"), True).go("learn").markup


def with_cube_problems(kernel):
    page = Driver("learn", kernel)
    bank = (Puzzle(1300, "missed-double", f"standard:5,{point}:1") for point in (1, 2))
    page.runner.model = page.model.with_state(Bank(tuple(bank)))
    return page


def test_a_problem_that_comes_again_is_not_rated(kernel):
    page = with_cube_problems(kernel).go("problem").press("Double", "Next", "Double")
    rating, first = learner(page).progress.rating, page.press("Next").position
    assert learner(page.press("Double")).progress.rating == rating > 1200
    assert (page.mode.gained, page.press("Next").position != first) == (None, True)


def test_a_theme_whose_name_gives_the_answer_is_not_rated(kernel):
    page = with_cube_problems(kernel).go("problem&theme=missed-double")
    first = page.position
    assert page.press("Double", "Next").position != first
    assert learner(page.press("No double").reloaded()).progress.rating == 1200
