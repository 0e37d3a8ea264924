"""Where two copies of a player's work meet, on the screens. tests/storage has the merges."""

import csv
import gzip
import json
import re
from dataclasses import replace

import pytest

from bgcore.formats import write_record
from bgcore.formats.files import read_match, write_match
from bgcore.rules import Settings
from bgcore.ui.app import routes
from bgcore.ui.app.messages import Back, CloseDialogs
from bgcore.ui.collections.state import Rename
from bgcore.ui.learn.learner import learner_of
from bgcore.ui.library import messages as m
from tests.formats.matches import CLUB, START
from tests.games import random_match
from tests.ui import monkey
from tests.ui.driver import Driver, File, read_save
from tests.ui.fake_database import Profile
from tests.ui.test_friend import begin, link
from tests.ui.test_library import backup_of, counts, file, library, listed, results, submit
from tests.ui.test_transcription import cells, entered, keys, opened

FORFEIT = """; [Match ID "{id}"]
; [EventDate "2025.01.10"]
3 point match
Game 1
ann : 0   {name} : 0
1) 31: 8/5 6/5                  Losses 3 point
   Wins 3 point and the match
"""


def device(name, kernel=None):
    return Driver(kernel=kernel, profile=Profile(name))


def at_the_desk(page, entry=1):
    (identity,) = page.saves
    return page.go(f"replay={identity}&at=0.{entry}")


def fill(page, event, **fields):
    return page.send(monkey.filled(monkey.forms(page)[0], event, **fields))


def note(page, entry, text):
    return fill(at_the_desk(page, entry).press("Note"), "submit", note=text)


def notes(page):
    (text,) = page.saves.values()
    found = (tuple(each) for log in read_save(text).match.games for each in log.comments)
    return [each for each in found if each[1] not in CLUB]


def restore(page, other):
    return page.drop_file(backup_of(other))


def keep(page, **fields):
    page.go(f"position={START}:31").send(routes.KeepPosition())
    return fill(page, "submit", **fields)


def shelf(page):
    return page.go("collections").page.html["screen"]


@pytest.fixture
def both():
    return [device(name).go("library").send(routes.OpenFiles((File(CLUB),))) for name in "AB"]


def test_a_restore_unites_notes_and_corrected_names_and_says_so(both):
    first, second = both
    note(first, 1, "From A")
    submit(first.go("library").press("More", "Players"), **{"0": "Annie"})
    restore(note(second, 3, "From B"), first)
    assert "Added: 0. Merged: 1. Already here: 0." in second.model.notice.text
    assert notes(second) == [(2, "From A"), (4, "From B")]
    assert at_the_desk(second).session.match.players == ("Annie", "Black Knight")
    assert "Merged: 0. Already here: 1." in restore(second, first).model.notice.text
    assert re.search("Matches</th><td>0</td><td>0</td><td>1<", second.press("Show").markup)


def test_an_annotated_copy_of_a_stored_match_brings_its_notes():
    page = library(file(1))
    noted = read_match(file(1).content).with_note(0, 1, "From the coach")
    page.send(routes.OpenFiles((File(write_match(noted, "sgf").text),)))
    assert "Added: 0. Already here: 0. Failed: 0. Merged: 1." in page.markup
    assert notes(page) == [(2, "From the coach")]


def test_two_tabs_at_the_desk_keep_both_notes_also_on_one_move():
    page = at_the_desk(library(File(CLUB))).press("Note")
    tab = note(Driver(after=page), 1, "Second tab")
    fill(page.settle(), "submit", note="First tab")
    assert notes(page) == [(2, "Second tab"), (2, "First tab")]
    assert "First tab" in tab.settle().session.notes_at((0, 1))
    assert notes(note(tab.reloaded(), 1, "Both agree")) == [(2, "Both agree")]


def test_a_take_back_keeps_a_note_and_makes_no_copy_beside_a_second_tab(kernel):
    page = Driver("play=standard&opponent=casual&dice=manual", kernel).type("roll 3 1", "8/5 6/5")
    note(page, 1, "Too easy").send(Back())
    Driver(after=page, match=page.session.id)
    page.settle().type("takeback", "24/20")
    assert (notes(page), page.reloaded().refusal) == ([(0, "Too easy")], None)


def test_a_note_on_the_game_as_a_whole_can_be_edited():
    page = library(File(write_record(read_match(CLUB).with_note(0, -1, "A final"))))
    assert ">A final</textarea>" in at_the_desk(page).press("Note").markup
    assert notes(fill(page, "submit", note="")) == []


def test_two_tabs_that_correct_one_name_keep_both():
    page = library(File(CLUB)).press("More", "Players")
    submit(Driver("library", after=page).press("More", "Players"), **{"0": "Ann A"})
    submit(page.settle(), **{"0": "Ann B"})
    assert at_the_desk(page).session.match.players[0] == "Ann A / Ann B"


def test_a_restore_leaves_this_devices_settings_and_unites_the_names(both):
    first, second = both
    first.press("Weiß").prefer(home="left", theme="light")
    second.press("Black Knight").prefer(theme="dark")
    restore(second, first)
    assert (second.model.preferences.home, second.model.preferences.theme) == ("left", "dark")
    assert second.model.names.own == {"Weiß", "Black Knight"}


def test_a_long_note_outlasts_a_later_renaming_elsewhere():
    first, second = keep(device("A"), name="Old", note="Short"), device("B")
    keep(restore(second, first), name="Old", note="A long note")
    keep(first, name="New", note="Short")
    shown = shelf(restore(second, first))
    assert [word in shown for word in ("A long note", "New", "Short", "Old")] == [1, 1, 0, 0]


def test_an_old_draft_does_not_bring_back_a_note_that_was_replaced_elsewhere():
    first, second = keep(device("A"), name="Old", note="Short"), device("B")
    fill(first.send(routes.KeepPosition()), "change", name="New", note="Short").send(CloseDialogs())
    keep(restore(second, first), name="Old", note="A long note")
    dialog = restore(first, second).go(f"position={START}:31").send(routes.KeepPosition()).markup
    assert [word in dialog for word in (">A long note<", '"New"', ">Short<")] == [1, 1, 0]


def test_a_restore_says_that_it_has_brought_more_than_matches():
    other = keep(Driver(), name="Anchor")
    assert "1 other item is added" in restore(Driver(), other).model.notice.text


def test_a_position_can_be_in_two_collections_and_the_pen_moves_it():
    page = keep(keep(Driver(), collection="Club", name="Point"), collection="Openings")
    assert shelf(page).count("<h3>") == 2
    fill(page.go("collection=Club").press("Edit Point"), "submit", collection="Home")
    assert re.findall('<option value="=([^"]*)', shelf(page)) == ["Home", "Openings"]


def test_renaming_a_collection_keeps_the_ids_of_its_anki_cards(kernel):
    def ids():
        text = page.press("Anki").host.downloads[-1][1]
        return [row[0] for row in csv.reader(text.splitlines(), delimiter="\t") if row[1:]]

    page = keep(Driver(kernel=kernel), collection="Club").go("collections")
    before = ids()
    page.press("Rename").send(Rename({"collection": "Home"}))
    assert ids() == before != []


def test_what_is_typed_into_a_dialog_outlasts_it_and_is_in_the_backup():
    page = Driver(f"position={START}:31").send(routes.KeepPosition())
    fill(page, "change", note="Half a thought").send(CloseDialogs())
    other = restore(device("B"), page.reloaded()).go(f"position={START}:31")
    assert "Half a thought" in other.send(routes.KeepPosition()).markup
    page = at_the_desk(library(File(CLUB))).press("Note")
    page = fill(page, "change", note="Not yet").send(CloseDialogs()).reloaded()
    assert (notes(page), ">Not yet</textarea>" in page.press("Note").markup) == ([], True)
    assert "Not saved" not in note(page, 1, "Done").press("Note").markup


def test_a_reload_keeps_a_position_that_is_not_valid_yet():
    page = fill(Driver("edit=standard:6x3:5"), "change", length="x")
    again = page.reloaded()
    assert (again.mode, again.refusal) == (page.mode, page.refusal)
    assert again.go("edit").press("Show").mode == page.mode


def test_a_transcription_is_backed_up_and_outlasts_starting_afresh(kernel):
    page = opened(kernel, "31: 8/5 6/5", "42: 8/4 6/4")
    assert len(cells(restore(device("B", kernel), page).go("transcribe"))) == 2
    page = page.go("transcribe").press("Names and rules", "Start afresh").reloaded()
    assert cells(page) == []
    assert len(cells(page.press("Names and rules", "White – Black"))) == 2


@pytest.mark.parametrize("hears", [True, False])
def test_two_tabs_on_one_transcription_lose_no_turn(kernel, hears):
    page = opened(kernel, "31: 8/5 6/5")
    tab = Driver("transcribe", kernel, after=page)
    if not hears:
        tab.close()
    entered(page, "42: 8/4 6/4")
    entered(tab.settle(), "65: 24/13")
    tab = tab.reloaded()
    assert len(cells(tab)) == (3 if hears else 2)
    assert ("Both are kept" in tab.markup) != hears
    if not hears:
        assert cells(tab) != cells(tab.press("Show the other"))
    assert ("2 turns" in tab.press("Names and rules").markup) != hears


def test_reviewing_one_version_of_a_transcription_leaves_the_match_of_the_other(kernel):
    first = opened(kernel, "31: 8/5 6/5")
    second = restore(Driver(kernel=kernel), first.go("library")).go("transcribe")
    entered(first.go("transcribe"), "42: 8/4 6/4").press("Review")
    entered(second, "65: 24/13").press("Review")
    restore(first.go("library"), second.go("library"))
    for turn in "61: 13/7 8/7", "53: 8/3 6/3":
        entered(first.go("transcribe").press("Show the other"), turn).press("Review")
        assert len(first.saves) == 2


def test_notes_stay_on_their_plays_when_forgotten_turns_are_put_in(kernel):
    page = opened(kernel, "31: 8/5 6/5", "42: 8/4 6/4", "65: 24/13", "21: 13/11 6/5", "Review")
    note(page.send(CloseDialogs()), 5, "Run")
    entered(keys(page.go("transcribe"), "Home", "PageDown", "PageDown", "Insert"), "61: 13/7 8/7")
    entered(keys(page, "Home", *["PageDown"] * 3, "Insert"), "53: 8/3 6/3").press("Review")
    assert (notes(page), page.session.notes_at((0, 9))) == ([(10, "Run")], ("Run",))


def test_a_zip_warns_of_the_notes_that_its_format_leaves_out():
    matches = (read_match(file(seed).content).with_note(0, 1, "Good") for seed in (1, 2))
    page = library(*(File(write_record(match)) for match in matches))
    (warning,) = write_match(read_save(next(iter(page.saves.values()))).match, "mat")[1]
    page.press("Select all", "Export", "Text (.mat)")
    assert page.model.notice.text == f"2 matches: {warning}"


def test_the_same_files_on_two_devices_are_the_same_matches(both):
    first, second = both
    first.press("Weiß").send(m.OpenMatch(*first.saves))
    assert counts(restore(second, first)) == (1, 0)
    assert "Merged: 0. Already here: 1." in second.model.notice.text


def test_deleting_importing_again_and_undoing_doubles_nothing():
    page = note(library(File(CLUB)), 1, "KeptPosition").go("library").press("More", "Delete")
    page.send(routes.OpenFiles((File(write_match(read_match(CLUB), "sgf").text),))).press("Undo")
    assert (counts(page), notes(page)) == ((1, 0), [(2, "KeptPosition")])


def test_forfeits_are_told_apart_by_their_players_and_their_ids():
    games = ("1", "bob"), ("2", "cleo"), ("3", "cleo"), ("3", "cleo")
    page = library(*(File(FORFEIT.format(id=number, name=name)) for number, name in games))
    assert "Added: 3. Already here: 1." in page.markup


def test_neither_is_said_of_one_match_only():
    page = library(file(1), file(2, ("Ann", "Cy"))).press("Ann").go("library=matches&words=Cy")
    submit(page.press("More", "Players"), seat="None")
    assert listed(page.reloaded().go("library=matches&player=me")) == ["Bob"]
    assert "names yours" not in page.markup


@pytest.mark.parametrize("claims_first", [True, False])
def test_review_all_makes_problems_whenever_the_player_is_known(kernel, claims_first):
    page = library(File(CLUB), kernel=kernel)
    page.press(*["Weiß", "Review all"][:: 1 if claims_first else -1])
    problems = learner_of(page.go("learn").model).practice.problems
    assert {each.player for each in problems} == {"Weiß"}


def test_a_deleted_match_can_be_brought_back_for_thirty_days():
    page = library(file(1), file(2)).press("Select all", "Delete")
    page.day += 30
    page = page.reloaded().press("Recently deleted: 2", "Bring back").send(CloseDialogs())
    assert (counts(page), len(page.texts("save"))) == ((1, 0), 2)
    page.day += 1
    page = page.reloaded()
    assert (len(page.texts("save")), "Recently deleted" in page.markup) == (1, False)


def test_deleting_for_good_asks_first_and_all_can_be_brought_back():
    page = library(file(1), file(2)).press("Select all", "Delete", "Recently deleted: 2")
    page.press("Delete all for good", "Keep them", "Bring all back").send(CloseDialogs())
    assert counts(page) == (2, 0)
    page.press("Select all", "Delete", "Recently deleted: 2", "Delete all for good")
    assert len(page.texts("save")) == 2
    assert page.press("Delete for good").texts("save") == {}


def test_on_a_full_disk_a_match_can_be_deleted_for_good():
    page = library(file(1))
    page.host.profile.is_full = True
    assert counts(page.press("More", "Delete", "Delete for good")) == (0, 0)
    assert page.texts("save") == {}


def test_a_match_that_a_full_disk_has_left_in_the_journal_is_listed():
    page = Driver()
    page.host.profile.is_full = True
    page.go("play=standard&opponent=human&dice=manual&white=Ann").type("roll 3 1", "8/5 6/5")
    assert "Ann" in page.reloaded().go("library").markup.partition("library-content")[2]


def test_deleting_a_running_friend_match_asks_first_and_its_next_link_brings_it_back():
    mover, page = begin()
    assert "would go on waiting" in page.go("library").press("More", "Delete").markup
    assert counts(page.press("Delete anyway")) == (0, 0)
    mover.press("Your friend", "End the match", "End the match")
    assert page.reloaded().go(link(mover)).phase == "over"


def test_an_export_with_reviews_holds_no_key_and_no_live_seed():
    page, _other = begin()
    secret = json.loads(*page.texts("seat").values())["secret"]
    seed = page.go("play=standard&opponent=human").session.log.seed.secret
    page.go("library").press("Select all", "Export", "Backup, with reviews")
    (name, export), whole = page.host.downloads[-1], backup_of(page)
    assert name != page.host.downloads[-1][0]
    for text in (secret, f'"{seed}"'):
        assert text not in gzip.decompress(export).decode()
        assert text in gzip.decompress(whole).decode()
    assert counts(device("B").drop_file(export)) == (2, 0)
    assert page.drop_file(export).go("library").saves == page.reloaded().saves
    assert f'"{seed}"' in "".join(page.saves.values())


def test_the_reminder_to_back_up_comes_seldom_and_only_while_there_is_cause():
    def reminds(days):
        nonlocal page
        page.day += days
        page = page.reloaded()
        return bool(page.model.notice and "no backup holds" in page.model.notice.text)

    page = Driver().prefer(home="left")
    assert not reminds(30)
    page.go("library").send(routes.OpenFiles((file(1),)))
    assert [reminds(days) for days in (1, 2, 1, 19, 1)] == [False, True, False, False, True]
    page.press("Back up")
    assert not reminds(100)
    page.send(routes.OpenFiles((file(2),))).host.profile.persistence = "kept"
    assert not reminds(100)


def test_a_file_of_several_matches_or_positions_is_taken_whole():
    matches = (replace(random_match(Settings(length=1), n), players=(f"A{n}", "B")) for n in (1, 2))
    page = Driver().send(routes.OpenText("\n".join(write_match(m, "mat").text for m in matches)))
    assert sorted(each.listing.players[0] for each in results(page).matches) == ["A1", "A2"]
    page.drop_file(f"{START}:31\n{START}:42\n")
    assert page.page.html["screen"].count("<h3>") == 2
