from itertools import product

import pytest

from bgcore.analysis.cube.take_points import take_point, take_sum
from bgcore.errors import FormatError
from bgcore.formats import parse_position
from bgcore.language import speak
from bgcore.learning.drills.answers import mark, read_figure
from bgcore.learning.drills.questions import estimate, question_from, right_figure
from bgcore.learning.drills.record import Attempt, Tally, by_week

START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"


@pytest.mark.parametrize(
    ("drill", "position", "figure"),
    [
        ("pips", "standard:bar,6x3,2:6x2:31", 45),
        ("shots", "standard:7:24", 17),
        ("shots", "standard:12:24", 2),
        # The 3-point and the 5-point stop 4-2 and 2-2.
        ("shots", "standard:7:24,22x2,20x2", 14),
        ("takes", f"{START}:offer=double:length=2", 32.264),
        # The leader is doubled by a side that needs 4.
        ("takes", f"{START}:offer=double:length=5:score=1-3", 19.894),
        ("equities", "standard:1:6x4:21:length=5:score=2-3", 40.053),
        ("equities", "standard:1:6x4:21:length=5:score=4-3:crawford=game", 67.736),
        ("equities", "standard:1:6x4:21:length=5:score=3-4", 48.803),
    ],
)
def test_the_right_figure(drill, position, figure):
    question = question_from(drill, parse_position(position))
    assert right_figure(drill, question) == pytest.approx(figure, abs=0.01)


@pytest.mark.parametrize(
    ("drill", "position"),
    [
        ("shots", START),
        ("shots", "standard:13:24,22,20"),
        ("takes", f"{START}:offer=double"),
        ("takes", f"{START}:length=5"),
        ("equities", f"{START}:length=5:score=2-2"),
        ("equities", f"{START}:length=5:score=2-1:cube=off"),
        ("pips", "dutch:handx15:handx15"),
    ],
)
def test_what_makes_no_question(drill, position):
    assert question_from(drill, parse_position(position)) is None


def test_the_sum_that_is_shown_gives_the_take_point_at_every_score():
    redoubles = 0
    for doubler, taker, cube in product(range(7), range(7), (1, 2)):
        if doubler + cube < 7:
            owned = ":cube=2:owner=mover" * (cube - 1)
            game = parse_position(f"{START}:offer=double{owned}:length=7:score={doubler}-{taker}")
            passed, won, lost, played_for = take_sum(game)
            assert (passed - lost) / (won - lost) == pytest.approx(take_point(game).dead)
            redoubles += played_for == 4 * cube
    assert redoubles


def test_the_rule_of_thumb_is_near_the_table():
    for mine, theirs in product(range(2, 12), repeat=2):
        game = parse_position(f"{START}:length=11:score={11 - mine}-{11 - theirs}")
        assert abs(estimate(mine, theirs) - right_figure("equities", game)) < 3


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_figure_reads_as_people_type_it(language):
    speak(language)
    for typed in ("25.5", "25,5", " 25,5 % ", "%25,5", "25, 5%", "0.255", ",255", "２５.５"):
        assert read_figure("takes", typed) == 25.5, typed
    assert read_figure("equities", "0.5%") == 0.5
    assert [read_figure("shots", each) for each in ("11", "11 / 36", "11,0")] == [11] * 3
    assert read_figure("pips", " 167 ") == 167


@pytest.mark.parametrize(
    ("drill", "typed"),
    [
        *(("takes", each) for each in ("", "%", ".", "101", "-5", "nan", "1e1", "²", "9" * 400)),
        *(("shots", each) for each in ("37", "31%", "1.5", "inf")),
    ],
)
def test_what_is_no_such_figure_is_refused(drill, typed):
    with pytest.raises(FormatError, match="Type a"):
        read_figure(drill, typed)


def test_only_a_percentage_can_be_close_enough():
    marks = [mark("takes", given, 32.264) for given in (32, 33, 30.3, 30.2, None)]
    assert marks == ["right", "close", "close", "wrong", "wrong"]
    assert [mark("pips", given, 90) for given in (90, 91)] == ["right", "wrong"]


def test_a_week_begins_on_monday_and_has_the_median_of_its_right_answers():
    monday = 20_003  # 7 October 2024
    answers = [(0, 4000, True), (6, 6000, True), (1, 900_000, True), (2, 1, False), (-1, 5, False)]
    attempts = [Attempt(0, monday + day, "pips", *rest) for day, *rest in answers]
    assert by_week(attempts, monday + 7) == {1: Tally(4, 3, 6000), 2: Tally(1, 0, None)}
