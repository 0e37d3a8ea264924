from pathlib import Path

import pytest
from playwright.sync_api import expect

from bgcore.learning.course.chapters import LESSONS
from bgcore.learning.course.lesson import Show

SAMPLES = Path(__file__).parents[1] / "tests/samples"


@pytest.mark.full
def test_the_course_is_finished_offline_and_stays_done(offline_board):
    board = offline_board.open()
    page = board.page
    board.press("Learn", "Start: Moving", "Next")
    board.tap("5")
    board.press("Confirm")
    expect(board.status).to_have_text("Right.")

    # An empty line turns the page, and a wrong answer would be refused.
    steps = [step for lesson in LESSONS.values() for step in lesson.steps][2:]
    typed = [[""] if isinstance(step, Show) else [str(step.answer), ""] for step in steps]
    board.type_all(["", *(line for lines in typed for line in lines)])
    expect(page.locator("#screen")).to_contain_text("You have finished the course")
    board.reload()
    expect(page.locator(".chapters .done")).to_have_count(len(LESSONS))

    board.press("Anchors, done", "Next")
    board.type("8/5 6/5")
    expect(page.locator("#coach")).to_contain_text("Better: 24/20")
    page.go_back()
    board.press("Solve it")
    expect(page.locator("#coach")).to_contain_text("Daily problem")


@pytest.mark.full
def test_released_practice_moves_out_of_local_storage(board):
    page = board.open().page
    practice = (SAMPLES / "practice-1.json").read_text("utf-8")
    name = page.evaluate("'backgammon:' + location.pathname + 'practice'")
    page.evaluate("([name, text]) => localStorage.setItem(name, text)", [name, practice])
    board.reload()
    board.press("Learn")
    expect(page.get_by_role("heading", name="Weiß")).to_be_visible()
    assert not page.evaluate("name => localStorage.getItem(name)", name)
    board.reload()
    expect(page.get_by_role("heading", name="Weiß")).to_be_visible()
