"""Notes and rollouts from eXtreme Gammon in the page, and a match in a link."""

import json
import re
from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import pytest

from bgcore.formats import read_record
from bgcore.formats.files import read_match
from bgcore.formats.match_link import MOST_BYTES, pack_match
from bgcore.ui.app import routes
from bgcore.ui.app.messages import Back
from bgcore.ui.collections.positions import kept_positions
from bgcore.ui.collections.state import Save
from bgcore.ui.desk.messages import SaveNote
from bgcore.ui.library import messages as library
from bgcore.ui.shared.reviews import review_of
from tests.formats import xg_work
from tests.formats.test_match_link import MATCH, packed
from tests.formats.test_xg import FILE
from tests.ui.driver import Driver, File

XG = xg_work.rolled_out_match()
LINK = f"match={pack_match(MATCH)}"


def theirs(page):
    """The words of each table of eXtreme Gammon's."""
    tables = re.findall('<div class="xg-rollout">(.*?)</div>', page.page.html["coach"])
    return [
        " ".join(re.sub("<[^>]*>", " ", each).replace("&#x27;", "'").split()) for each in tables
    ]


def kept(page):
    return sorted((e.collection, e.name, e.note) for e in kept_positions(page.model).kept.values())


def imported(page, **files):
    return page.send(
        routes.OpenFiles(tuple(File(data, f"{name}.xgp") for name, data in files.items()))
    )


def test_the_reference_note_stands_on_its_play(reference):
    page = Driver().drop_file((reference / "inputs/xg-note.xg").read_bytes()).send(Back())
    assert "Split" not in page.status
    assert re.search("24/.* Split while her board is small.", page.press("Forward").status)


def test_rollouts_stand_beside_our_answer_and_are_not_added_to_ours(kernel):
    page = Driver(kernel=kernel).drop_file(XG).send(Back())
    assert theirs(page) == [
        "eXtreme Gammon's rollout Win Equity 8/5 6/5 55.0% +0.167 ±0.005 24/23 13/10 55.0% −0.011 "
        "±0.007 1,296 games · plays 3-ply, cube XG Roller · variance reduction · seed 42"
    ]
    assert "±" not in page.page.html["coach"].partition("xg-rollout")[0]
    assert not page.texts("rollout")
    (cube,) = theirs(page.press("Forward").reloaded())
    assert re.search("before the roll .* No double .* \\+0.610 .* Double/take .* \\+0.720", cube)
    assert theirs(page.press("Cube"))[0].startswith("eXtreme Gammon's rollout Win")


def test_a_position_that_is_kept_from_a_match_takes_its_rollouts_along(kernel):
    page = Driver().drop_file(XG).send(Back()).press("Keep").send(Save({"name": "First"}))
    page.host.kernel = kernel
    assert "+0.167" in theirs(page.go("collections").press("First"))[0]


def test_keeping_a_position_offers_the_note_on_its_play():
    page = Driver().drop_file(XG).send(Back()).press("Keep")
    assert ">The golden point.</textarea>" in page.page.html["sheet"]
    assert "golden" not in page.send(Back()).press("Forward", "Keep").page.html["sheet"]


def test_rollouts_outlast_an_export_a_backup_and_merges():
    page = Driver().drop_file(XG).send(Back(), routes.DownloadMatch("json"), routes.BackUp())
    (_name, record), (_name, backup) = page.host.downloads
    assert read_record(record).xg_rollouts == read_match(XG).xg_rollouts
    other = Driver().drop_file(xg_work.rolled_out_match(trials=2592)).send(Back())
    # The match is open in the first tab all along, and is written there afterwards.
    Driver(after=other).drop_file(backup).drop_file(xg_work.rolled_out_match(seed=7))
    other.settle().send(routes.Look((0, 1))).press("Note")
    assert len(other.session.match.xg_rollouts) == 6
    other.send(SaveNote((0, 1), {"note": "Mine"}))
    (save,) = other.saves.values()
    rows = json.loads(save)["record"]["xg_rollouts"]
    runs = [(row["trials"], row["seed"]) for row in rows if row["action"] == "8/5 6/5"]
    assert (sorted(runs), "Mine" in save) == ([(1296, 7), (2592, 42)], True)


def test_a_batch_of_positions_is_a_collection_and_matches_among_them_stay_matches(kernel):
    files = {"a": xg_work.xgp("31"), "b": xg_work.xgp("21", b"Second"), "c": FILE}
    page = imported(Driver(), **files, d=xg_work.xgp("31", b"Again"))
    assert kept(page) == [
        ("Imported positions", "a", "Again\n\nKeep it simple."),
        ("Imported positions", "b", "Second"),
    ]
    assert (len(page.saves), "kept in collections: 3." in page.markup) == (1, True)
    backup = page.send(routes.BackUp()).host.downloads[0][1]
    restored = Driver(kernel=kernel).drop_file(backup).go("collections").press("b")
    assert "9/8 9/7 55.0% +0.250 ±0.005 1,296 games" in theirs(restored)[0]


def test_a_kept_position_has_its_note_at_the_desk():
    page = imported(Driver(), a=xg_work.xgp("31"), b=xg_work.xgp("21", b"Second"))
    assert page.go("collections").press("b").status == "Second"
    assert page.send(Back()).mode.address().startswith("collection")


def test_a_note_that_was_edited_does_not_come_back_with_its_file():
    page = imported(Driver(), a=xg_work.xgp("31"), b=xg_work.xgp("21"))
    page.go("collections").press("Edit a")
    page.send(Save({"collection": "Imported positions", "name": "Mine", "note": "New"}))
    before = kept(page)
    assert kept(imported(page, a=xg_work.xgp("31"), b=xg_work.xgp("21"))) == before


def test_a_zips_folders_name_the_collections_and_a_cancelled_import_keeps_what_has_come():
    content = BytesIO()
    with ZipFile(content, "w") as archive:
        for name, dice in (("Races/1.xgp", "31"), ("Races/2.xgp", "21"), ("3.xgp", "31")):
            archive.writestr(name, xg_work.xgp(dice))
    message = routes.OpenFiles((File(content.getvalue(), "Study.zip"),))
    names = [each[:2] for each in kept(Driver("library").send(message))]
    assert names == [("Races", "1"), ("Races", "2"), ("Study", "3")]
    page = Driver("library")
    page.runner.send(message)
    while "Importing: 1" not in page.markup:
        page.step(page.host.tasks[0])
    assert len(kept(page.press("Cancel"))) == 2


def test_one_xgp_file_opens_at_the_desk_and_is_kept(kernel):
    page = imported(Driver(kernel=kernel), race=xg_work.xgp())
    assert (page.position, page.saves) == (f"{xg_work.RACE}:31", {})
    assert "Keep it simple." in page.status
    assert page.model.notice.text.startswith("Kept in “Imported positions”.")
    assert theirs(page) == theirs(page.reloaded()) != []


def test_pasted_ids_are_a_collection_and_one_alone_is_only_looked_at(kernel):
    page = Driver(kernel=kernel).send(routes.OpenText(xg_work.COPIED_PLAY))
    assert (len(theirs(page)), page.host.profile.items) == (2, {})
    page.send(routes.OpenText(xg_work.COPIED_PLAY + xg_work.COPIED_CUBE))
    assert [note[:8] for _collection, _name, note in kept(page)] == ["1. Rollo", "Analyzed"]
    page.go(f"position={xg_work.START}:offer=double")
    assert "for the doubler" in theirs(page)[0]


# A match in a link.


def test_a_link_stores_nothing_until_it_is_kept_and_then_merges(kernel):
    sender = Driver().drop_file(XG).send(Back()).open(routes.Share())
    (link,) = sender.press("Link to the match", "Copy the link").host.copied
    page = Driver(link, kernel).press("Forward", "Review the match").send(Back())
    page = page.reloaded()
    assert ("No cube yet." in page.status, len(theirs(page))) == (True, 1)
    assert page.host.profile.items == {}
    cursor = page.mode.cursor
    page.press("Keep match").send(Back())
    assert (len(page.saves), page.mode.cursor, page.model.depth) == (1, cursor, 1)
    assert page.reloaded().mode.address().startswith("replay=")
    noted = pack_match(read_match(XG).with_note(0, 3, "From a friend"))
    sender.go(f"match={noted}").press("Keep match")
    (save,) = sender.saves.values()
    assert all(note in save for note in ("From a friend", "No cube yet."))


def test_a_review_of_a_link_is_kept_with_the_match(kernel):
    page = Driver(LINK, kernel).press("Review the match").send(Back())
    findings = review_of(page.model, page.session).findings
    page.host.kernel = None
    page = page.press("Keep match", "Black").reloaded()
    review = review_of(page.model, page.session)
    assert (review.complete, review.findings.keys()) == (True, findings.keys())
    assert page.texts("scores").keys() == page.texts("results").keys() == page.saves.keys()
    assert page.texts("practice")


def test_a_link_with_one_s_own_name_makes_problems_only_once_it_is_kept(kernel):
    page = Driver().drop_file(XG).press("Al")
    page.host.kernel = kernel
    page.go(f"match={pack_match(replace(MATCH, players=('Bo', 'Al')))}").press("Review the match")
    assert not page.texts("practice")
    assert page.send(Back()).press("Keep match").texts("practice")


def test_a_review_goes_on_when_its_link_is_kept(kernel):
    page = Driver(LINK, kernel)
    page.send(routes.Review(), wait=False)
    page.think(until=lambda: review_of(page.model, page.session).findings)
    assert review_of(page.model, page.session).running
    page.send(routes.KeepMatch(page.mode.cursor), wait=False).settle()
    assert len(page.texts("scores")) == 1


def test_a_link_to_a_match_in_play_has_no_seed_and_leaves_that_match_as_it_is():
    page = Driver("play=standard&opponent=human").type("roll").open(routes.Share())
    seed = page.session.log.seed.secret
    (link,) = page.press("Link to the match", "Copy the link").host.copied
    assert read_match(link).games[0].seed is None
    page.go(link).press("Keep match")
    assert any(seed in save for save in page.saves.values())


def test_a_pasted_link_is_opened_and_not_stored():
    page = Driver("library").send(library.Submit({"text": f"https://example.org/#{LINK}"}))
    assert (page.session.match, page.saves) == (MATCH, {})


def test_on_a_full_disk_the_link_stays_open():
    page = Driver(LINK)
    page.host.profile.is_full = True
    assert "could not be saved" in page.press("Keep match").model.notice.text
    assert page.mode.address().startswith(LINK)


@pytest.mark.parametrize(
    ("address", "words"),
    [(LINK[:-30], "cut off"), ("match", "cut off"), (f"match={packed(bytes(10**7))}", "too much")],
    ids=["cut", "empty", "bomb"],
)
def test_a_bad_link_is_explained(address, words):
    page = Driver(address)
    assert (words in page.page.html["notice"], page.model.depth) == (True, 0)


def test_share_says_that_a_match_is_too_large_for_a_link():
    page = Driver(LINK)
    page.send(routes.Study(page.session.with_note((0, 1), (), "x" * MOST_BYTES)))
    page.open(routes.Share()).press("Link to the match")
    assert (page.sheet, "too large for a link" in page.page.html["sheet"]) == ("share", True)


def test_pictures_have_their_own_file_names():
    page = Driver("position=standard:1:6x4:21&opponent=human").open(routes.Share())
    assert page.press("Save picture").host.picture_name == "position.png"
    page.type("1/off").open(routes.ShareResult())
    assert page.press("Save picture").host.picture_name == "result.png"
