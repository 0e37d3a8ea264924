"""The editor, a transcription, the openings, a collection, its quiz and its print."""

from playwright.sync_api import expect

from bgcore.learning.collections.kept_position import KeptPosition
from bgcore.learning.collections.quiz_link import pack_quiz
from bgcore.ui.app.messages import Back, Open
from bgcore.ui.collections import state
from bgcore.ui.exercise.messages import NextQuestion
from bgcore.ui.transcription.state import GoTo, Heading

START = "standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5"
GAME = ("31: 8/5 6/5", "64: 24/14", "52: 13/11* 13/8", "43: bar/21 13/10", "66: 24/18(2) 13/7(2)")
QUESTIONS = (
    KeptPosition(
        f"{START}:31", "", "The golden point", ("opening", "points"), "Make it whenever you can."
    ),
    KeptPosition("standard:bar,20x2,13x4,8x2,6x4,3x2:16,13x5,8x3,6x4,3x2:65:length=7:score=0-3"),
    KeptPosition("standard:6,5,4x2,2:5x2,3:cube=2:owner=mover:offer=double", name="Last rolls"),
)


def screens(board):
    page = board.page
    board.open("transcribe")
    yield "an empty transcription"
    box = page.locator("#turn")
    for line in GAME:
        box.fill(line)
        box.press("Enter")
    box.fill("21")
    expect(page.locator(".picks .chosen")).to_be_visible()
    yield "plays to pick from"
    board.send(GoTo(1))
    box.fill("63: 24/15")
    box.press("Enter")
    expect(page.locator(".misfit")).to_be_visible()
    yield "a turn that no longer fits"
    board.send(Open(Heading()))
    yield "a transcription's names"

    page.goto(f"{board.url}#openings&score=go&after=43")
    expect(page.locator(".openings")).to_be_visible()
    yield "the openings"

    page.goto(f"{board.url}#quiz={pack_quiz('Tuesday at the club', QUESTIONS)}")
    expect(page.locator("html")).to_have_attribute("data-mode", "Quiz")
    yield "a quiz"
    for number, answer in enumerate(("24/20", "bar/14", "take")):
        page.locator("#command").fill(answer)
        page.locator("#command").press("Enter")
        expect(page.locator(".choice-cards")).to_be_visible()
        page.locator("#command").blur()
        if not number:
            yield "a quiz's answer"
        board.send(NextQuestion(number))
    board.send(state.KeepAll())
    page.locator("#notice .primary").click()
    expect(page.locator(".kept-cards li")).to_have_count(len(QUESTIONS))
    yield "a collection"
    page.locator(".kept-cards .round").first.click()
    yield "a kept position"
    board.send(Back())
    board.send(state.Use("link"))
    yield "a quiz link"
    board.send(Back())
    board.send(state.Use("print"))
    expect(page.locator(".paper .solution")).to_have_count(len(QUESTIONS))
    yield "a collection's print"
