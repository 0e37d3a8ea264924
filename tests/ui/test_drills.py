import html
import json
import re

import pytest

from bgcore.formats import parse_position
from bgcore.formats.files import write_match
from bgcore.learning.drills.questions import DRILLS, sameness
from bgcore.rules import Settings
from bgcore.storage.kinds.drills import DRILL
from bgcore.ui.app.inputs import Key, Tap
from bgcore.ui.app.messages import Back
from bgcore.ui.drills.state import ChooseTable, Onward, Round, Submit, Typed
from bgcore.ui.shell.messages import Hidden, Resized
from tests.games import random_match
from tests.ui.driver import Driver

START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"
RACE = "standard:bar,6x3,2:8x2,5"
PIPS = f"drills=pips&positions={RACE} {RACE}"


def words(page, part="coach"):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page.page.html[part])).split())


def answer(page, typed):
    return page.send(Submit({"figure": str(typed)}))


def booked(page):
    stored = (each for text in page.texts("drill").values() for each in DRILL.parse(text))
    return [(each.drill, each.milliseconds, each.right) for each in stored]


@pytest.mark.parametrize("drill", DRILLS)
def test_a_round_has_ten_different_questions_and_needs_no_engine(drill):
    page, asked = Driver("drills").go(f"drills={drill}"), set()
    for number in range(10):
        asked.add(sameness(drill, page.mode.focus()))
        page.wait(number + 1)
        if number:
            assert answer(page, round(page.mode.right)).status == "Right."
        else:
            assert page.press("Show answer").status == "Wrong."
        if number < 9:
            page.send(Key("Enter"))
    assert len(asked) == len(booked(page)) == 10
    assert "9 of 10 right. Median time: 6.0 s." in words(page)
    assert page.press("Another round").mode.at == 0
    assert "This week: 9 of 10 right. 6.0 s" in words(page.press("Close"), "screen")


@pytest.mark.parametrize(
    ("address", "typed", "shown"),
    [
        (PIPS, 44, "45 44 (yours) · 0.0 s 1×25 25 3×6 18 1×2 2 Σ 45"),
        (f"{PIPS}&at=1", 21, "2×8 16 1×5 5 Σ 21"),
        ("drills=shots&positions=standard:9:24", 6, "6-2 , 5-3 → 4 Doubles: 4-4 , 2-2 → 2"),
        (
            f"drills=takes&positions={START}:offer=double:length=5:score=3-1",
            20,
            "(18.6 − 0.0) ÷ (100.0 − 0.0) = 18.6% These are your chances in the match. "
            "You redouble to 4 at once",
        ),
        (
            f"drills=equities&positions={START}:length=5:score=2-3",
            40,
            "+2 67.7% +1 50.0% −1 24.9% −2 0.0% Janowski's rule of thumb: "
            "50 − 85 × 1 ÷ (3 + 6) ≈ 41",
        ),
    ],
)
def test_an_answer_shows_how_the_figure_comes_about(address, typed, shown):
    assert shown in words(answer(Driver(address), typed))


def test_the_pip_counts_are_neither_shown_nor_read_until_the_answer():
    page = Driver(PIPS).send(Key("r"))
    assert "3 on 6" in page.status
    assert "pips" not in page.status + words(page, "player-top") + words(page, "player-bottom")
    assert "45 pips" in words(answer(page, 45), "player-bottom")


def test_the_clock_runs_only_in_plain_view_and_outlasts_a_reload():
    page = Driver(PIPS).wait(2.5).send(Hidden(True)).wait(60).send(Hidden(False)).wait(1)
    page.press("Menu").wait(60).send(Back()).wait(1).go("equities").wait(60).send(Back()).wait(0.5)
    assert "0:05" in words(page)
    page = answer(page.reloaded().wait(1.25), 45).wait(60)
    assert booked(page) == [("pips", 6250, True)]


def test_an_answer_counts_once_and_a_typing_error_not_at_all():
    page = Driver(PIPS)
    assert answer(page, "4o").refusal == "Type a whole number from 0 to 375."
    page = answer(answer(page, 45), 45).reloaded()
    assert (page.status, len(booked(answer(page, 1)))) == ("Right.", 1)
    page.send(Onward(0), Onward(0)).press("Show answer")
    assert "1 of 2 right." in words(page.reloaded())


def test_typing_goes_on_after_a_click_on_the_board_and_in_the_command_box():
    page = Driver(PIPS).send(Typed({"figure": "4"}), Tap("6")).wait(1)
    assert page.send(*map(Key, ["6", "Backspace", "5", "Enter"])).status == "Right."
    assert page.type("", "21").status == "Right."


def test_two_tabs_keep_each_others_answers():
    first = Driver(PIPS)
    second = Driver(PIPS, after=first)
    first.runner.send(Submit({"figure": "45"}))
    answer(second, 1)
    assert [right for *_rest, right in booked(first.settle())] == [True, False]


def test_the_positions_come_from_the_stored_matches_first():
    match = random_match(Settings(length=3), 1)
    # The bank has openings too.
    played = {entry.before.position for log in match.games for entry in log.entries[8:]}
    page = Driver().drop_file(write_match(match, "mat").text).go("drills=pips")
    own = sum(parse_position(each).position in played for each in page.mode.positions)
    assert (own, len(page.mode.positions)) == (min(3 * len(match.games), 10), 10)


@pytest.mark.parametrize(
    "address", ["drills=sums", f"drills=takes&positions={START}", "drills=pips&positions=x"]
)
def test_an_address_that_makes_no_round_is_refused(address):
    page = Driver("drills").go(address)
    assert page.refusal in html.unescape(page.markup)
    assert not isinstance(page.mode, Round)


def test_the_table_marks_the_score_of_a_question_and_has_its_credit():
    def marked(page):
        return re.findall('<td aria-current="true">([^<]*)', page.page.html["screen"])

    page = Driver(f"drills=equities&positions={START}:length=11:score=6-0")
    page.send(Resized(1, 360, 640)).press("Show answer")
    assert marked(page.press("See table")) == [f"{page.model.modes[-2].right:.1f}"]
    assert "Neil Kazaross" in words(page, "screen")
    assert page.page.html["screen"].count('scope="col"') == 9
    assert " 2 32.3 48.8 3 24.9 32.3 " in words(
        page.send(ChooseTable({"equities": "crawford"})), "screen"
    )
    page.go(f"drills=equities&positions={START}:length=5:score=4-3").press("Show answer")
    assert marked(page.press("See table")) == ["51.2"]


def test_a_stored_match_gives_its_doubles_unless_it_is_deleted_or_still_open_with_a_friend():
    def is_asked(page):
        return any("length=13" in each for each in page.go("drills=takes").mode.positions)

    text = "13 point match\nGame 1\nAnn : 0   Ben : 0\n1) 31: 8/5 6/5   Doubles => 2\n2) Takes\n"
    page = Driver().drop_file(text)
    assert is_asked(page)
    ((identity, summary),) = page.texts("summary").items()
    for mark in ({"deleted": 20_000}, {"turn": "theirs"}):
        marked = json.dumps(json.loads(summary) | mark)
        assert not is_asked(page.put_elsewhere("summary", identity, marked))
