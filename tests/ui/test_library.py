import gzip
import io
import re
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import pytest

from bgcore.analysis.position_kinds import kind_of
from bgcore.analysis.statistics.listing import Seated
from bgcore.analysis.statistics.topics import FAULTS
from bgcore.formats import parse_position
from bgcore.formats.files import read_match, write_match
from bgcore.rules import VARIANTS, Settings
from bgcore.rules.match import Details
from bgcore.ui.app import routes
from bgcore.ui.app.messages import Back
from bgcore.ui.library import messages as m
from bgcore.ui.library.refresh import Shown
from tests.games import random_match
from tests.ui import monkey
from tests.ui.driver import Driver, File
from tests.ui.fake_database import Profile

SAMPLES = Path(__file__).parents[1] / "samples"
HOSTILE = "<img src=x onerror=alert(1)>"


def file(seed, players=("Ann", "Bob"), date="", kind="mat", event="", **settings):
    match = random_match(Settings(**{"length": 1} | settings), seed)
    match = replace(match, players=players, details=Details(date=date, event=event))
    return File(write_match(match, kind).text, f"{seed}.{kind}")


def zipped(*files):
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for each in files:
            archive.writestr(each.name, each.content)
    return File(packed.getvalue(), "all.zip")


def library(*files, kernel=None):
    return Driver("library", kernel).send(routes.OpenFiles(files))


def season(kernel=None):
    return library(
        file(1, date="2025-03-09", event="Spring Open"),
        file(2, ("Cy", "Ann"), "2025-04-01"),
        file(3, ("ann77", "Bob"), "2024-01-01"),
        kernel=kernel,
    )


def counts(page):
    found = re.search(r'data-matches="(\d+)" data-waiting="(\d+)"', page.markup)
    return int(found[1]), int(found[2])


def results(page):
    return page.model.state_of(Shown).results


def listed(page):
    return [Seated(*each).opponent for each in results(page).matches]


def submit(page, **changes):
    (form,) = monkey.forms(page)
    return page.send(monkey.filled(form, "submit", **changes))


def test_a_batch_tells_what_was_added_known_or_failed_and_goes_on():
    cut = File(zipped(file(9)).content[:-30], "cut.zip")
    files = file(1), file(1, kind="sgf"), File("Buy milk", "notes.txt"), cut, File("", ".DS_Store")
    page = library(*files, zipped(file(2), file(1, kind="json")))
    assert counts(page) == (2, 0)
    assert "Added: 2. Already here: 2. Failed: 2." in page.markup
    report = page.press("Show").live_markup()
    assert "cut.zip</span><small>This zip is damaged" in report
    assert "notes.txt</span><small>This is no match" in report
    assert counts(page.send(Back(), routes.OpenFiles(files))) == (2, 0)


def test_a_twin_gives_a_match_the_date_that_it_lacked():
    page = library(file(1)).send(routes.OpenFiles((file(1, date="2020-02-02", kind="sgf"),)))
    assert [each.listing.date for each in results(page).matches] == ["2020-02-02"]
    assert "2020-02-02 (en)" in page.markup


def test_cancelling_an_import_keeps_what_has_come():
    page = Driver("library")
    page.runner.send(routes.OpenFiles(tuple(map(file, range(4)))))
    assert counts(page) == (0, 4)
    while not page.saves:
        page.step(page.host.tasks[0])
    assert counts(page.press("Cancel")) == (1, 0)


def test_a_full_disk_is_told_for_each_file_and_one_match_can_still_be_seen():
    page = Driver("library")
    page.host.profile.is_full = True
    assert "the disk is full" in page.send(routes.OpenFiles((file(1),))).press("Show").markup
    alone = Driver(after=page).send(routes.OpenFiles((file(1),)))
    assert alone.session.match.players == ("Ann", "Bob")


def test_a_match_played_on_a_full_disk_is_listed_though_home_has_read_the_list():
    page = Driver()
    page.host.profile.is_full = True
    page.go("play=standard&white=Ann").go("library")
    assert "Ann 0–0 Black" in page.page.html["screen"]


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_list_of_positions_among_matches_is_kept(is_zipped):
    ids = "\n".join(f"XGID=-b----E-C---eE---c-e----B-:0:0:1:{dice}:0:0:2:0:10" for dice in (31, 64))
    files = file(1), File(ids, "1x.txt"), file(2)
    page = library(*([zipped(*files)] if is_zipped else files))
    assert (len(page.texts("kept")), len(page.saves)) == (2, 2)
    assert "Added: 2. Already here: 0. Failed: 0. Files of positions kept" in page.markup
    assert "1x.txt" in page.press("Show").markup


def test_the_question_who_one_is_outlasts_its_dialog_and_can_be_answered_anew():
    page = Driver().send(routes.OpenFiles((file(1),)))
    assert page.sheet == "seat"
    page = page.send(Back()).go("library").reloaded()
    assert "Which player are you?" in page.live_markup()
    assert listed(page.press("Bob").go("library=matches&player=me")) == ["Ann"]
    page = page.reloaded()
    assert "Which player" not in page.live_markup()
    submit(page.press("More", "Players"), **{"0": " Zoë ", "seat": "0"})
    assert listed(page) == ["Bob"]
    page.send(m.OpenMatch(*page.saves))
    assert (page.session.match.players, page.session.own) == (("Zoë", "Bob"), (0,))


def test_a_player_has_several_names_and_is_asked_for_each_once():
    page = season().press("Ann")
    assert "Is one of these names yours too?" in page.live_markup()
    assert listed(page.press("ann77").go("library=matches&player=me")) == ["Cy", "Bob", "Bob"]
    page.send(routes.OpenFiles((file(4, ("Dan", "Eve")),))).press("None of them")
    page = page.reloaded()
    assert "names yours" not in page.live_markup()
    assert listed(page.press("My names", "ann77")) == ["Cy", "Bob"]


def test_matches_against_the_computer_are_the_users_whatever_the_name():
    page = Driver("play=standard&opponent=casual&white=Weiß").go("play=dutch&opponent=casual")
    assert listed(page.go("library=matches&player=me")) == ["Computer"] * 2


@pytest.mark.parametrize(
    ("address", "opponents"),
    [
        ("player=name:Ann&order=oldest", ["Bob", "Cy"]),
        ("words=spring", ["Bob"]),
        ("player=name:Bob&since=2025-01-01", ["Ann"]),
        ("length=x&least_pr=nan&order=?&player=name:Cy", ["Ann"]),
    ],
)
def test_filters_outlast_a_reload(address, opponents):
    assert listed(season().go(f"library=matches&{address}").reloaded()) == opponents


def test_a_deletion_can_be_undone_for_a_minute_and_takes_only_what_is_shown():
    page = season().press("Select all").send(m.Filter({"words": "Bob"}))
    assert page.mode.selected == frozenset()
    assert counts(page.press("Select all", "Delete")) == (1, 0)
    assert counts(page.press("Undo")) == (3, 0)
    page.press("More", "Delete").wait(60)
    assert "Undo" not in page.live_markup()
    assert len(page.saves) == 2


def test_a_match_that_another_tab_has_deleted_is_said_to_be_gone():
    page = library(file(1))
    (identity,) = page.saves
    page.close()
    Driver("library", after=page).press("More", "Delete")
    assert "no longer here" in page.send(m.OpenMatch(identity)).live_markup()


def test_deleting_the_match_in_play_takes_it_off_the_table():
    page = Driver("play=standard").press("Menu", "Home", "Matches", "More", "Delete")
    assert (counts(page), page.saves) == ((0, 0), {})
    assert page.press("Close").mode.address() == "home"


def test_many_matches_are_exported_as_a_zip_that_says_what_it_lacks():
    page = library(file(1), file(2), file(3, kind="json", variant=VARIANTS["dutch"]))
    page.press("Select all", "Export", "Text (.mat)")
    ((name, content),) = page.host.downloads
    archive = ZipFile(io.BytesIO(content))
    assert [read_match(archive.read(each)).players for each in archive.namelist()] == [
        ("Ann", "Bob")
    ] * 2
    assert (name, page.model.notice.text[:14]) == ("matches.zip", "1 match cannot")


def test_closing_the_export_dialog_early_downloads_nothing():
    page = library(file(1)).press("More", "Export")
    page.host.bundles.add(routes.FILES)
    page.runner.send(m.Export("mat"))
    assert page.send(Back()).host.downloads == []
    assert page.press("Export", "Text (.mat)").host.downloads[0][0] == "Ann-Bob.mat"


@pytest.fixture(scope="module")
def reviewed(kernel):
    page = season(kernel).press("Ann").press("Select all", "Review")
    return submit(page, level="expert")


def test_statistics_lead_to_the_errors_behind_them_and_those_into_their_match(reviewed):
    page = Driver("library=statistics", after=reviewed)
    statistics = results(page).statistics
    assert (statistics.overall.matches, sorted(statistics.months)) == (2, ["2025-03", "2025-04"])
    assert f"<b>{statistics.overall.pr:.1f}</b>" in page.markup
    errors = results(page.press("Opening")).errors
    losses = [error.loss for error, _diagram in errors]
    assert losses == sorted(losses, reverse=True)
    assert {kind_of(parse_position(each.position).position) for _error, each in errors} == {
        "opening"
    }
    page.press(f"−{losses[0]:.3f}")
    assert page.position == errors[0][1].position
    assert page.send(Back()).mode.form == {"kind": "opening"}


def test_the_table_and_every_screen_keep_names_as_text(kernel):
    page = library(file(1, (HOSTILE, "=Eve"), kind="json", event=HOSTILE), kernel=kernel)
    seen = [page.markup, page.press(HOSTILE, "More").markup, page.press("Players").markup]
    submit(page.send(Back()).press("Review"), level="expert")
    seen += [page.press(tab).markup for tab in ("Errors", "Statistics")]
    assert all("&lt;img" in each and "<img" not in each for each in seen)
    assert ",'=Eve," in page.press("Table (.csv)").host.downloads[0][1]


def test_a_save_that_cannot_be_read_is_listed_and_passed_over(kernel):
    page = Driver(kernel=kernel, save='{"save": 1, "rec')
    assert counts(page.go("library").press("Review all")) == (1, 0)
    assert "kept as it is" in page.press("A match that cannot be read").refusal


def backup_of(page):
    return page.go("library").press("Back up").host.downloads[-1][1]


def test_a_restore_tells_how_far_it_came():
    lines = gzip.decompress(backup_of(library(file(1), file(2)))).decode().splitlines()

    def told(lines, page=None):
        return (page or Driver()).drop_file("\n".join(lines)).model.notice.text

    assert told(lines) == "Restored 2 matches."
    assert told(lines[:-2]) == "Restored 1 match. The rest of this backup is damaged or cut off."
    assert "newer release" in told(['{"backup":4}', *lines[1:]])
    assert "1 item cannot be read" in told([*lines[:2], '{"save":2}', *lines[3:]])
    full = Driver()
    full.host.profile.is_full = True
    assert (
        told(lines, full) == "Restored 0 matches. The rest could not be stored (the disk is full)."
    )


def test_a_pasted_backup_brings_back_the_settings():
    backup = gzip.decompress(backup_of(Driver().prefer(home="left"))).decode()
    page = Driver(profile=Profile("phone")).send(routes.OpenText(backup))
    assert page.model.preferences.home == page.reloaded().model.preferences.home == "left"


def test_a_browser_that_would_prompt_is_asked_only_after_an_explanation():
    page = Driver()
    page.host.profile.persistence = "asks"
    page.go("play=standard").go("library")
    assert "It will ask" in page.live_markup()
    assert page.host.profile.persistence == "asks"
    assert "It will ask" not in page.press("Keep them").live_markup()
    assert page.host.profile.persistence == "kept"


def test_a_bar_opens_just_what_it_has_counted(kernel):
    matches = (random_match(Settings(length=3), seed) for seed in (1, 2))
    named = (
        replace(each, players=("Ann", "Bob"), helped=bool(n)) for n, each in enumerate(matches)
    )
    files = (File(write_match(each, "json").text) for each in named)
    page = library(*files, kernel=kernel).press("Ann").press("Select all", "Review")
    statistics = results(submit(page, level="expert").press("Statistics")).statistics
    faults = statistics.by("fault")
    assert (statistics.left_out, bool(faults)) == (1, True)
    for key, rating in faults.items():
        assert results(page.press(FAULTS[key])).error_search.count == rating.decisions
        assert results(page.press("Statistics")).statistics.left_out == 1
    counted = results(page.press("PR")).error_search.count
    assert results(page.press("Counted in the statistics")).error_search.count > counted
    assert len(results(page.press("Statistics", "Bob")).matches) == 1
    assert len(results(page.press("Counted in the statistics")).matches) == 2
