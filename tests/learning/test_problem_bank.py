from collections import Counter
from itertools import islice

import pytest

from bgcore.analysis.advice import advise, has_decision
from bgcore.analysis.themes import GENERAL, THEMES
from bgcore.engine.levels import LEVELS
from bgcore.formats import parse_position
from bgcore.learning.problem_bank import GRADES, daily, next_puzzle, read_bank
from bgcore.learning.progress import Attempt, Progress
from tools.problems import BANK, MARGIN, puzzles, write_bank

PUZZLES = read_bank(BANK.read_text())


def solved(count, right=True, bank=PUZZLES, **choice):
    progress, found = Progress(), []
    for number in range(count):
        found.append(next_puzzle(bank, progress, **choice))
        attempt = Attempt(1, number, found[-1].key, found[-1].difficulty, right)
        progress = progress.with_attempt(attempt)
    return found


def test_the_bank_is_sound_and_varied():
    assert write_bank(PUZZLES) == BANK.read_text()
    assert len({each.key for each in PUZZLES}) == len(PUZZLES) >= 3000
    assert all(has_decision(parse_position(each.position)) for each in PUZZLES[::10])
    themes = Counter(each.theme for each in PUZZLES)
    assert set(themes) <= set(THEMES) - {GENERAL}
    assert sum(count >= 15 for count in themes.values()) >= 20
    assert min(Counter(each.grade for each in PUZZLES)[grade] for grade in GRADES) > 200


@pytest.mark.parametrize("every", [100, pytest.param(7, marks=pytest.mark.full)])
def test_problems_have_one_right_answer(kernel, every):
    """By the shipped net, which judges the answers. If a new one fails here, remake the bank."""
    leads = {}
    for puzzle in PUZZLES[::every]:
        advice = kernel.think(advise(parse_position(puzzle.position), LEVELS["world-class"]))
        best, *others = (option.equity for option in advice.options)
        leads[puzzle] = best - max(others)
    narrow = {puzzle: lead for puzzle, lead in leads.items() if lead < MARGIN}
    assert len(narrow) <= len(leads) / 100, narrow
    assert min(leads.values()) > 0.7 * MARGIN, narrow


def test_the_tool_makes_problems_like_those_in_the_bank(kernel):
    made = list(islice(puzzles(kernel, seed=99), 12))
    assert len({each.theme for each in made}) > 3
    assert all(900 < each.difficulty < 2100 for each in made)
    assert sorted(read_bank(write_bank(made))) == sorted(made)


def test_problems_follow_the_rating_and_do_not_repeat():
    up, down = solved(30), solved(30, right=False)
    assert up[-1].difficulty > up[0].difficulty + 300
    assert down[-1].difficulty < down[0].difficulty
    assert len(set(up)) == len(set(down)) == 30


def test_a_theme_and_a_grade_are_kept_to():
    found = solved(5, theme="anchor", grade="hard")
    assert {(each.theme, each.grade) for each in found} == {("anchor", "hard")}
    assert next_puzzle(PUZZLES, Progress(), theme="extra-roll") is None


def test_when_all_are_seen_the_oldest_comes_again():
    found = solved(7, bank=PUZZLES[:3])
    assert len(set(found[:3])) == 3
    assert found[3:] == found[:4]


def test_the_daily_problem_is_new_each_day_for_two_years():
    assert len({daily(PUZZLES, Progress(), day) for day in range(20_000, 20_000 + 730)}) == 730


def test_an_answered_daily_problem_stays_when_the_bank_changes():
    asked = daily(PUZZLES, Progress(), 20_000)
    progress = Progress(attempts=(Attempt(20_000, 0, asked.key, asked.difficulty, True, True),))
    assert daily(PUZZLES[::-1], Progress(), 20_000) != asked
    assert daily(PUZZLES[::-1], progress, 20_000) == asked
