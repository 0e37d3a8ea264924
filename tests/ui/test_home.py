"""Home, the four places, and how few taps lead everywhere."""

import re

import pytest

from bgcore.formats import write_record
from bgcore.learning.course.chapters import LESSONS
from bgcore.learning.progress import Attempt, Progress, steps
from bgcore.rules import Settings
from bgcore.storage.kinds.learning import COURSE
from bgcore.ui.app.messages import Back
from bgcore.ui.library.messages import Delete
from bgcore.ui.play.messages import ChangeSetup, Start
from bgcore.ui.play.state import Home, Playing
from bgcore.ui.shell.messages import Installable
from tests.ui.driver import Driver
from tests.ui.test_library import backup_of

MATCH = "play=standard&length=3&dice=manual&white=Ann"
LAST_ROLL = "position=standard:1:6x4:21:length={}&opponent=human"


def controls(markup):
    unfolded = re.sub(r"</summary>.*?</details>", "", markup)
    return len(re.findall(r"<(?:button|a|input|select|textarea|summary)\b", unfolded))


def against_the_computer(kernel):
    page = Driver(f"{MATCH}&opponent=casual", kernel)
    return page.type("roll 3 1", "8/5 6/5", "roll 6 5", "roll 4 2")


def test_the_first_screen_has_at_most_twelve_controls():
    assert controls(Driver().send(Installable()).live_markup()) <= 12


def test_the_fullest_menu_of_the_table_has_at_most_ten_entries_with_close(kernel):
    menu = against_the_computer(kernel).press("Menu").live_markup()
    assert "Take back my turn" in menu
    assert "Resign" in menu
    assert controls(menu) <= 10
    assert "Keys" in menu.partition("</summary>")[2]


def test_one_tap_starts_the_first_game_and_later_repeats_the_last_choices():
    page = Driver()
    assert sum("play" in " ".join(names).lower() for names, _message in page.buttons()) == 1
    assert page.press("Play").session.computer == 1
    page.press("Menu", "Home", "Change")
    page.send(ChangeSetup({"play": "dutch", "opponent": "human", "length": "7"}))
    page.send(Start({}))
    again = Driver(after=page)
    assert "Dutch · Match to 7" in again.markup
    settings = again.press("Play").session.match.settings
    assert (settings.variant.name, settings.length, again.session.computer) == ("dutch", 7, None)


def test_continue_says_whose_turn_it_is_and_leads_back_from_any_place(kernel):
    page = against_the_computer(kernel)
    position = page.position
    assert "Your turn · Ann 0–0 Computer" in page.press("Menu", "Home").markup
    page.press("Learn", "Study", "Play", "Continue")
    assert (type(page.mode), page.position, page.host.depth) == (Playing, position, 1)
    two = Driver(MATCH).type("roll 3 1", "8/5 6/5").press("Menu", "Home")
    assert "On turn: Black" in two.markup


def test_the_next_visit_resumes_a_game_with_no_tap():
    page = Driver(MATCH).type("roll 3 1")
    again = page.reopened()
    assert (type(again.mode), again.position) == (Playing, page.position)


def test_the_next_visit_after_a_finished_match_is_home_and_a_reload_is_not():
    page = Driver(LAST_ROLL.format(1)).type("1/off").reloaded()
    assert page.phase == "over"
    assert "Continue" not in page.press("Menu", "Home").markup
    assert page.reopened().model.modes == (Home(),)


def test_between_two_games_the_next_visit_is_home_with_the_match_one_tap_away():
    page = Driver(LAST_ROLL.format(5)).type("1/off").reopened()
    assert page.mode == Home()
    assert page.press("Continue", "Next game").session.match.score[0] > 0


def test_continue_finds_the_unfinished_match_that_was_played_last():
    page = Driver(MATCH.replace("Ann", "Old")).go(MATCH).type("roll 3 1")
    identity, position = page.session.id, page.position
    page.go(LAST_ROLL.format(5)).go("play=standard&length=1").type("resign 1", "accept")
    assert "Ann 0–0 Black" in page.press("Menu", "Home").markup
    page = page.reopened().press("Continue")
    assert (page.session.id, page.position, page.host.depth) == (identity, position, 1)


def test_continue_follows_a_deletion_its_undo_and_a_restore():
    page = Driver(MATCH).type("roll 3 1")
    identity, backup = page.session.id, backup_of(page)
    assert "Continue" not in page.go("library").send(Delete((identity,))).go("home").markup
    assert page.go("library").press("Undo", "Play", "Continue").session.id == identity
    assert Driver().drop_file(backup).go("home").press("Continue").session.id == identity


def test_an_imported_match_is_not_offered():
    page = Driver().drop_file(write_record(Driver(MATCH).type("roll 3 1", "8/5 6/5").session.match))
    assert len(page.saves) == 1
    assert "Continue" not in Driver(after=page).markup


def test_the_summaries_are_read_only_once_the_page_is_ready(monkeypatch):
    earlier = Driver(MATCH)
    with monkeypatch.context() as patch:
        patch.setattr(Driver, "wait", lambda page, _seconds: page)
        page = Driver(after=earlier)
    assert "summary" not in page.model.items
    assert "Continue" in page.wait(0).markup


def test_play_says_where_the_match_that_it_replaces_is_kept():
    assert Driver().press("Play").model.notice is None
    page = Driver(MATCH).press("Menu", "Home", "Play")
    assert "kept under Matches" in page.model.notice.text
    assert page.wait(5).model.notice is None


def test_back_at_the_table_closes_the_hint(kernel):
    page = against_the_computer(kernel).type("hint")
    assert page.model.aside
    assert page.send(Back()).model.aside is None


def test_the_list_of_matches_names_tavla():
    page = Driver().send(Start({"cube": "off"}))
    assert "Tavla" not in page.go("library").page.html["screen"]
    page.go("new").send(Start({"play": "tavla"}))
    assert page.go("library").page.html["screen"].count("Tavla (Portes) · Match to") == 1


@pytest.mark.parametrize(
    ("taps", "shown"),
    [
        (["Change"], "start"),
        (["Settings"], "settings"),
        (["Today's problem"], "daily"),
        (["Next lesson"], "lesson"),
        (["Ladder"], "ladder"),
        (["Learn"], "learn"),
        (["Learn", "Openings", "Drill these"], "openings"),
        (["Matches", "Statistics"], "library"),
        (["Study", "Open"], "open"),
        (["Study", "Rules"], "rules"),
        (["Study", "Editor"], "edit"),
        (["Study", "Editor", "Analyse"], "position"),
        (["Study", "Transcribe"], "transcribe"),
        (["Study", "Openings"], "openings"),
        (["Study", "Collections"], "collections"),
    ],
)
def test_each_screen_is_at_most_three_taps_from_home(taps, shown):
    page = Driver().press(*taps)
    assert (page.sheet or page.mode.address().partition("=")[0]) == shown


def test_other_offers_more_lengths_and_the_few_stay_one_tap_away():
    page = Driver("new")
    assert "other_length" not in page.markup
    page.send(
        ChangeSetup({"length": "other"}), ChangeSetup({"length": "other", "other_length": "13"})
    )
    assert '<option value="13" selected>' in page.markup
    page.send(ChangeSetup({"length": "5", "other_length": "13"}))
    assert "other_length" not in page.markup
    assert page.mode.changes == {"length": "5"}


def games(page):
    return re.findall('name="play" value="([^"]*)', page.markup)


def test_tavla_is_one_choice_and_leaves_no_trace_in_the_next_game():
    page = Driver("new")
    assert games(page)[:4] == ["standard", "dutch", "acey-deucey", "tavla"]
    # The form sends the switches as they stood.
    page.send(ChangeSetup({"play": "tavla", "length": "3", "cube": "on"}), Start({}))
    settings = page.session.match.settings
    assert (settings.is_tavla, settings.length) == (True, 5)
    assert 'value="tavla" checked' in page.go("new").markup
    assert page.send(Start({"play": "standard"})).session.match.settings == Settings(length=5)


@pytest.mark.parametrize("code", ["tr", "el"])
def test_in_turkish_and_greek_tavla_comes_first(code):
    page = Driver().prefer(language=code)
    assert games(page.go("new"))[0] == "tavla"
    assert page.go("home").send(Start({})).session.match.settings.is_tavla


def learner(progress):
    page = Driver()
    for identity, step in steps(progress).items():
        page.put_elsewhere(COURSE.name, identity, COURSE.item(identity, step).text)
    return page


def test_home_shows_the_streak_and_the_next_lesson():
    first, second, *_rest = LESSONS.values()
    days = (Attempt(19_998 + n, n, f"problem {n}", 1200, right=True, daily=True) for n in (0, 1))
    page = Driver(after=learner(Progress(frozenset([first.key]), tuple(days))))
    assert "2 days in a row" in page.markup
    assert second.title in page.markup
    assert second.key in page.press("Next lesson").mode.address()


def test_learn_is_loaded_only_for_a_learner_and_only_once_the_page_is_ready(monkeypatch):
    assert not Driver().host.has("learn")
    earlier = learner(Progress(frozenset(LESSONS)))
    # What follows the start comes by a timer.
    with monkeypatch.context() as patch:
        patch.setattr(Driver, "wait", lambda page, _seconds: page)
        page = Driver(after=earlier)
    assert page.mode == Home()
    assert not page.host.has("learn")
    assert "The course is done" in page.wait(0).markup


def test_progress_that_came_from_elsewhere_shows_on_the_next_way_home():
    page = learner(Progress(frozenset(LESSONS)))
    assert "The course is done" in page.press("Study", "Close").markup


def test_a_line_typed_at_home_goes_to_the_match_on_the_table():
    page = Driver("play=standard&opponent=human&dice=manual").go("home")
    assert page.type("take").page.status.tone == "refused"
    assert page.mode.address() == "home"
    assert page.type("roll 3 1").session.game.dice == (3, 1)
    assert len(page.model.modes) == 1
