import re
from types import SimpleNamespace

import pytest

from bgcore.ui.app import routes
from bgcore.ui.app.inputs import Key
from bgcore.ui.desk.messages import SaveNote
from bgcore.ui.shared.reviews import RunReview, review_of
from bgcore.ui.shell.messages import NoEngine
from bgcore.ui.transcription.state import Enter, Pressed, Typed
from tests.formats.test_transcription import GAME
from tests.ui import monkey
from tests.ui.driver import Driver, read_save


def opened(kernel, *lines):
    page = Driver(kernel=kernel)
    return entered(page.go("transcribe"), *lines)


def entered(page, *lines):
    for line in lines:
        page.send(Typed({"turn": line}), Enter({"turn": line}))
    return page


def keys(page, *names):
    return page.send(*map(Pressed, names))


def listed(page):
    picks = re.search('<div class="picks">(.*?)</div>', page.markup)
    return re.findall(r"<span>([^<]*/[^<]*)", picks[1]) if picks else []


def cells(page):
    return re.findall(r'tabindex="-1" class="(\w*)[^>]*>([^<]*)', page.page.html["moves"])


def test_a_roll_lists_its_plays_best_first_and_typing_narrows_them(kernel):
    page = opened(kernel).send(Typed({"turn": "13"}))
    assert (listed(page)[0], page.mode.focus().turn) == ("8/5 6/5", 1)
    page.send(Typed({"turn": "13: 24/2"}))
    assert len(listed(page)) > 2
    assert all("24/2" in play for play in listed(page))
    second = listed(page)[1]
    keys(page, "ArrowDown", "ArrowDown", "ArrowUp").send(Enter({"turn": "13: 24/2"}))
    assert cells(page) == [("", f"13: {second}")]


def test_enter_takes_no_play_that_has_not_been_shown():
    page = entered(opened(None), "31")
    assert (cells(page), page.mode.typed) == ([], "31")
    assert len(listed(page.send(NoEngine()))) > 1
    assert len(cells(entered(page, "31"))) == 1


def test_the_command_box_and_taps_do_the_same(kernel):
    page = opened(kernel).type("31", "", "64: 24/14")
    page.press("Die 5", "Die 1", "Undo", "Die 5", "Die 2").drag(13, 11).drag(13, 8).press("Confirm")
    page.press("Die 4", "Die 3", "bar/21 13/10", "Double", "Pass")
    assert page.mode.sheet.match == opened(kernel, *GAME).mode.sheet.match


def test_a_correction_keeps_the_rest_and_leads_to_the_misfit(kernel):
    page = keys(opened(kernel, *GAME), "Home", "ArrowDown")
    entered(page, "63: 24/15")
    assert [style for style, _words in cells(page)] == ["", "", "", "misfit", *["unchecked"] * 2]
    assert ("no longer fits" in page.status, page.mode.typed) == (True, "43: ")
    assert "Correct this turn first" in page.press("Review").refusal
    page = page.reloaded()
    assert "no longer fits" in page.status
    entered(keys(page, "PageUp", "PageUp"), GAME[1])
    assert (page.mode.sheet.misfit, page.mode.sheet.match.score) == (None, (1, 0))


def test_turns_are_inserted_deleted_and_brought_back(kernel):
    page = keys(opened(kernel, *GAME), "Home", "ArrowDown", "Delete")
    assert len(cells(page)) == 5
    entered(keys(page, "Home", "PageDown", "Insert"), GAME[1])
    assert page.mode.sheet == opened(kernel, *GAME).mode.sheet
    page.press("Names and rules", "Start afresh")
    assert (cells(page), len(cells(page.press("Undo")))) == ([], 6)


def test_an_illegal_play_is_refused_until_it_is_said_to_stand(kernel):
    page = entered(opened(kernel), "31: 8/4 6/5")
    assert (cells(page), "add the word “illegal”" in page.refusal) == ([], True)
    assert cells(page.press("Record as played")) == [("", "31: 8/4 6/5 (illegal)")]
    assert cells(entered(page, "65: 24/18 illegal"))[1] == ("", "65: 24/18 (illegal)")


@pytest.mark.parametrize(("line", "words"), [("take", "no double"), ("7", "not a turn")])
def test_what_does_not_fit_is_refused(kernel, line, words):
    page = opened(kernel, GAME[0], line)
    assert (words in page.refusal, len(cells(page))) == (True, 1)


def test_names_and_rules_can_be_given_at_any_time(kernel):
    page = opened(kernel, *GAME).press("Names and rules")
    page.send(monkey.filled(monkey.forms(page)[0], "submit", name0="black"))
    assert "cannot both be" in page.refusal
    changes = {"name0": "<b>Ann</b>", "length": "1", "about-date": "2024-03-07"}
    page.send(monkey.filled(monkey.forms(page)[0], "submit", **changes))
    assert (page.status.startswith("<b>Ann</b> wins the match"), page.sheet) == (True, None)
    assert "<b>Ann" not in page.markup
    match = page.press("Review").session.match
    assert (match.players, match.details.date) == (("<b>Ann</b>", "Black"), "2024-03-07")


def test_a_corrected_match_replaces_the_stored_one_and_keeps_its_notes(kernel):
    page = opened(kernel, *GAME, "Review")
    first = page.session.id
    assert page.go("transcribe").press("Review").session.id == first
    page.send(routes.Look((0, 1)), SaveNote((0, 1), {"note": "Good"}))
    entered(keys(page.go("transcribe"), "Home"), "31: 24/20").press("Review")
    page.send(RunReview(page.session))
    judged = review_of(page.model, page.session).findings[0, 1].judgement
    assert judged.advice.options[judged.made].label == "24/20"
    assert (read_save(page.save).match.games[0].note_on(1), list(page.saves)) == ("Good", [first])


def test_an_unreadable_one_is_set_aside(kernel):
    page = opened(kernel)
    unreadable = '{"transcription": 1, "heading": {}, "lines": []}'
    page = page.put_elsewhere("transcription", "old", unreadable).go("transcribe")
    entered(page, GAME[0])
    assert (page.texts("transcription")["old"], len(cells(page))) == (unreadable, 1)
    assert "set aside" in page.markup


@pytest.mark.parametrize("label", ["8/5 6/5", "Double"])
def test_typing_goes_on_in_the_box_after_a_click(kernel, label):
    page = opened(kernel, "31") if label == "Double" else opened(kernel).type("31")
    focused = []
    page.host.scripts["transcription"] = SimpleNamespace(focusBox=lambda: focused.append(True))
    page.press(label)
    assert focused


def test_a_letter_typed_beside_the_box_goes_into_it(kernel):
    page = opened(kernel, "31").send(Key("d"), Key("Enter"))
    assert [words for _style, words in cells(page)] == ["31: 8/5 6/5", "Double"]


def hurried(page, *lines, then=""):
    """Types faster than the engine ranks."""
    typed = [kind({"turn": line}) for line in lines for kind in (Typed, Enter)]
    return page.send(*typed, Typed({"turn": then}), wait=False).settle()


def test_enter_waits_for_the_ranking_and_so_does_what_is_typed_after_it(kernel):
    lines = "31", "64: 24/1", "", "42", "d"
    page = hurried(opened(kernel), *lines, then="ta")
    assert cells(page) == cells(opened(kernel, *lines))
    assert (len(cells(page)), page.mode.typed) == (4, "ta")


def test_a_refused_line_that_was_typed_ahead_comes_back_into_the_box(kernel):
    page = hurried(opened(kernel), "31", "take", "42")
    assert (len(cells(page)), page.mode.typed) == (1, "take")
    assert "no double" in page.refusal


def test_enter_in_the_box_takes_the_play_that_is_on_the_board(kernel):
    page = opened(kernel).send(Typed({"turn": "31"})).drag(13, 10).send(Enter({"turn": "31"}))
    assert (cells(page), bool(page.refusal)) == ([], True)
    assert cells(page.drag(24, 23).send(Enter({"turn": "31"}))) == [("", "31: 24/23 13/10")]


def test_an_arrow_key_goes_back_from_the_board_to_the_list(kernel):
    page = opened(kernel).send(Typed({"turn": "31"})).drag(13, 10)
    assert cells(keys(page, "ArrowUp").send(Enter({"turn": "31"}))) == [("", "31: 8/5 6/5")]


def test_an_opening_double_is_called_a_tie(kernel):
    assert opened(kernel, "11").page.status.text.startswith("Both threw 1. Type the opening roll")
