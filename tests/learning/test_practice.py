import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from bgcore.analysis.advice import has_decision
from bgcore.analysis.review.finding import read_review
from bgcore.analysis.review.match_review import totals
from bgcore.errors import BackgammonError
from bgcore.formats import parse_position
from bgcore.formats.files import read_match
from bgcore.learning.practice import (
    ANYONE,
    Practice,
    answered,
    costliest_themes,
    due_problems,
    history,
    read_problem,
    read_result,
    united,
    with_review,
)
from bgcore.storage.kinds.learning import PRACTICE, RESULTS
from bgcore.storage.kinds.reviews import REVIEW
from tests.analysis.damage import spoilt
from tests.formats.matches import CLUB

SAMPLES = Path(__file__).parents[1] / "samples"
MATCH, NAME = read_match(CLUB), "Weiß"
FINDINGS = read_review(REVIEW.parse((SAMPLES / "review-1.json").read_text("utf-8"))).findings
FIRST = with_review(Practice(), "a", MATCH, FINDINGS, [0], 100)
COSTLIEST = due_problems(FIRST, NAME, 100)[0]


def test_a_players_own_errors_become_problems():
    total, due = totals(FINDINGS, MATCH, 0), due_problems(FIRST, NAME, 100)
    assert len(FIRST.problems) == len(due) == total.errors + total.blunders > 1
    assert (COSTLIEST.theme, COSTLIEST.made) == ("wrong-take", "Take")
    assert all(has_decision(parse_position(each.position)) for each in due)
    assert due_problems(FIRST, NAME, 99) == due_problems(FIRST, "Black Knight", 100) == []


def test_losses_in_checkers_are_ranked_on_their_own_scale():
    other = replace(COSTLIEST, id="b", position="acey-deucey:6:6:21", loss=2 * COSTLIEST.loss)
    assert due_problems(Practice((other, COSTLIEST)), NAME, 100) == [COSTLIEST, other]


def test_the_wait_grows_with_right_answers_and_a_wrong_one_starts_over():
    practice, today, waits = Practice((COSTLIEST,)), 100, []
    for correct in [True] * 7 + [False, True]:
        practice = answered(practice, COSTLIEST.id, correct, today)
        waits.append(practice.problems[0].due - today)
        today += waits[-1]
    assert waits == [3, 7, 16, 35, 80, 180, 180, 1, 3]


def test_a_second_review_changes_nothing_but_the_same_error_again_starts_over():
    learned = answered(FIRST, COSTLIEST.id, True, 100)
    assert with_review(learned, "a", MATCH, FINDINGS, [0], 101) == learned
    again = with_review(learned, "b", MATCH, FINDINGS, [0], 90)
    assert len(again.problems) == len(due_problems(again, NAME, 90)) == len(FIRST.problems)
    assert [each.match_id for each in history(again, NAME)] == ["b", "a"]
    theme, loss = costliest_themes(again, NAME)[0]
    assert (theme, loss) == ("wrong-take", pytest.approx(2 * COSTLIEST.loss))


def test_a_missed_problem_gives_way_to_the_same_error_in_a_match():
    missed = replace(COSTLIEST, id="missed", player=ANYONE)
    assert united([missed], []).problems == (missed,)
    assert united([missed, *FIRST.problems], []).problems == FIRST.problems


def test_the_problems_of_format_1_are_those_of_today():
    stored = json.loads((SAMPLES / "practice-1.json").read_text("utf-8"))
    assert tuple(map(read_problem, stored["problems"])) == FIRST.problems
    assert [replace(read_result(each), match_id="a") for each in stored["results"]] == [
        *FIRST.results
    ]


def test_damaged_practice_is_refused_or_harmless():
    for kind, value in (PRACTICE, COSTLIEST), (RESULTS, FIRST.results):
        for damaged in spoilt(json.loads(kind.item("a", value).text)):
            with suppress(BackgammonError):
                read = kind.parse(json.dumps(damaged))
                practice = united([read], []) if kind is PRACTICE else united([], read)
                due_problems(answered(practice, COSTLIEST.id, True, 0), NAME, 200)
                assert "NaN" not in kind.item("a", kind.merge(read, value)).text
