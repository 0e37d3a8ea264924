import re

import pytest

from bgcore.analysis.advice import play_of
from bgcore.learning import openings
from bgcore.rules import VARIANTS, plays
from bgcore.ui.app.inputs import Key
from bgcore.ui.openings.state import Choose
from tests.formats.matches import START
from tests.ui.driver import Driver
from tests.ui.fake_host import DATA
from tools import openings as tool


def book(name):
    return openings.read_book((DATA / openings.file_of(name)).read_bytes())


@pytest.mark.parametrize("name", openings.RULE_SETS)
def test_each_book_is_whole_and_its_plays_are_legal(name):
    found = book(name)
    assert len(found) == (4 * 15 * (1 + 21) + 21 if name == "standard" else 4 * 15)
    for opening in found.values():
        game = openings.position_of(VARIANTS[name], found, opening)
        results = {play_of(game, f"move {each.play}").position for each in opening.figures}
        assert len(results) == len(opening.figures)
        assert len(results) > 1 or len(plays(game.position, game.dice)) == 1


def test_the_book_has_what_every_player_knows():
    found = book("standard")
    known = {"31": "8/5 6/5", "42": "8/4 6/4", "53": "8/3 6/3", "61": "13/7 8/7", "65": "24/13"}
    for score in openings.SCORES:
        assert {roll: found[score, "", roll].figures[0].play for roll in known} == known
    assert found["go", "", "64"].figures[0].play == "8/2 6/2"
    assert found["save", "", "64"].figures[0].play != "8/2 6/2"


def test_the_tool_gives_the_books_figures_again(kernel):
    known = book("standard")["dmp", "", "42"]
    game = openings.first_position(VARIANTS["standard"], "dmp", "42")
    best, second = tool.rows(("dmp", "", "42"), tool.roll_out(kernel, game, 72, 72))
    assert best[3] == known.figures[0].play
    assert float(second[4]) == pytest.approx(known.figures[1].loss, abs=0.02)


def test_the_table_is_gone_through_by_key_and_survives_a_reload():
    page = Driver("openings")
    assert (page.position, "8/5 6/5" in page.markup) == (f"{START}:31", True)
    page.send(Choose({"openings": "standard", "score": "go", "after": "65"}), Key("ArrowDown"))
    expected = "standard:24x2,13x5,8x3,6x5:24,13x6,8x3,6x5:32:length=2:score=0-1:crawford=game"
    assert page.position == page.reloaded().position == expected
    page.send(Choose({"openings": "nackgammon", "score": "go", "after": "65"}))
    assert page.type("56").position.startswith("nackgammon:24x2,23x2,13x4,8x3,6x4:24x2,23x2,")


def test_the_drill_asks_each_roll_and_marks_by_the_book(kernel):
    page, found, asked = (
        Driver("openings&score=dmp", kernel).press("Drill these"),
        book("standard"),
        [],
    )
    while roll := re.search(r"Play (\d)-(\d)", page.page.html["coach"]):
        asked.append(roll[1] + roll[2])
        assert page.type(found["dmp", "", asked[-1]].figures[0].play).status == "Right."
        page.press("Next")
    assert sorted(asked) == list(openings.FIRST_ROLLS) != asked
    assert (page.status, page.press("Done").mode.score) == ("15 of 15 right.", "dmp")


def test_the_drill_calls_a_play_wrong_by_the_books_loss(kernel):
    page, found = Driver("openings&drill", kernel), book("standard")
    for roll in openings.FIRST_ROLLS:
        worst = found["money", "", roll].figures[-1]
        verdict, answer = page.type(worst.play).status, page.mode.question.answer
        assert answer.loss(answer.made) == pytest.approx(worst.loss, abs=0.001)
        assert verdict == ("Wrong." if worst.loss >= 0.02 else "Close enough.")
        page.press("Next")
