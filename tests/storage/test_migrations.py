"""Whatever a release has stored or backed up opens whole. e2e/test_released.py has the browser."""

import csv
import gzip
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from bgcore.analysis.review.finding import read_review
from bgcore.formats import read_record
from bgcore.formats.files import read_match, write_match
from bgcore.formats.fingerprint import fingerprint
from bgcore.formats.matches.heading import heading
from bgcore.formats.record import to_document
from bgcore.formats.slices import finish
from bgcore.friend import links
from bgcore.friend.receiving import receive
from bgcore.friend.stored import read_seat
from bgcore.rules import VARIANTS, Settings
from bgcore.storage.kind import Key
from bgcore.storage.kinds import BACKED_UP, kind_named
from bgcore.storage.kinds.matches import SAVE
from bgcore.storage.kinds.profile import ONLY, QUEUE
from bgcore.storage.kinds.transcriptions import versions
from bgcore.storage.migrations import save_1
from bgcore.ui.review.stored import reading
from tests.formats.matches import CLUB
from tests.games import random_match
from tests.ui.conftest import _no_task_is_left, _steady_slices, kernel  # noqa: F401 (fixtures)
from tests.ui.driver import Driver, read_save
from tests.ui.fake_database import Profile

TESTS = Path(__file__).parents[1]
SAMPLES = TESTS / "samples"
FIRST, SECOND = "backup-7bea187.json", "backup-83f64e7.jsonl.gz"
END = {"end": True}


def text_of(name):
    data = (SAMPLES / name).read_bytes()
    return (gzip.decompress(data) if name.endswith(".gz") else data).decode()


def lines_of(name):
    return [json.loads(line) for line in text_of(name).splitlines()]


def document(folder, key, text):
    return {"document": {"folder": folder, "key": key, "text": text}}


def match_line(text, identity="old", **more):
    return {"match": {"id": identity, "updated": 1, "text": text}, **more}


def everything():
    """The second release's backup, with the transcription that it left out."""
    text = json.loads(text_of("profile-83f64e7.json.gz"))["localStorage"]["transcription"]
    return [*lines_of(SECOND)[:-1], document("transcription", "", text), END]


def upgraded(lines, profile=None, kernel=None):  # noqa: F811
    """The first start after these lines were found in the old database."""
    profile = profile or Profile()
    profile.released += map(json.dumps, lines)
    page = Driver(kernel=kernel, profile=profile)
    assert (page.model.notice, len(profile.released)) == (None, 0)
    return page


def values(page, kind):
    """Each is read as far as its screen would read it."""
    found = {key: kind_named(kind).parse(text) for key, text in texts(page, kind).items()}
    return {key.id: value for key, value in found.items()}


def texts(page, kind=None):
    items = page.host.profile.items
    return {key: item.text for key, item in items.items() if kind in (None, key.kind)}


def sessions(page):
    return {read_save(text).names[0]: read_save(text, key) for key, text in page.saves.items()}


def reviewed_moments(page, session):
    games = [text for key, text in texts(page, "review").items() if key.id == session.id]
    stored = finish(reading(games, session.match))
    assert not stored.trouble
    return sum(len(game.findings) for game in stored.games.values()), len(stored.moments)


def as_save_1(match, **more):
    """As the second release stored an import."""
    record = to_document(match, private=True)
    seats = {"opponent": "human", "dice": "manual", "bottom": 0, "own": [], "steps": []}
    save = {"save": 1, "id": "old", "record": record, "summary": heading(match), "studying": True}
    return save | seats | more


# Samples.


def test_each_kind_has_a_sample_of_its_present_version_which_opens():
    """A new kind or version needs a new backup in tests/samples. The older ones stay."""
    found = set()
    for path in SAMPLES.glob("backup-3*"):
        lines = [line for line in lines_of(path.name)[1:-1] if "items" not in line]
        found |= {next(iter(line.items())) for line in lines}
        page = Driver().drop_file(path.read_bytes())
        assert "cannot be read" not in page.model.notice.text
        assert sum(len(texts(page, kind)) for kind in BACKED_UP) == len(lines)
        assert all(values(page, kind) for kind in BACKED_UP if texts(page, kind))
        if path.name == "backup-3.jsonl.gz":
            check_second_release(page)
    assert {(kind, kind_named(kind).version) for kind in BACKED_UP} <= found


def check_first_release(page):
    found = sessions(page)
    assert (page.model.preferences.theme, page.model.preferences.home) == ("dark", "left")
    assert "Zoë" in page.model.names.own
    assert [found[name].imported for name in ("Zoë", "Ann", "Cy")] == [True, False, False]
    assert len(found["Cy"].turn.steps) == 1
    assert found["Eve"].clock.allowance == 600_000
    assert reviewed_moments(page, found["Ann"]) == (5, 5)
    assert {"6/5 6/3", "8/4 6/4"} <= {each.made for each in values(page, "practice").values()}
    assert [each.player for each in values(page, "results")[found["Ann"].id]] == ["Ann", "Bob"]
    return found


def check_second_release(page):
    found = check_first_release(page)
    assert page.model.names.own == {"Gil", "Zoë"}
    assert found["Zoë"].names[1] == "Benedikt"
    assert found["Ann"].match.games[0].comments[0].text == "Make the five-point, <always>."
    assert values(page, "scores")[found["Ann"].id].stamp == heading(found["Ann"].match)["stamp"]
    assert len(values(page, "diagrams")[found["Ann"].id]) == 2
    assert read_seat(values(page, "seat")[found["Hal"].id]).match.players == ("Hal", "Ida")
    ((kept,),) = (each.shown() for each in values(page, "kept").values())
    assert kept[1:5] == ("Races", "Crossover", ("race", "wastage"), "Bring one in first.")
    assert len(values(page, "rollout")[kept.position]["runs"][0]["lines"]) == 3
    assert [*values(page, "course")] == ["lesson moving"]


@pytest.mark.parametrize(
    ("name", "check", "count"), [(FIRST, check_first_release, 4), (SECOND, check_second_release, 6)]
)
def test_what_a_release_made_opens_whole(name, check, count):
    restored = Driver().drop_file((SAMPLES / name).read_bytes())
    assert re.fullmatch(
        rf"Restored {count} matches. \d+ other items are added or merged.",
        restored.model.notice.text,
    )
    for page in (restored, upgraded(lines_of(name))):
        check(page)
        assert (len(page.saves), texts(page, "unreadable")) == (count, {})


@pytest.mark.parametrize("name", ["backup-1.json", "backup-2.jsonl.gz"])
def test_an_early_backup_opens(name):
    page = Driver().drop_file((SAMPLES / name).read_bytes())
    assert page.model.preferences.home == "left"
    assert sessions(page)["Zoë"].match.score == (0, 1)


@pytest.mark.parametrize("name", ["save-1.json", "save-1-clock.json"])
def test_a_save_opens(name):
    old = json.loads(text_of(name))
    (session,) = sessions(upgraded([match_line(text_of(name))])).values()
    assert to_document(session.match, private=True) == old["record"]
    assert [[step.source, step.die] for step in session.turn.steps] == old["steps"]
    assert json.loads(json.dumps(session.clock and session.clock._asdict())) == old.get("clock")


@pytest.mark.parametrize("name", ["review-1.json", "review-2.json"])
def test_a_review_of_a_whole_match_opens_game_by_game(name):
    old = json.loads(text_of(name))
    page = upgraded([match_line(json.dumps(as_save_1(read_match(CLUB), review=text_of(name))))])
    games = {key.part: read_review(json.loads(text)) for key, text in texts(page, "review").items()}
    places = [[part - 1, each.index] for part, game in games.items() for each in game.findings]
    assert places == [row[:2] for row in old["findings"]]


def test_the_small_documents_open():
    course, practice = (json.loads(text_of(f"{name}-1.json")) for name in ("course", "practice"))
    header = {name: text_of(f"{name}-1.json") for name in ("preferences", "practice")}
    steps = [document("course", key, text) for key, text in course.items()]
    rollout = document("rollouts", "key", text_of("rollout-1.json"))
    page = upgraded([{"backup": 2} | header, *steps, rollout, everything()[-2], END])
    assert (page.model.preferences.sound, page.model.preferences.home) == (False, "left")
    assert page.model.preferences.setup.startswith("play=dutch")
    assert values(page, "course").keys() == course.keys()
    due = {key: each.due for key, each in values(page, "practice").items()}
    assert due == {each["id"]: each["due"] for each in practice["problems"]}
    assert [each.pr for each in values(page, "results")["a"]] == [36.59]
    # It is rewritten, since the page has its migrations only while it restores.
    ((run,),) = (json.loads(text)["runs"] for text in texts(page, "rollout").values())
    assert (run["engine"], run["lines"]) == ("", json.loads(text_of("rollout-1.json"))["lines"])
    ((typed,),) = map(versions, values(page, "transcription").values())
    assert typed.lines == ["31: 8/5 6/5", "64: 24/18 18/14"]


def test_a_seat_takes_the_link_that_was_under_way():
    seat, link, record = (
        (TESTS / "friend/samples" / name).read_text()
        for name in ("seat-1.json", "link-1.txt", "record-1.json")
    )
    (stored,) = values(upgraded([document("friends", "friend-x", seat)]), "seat").values()
    assert receive(read_seat(stored), links.unpack(link).letter).match == read_record(record)


# Repeating.


def test_migrating_again_or_restoring_the_same_changes_nothing():
    page = upgraded(everything())
    before = texts(page)
    assert texts(upgraded(everything(), page.host.profile)) == before
    page.drop_file((SAMPLES / SECOND).read_bytes())
    assert "Added: 0. Merged: 0. Already here: 6." in page.model.notice.text


def test_a_migration_that_was_cut_off_ends_as_if_it_never_was():
    """The last line has been copied, and not yet deleted. The settings stay until the end."""
    lines = everything()
    whole = texts(upgraded(lines))
    for written in range(1, len(lines)):
        profile = upgraded(lines[:written]).host.profile
        assert texts(upgraded([lines[0], *lines[written - 1 :]], profile)) == whole


def test_on_a_full_disk_it_says_so_and_goes_on_at_the_next_start():
    profile = Profile()
    profile.released, profile.is_full = [*map(json.dumps, everything())], True
    page = Driver(profile=profile)
    assert "could not be moved (the disk is full). None is lost." in page.model.notice.text
    page.close()
    profile.is_full = False
    check_second_release(upgraded([], profile))


def test_results_follow_their_match_into_its_twin_after_a_cut():
    save = json.dumps(as_save_1(read_match(CLUB)))
    page = upgraded([match_line(save, "twin"), match_line(save, "a")])
    page = upgraded([document("practice", "", text_of("practice-1.json"))], page.host.profile)
    assert [*values(page, "results")] == [*page.saves] == ["twin"]


# Damage.

DAMAGED = {
    "a torn save": match_line('{"save":1,"rec', "torn"),
    "a later save": match_line('{"save":9}', "later"),
    "an illegal play": match_line(text_of("save-1.json").replace("roll 5 3", "move 1/24"), "bad"),
    "settings": {"backup": 2, "preferences": '{"preferences": 1, "ho'},
    "practice": {"backup": 2, "practice": '{"practice": 1, "problems": [7]}'},
    "names": document("library", "names", '{"names": 1, "own": "Zoë"}'),
    "a kept position": document("collections", "key", '{"kept": 1, "note": "Mine"}'),
    "a seat": document("friends", "friend-x", "[]"),
    "a transcription": document("transcription", "", '{"transcription": 1, "id": "x", "lines": 3}'),
    "an unknown folder": document("stickers", "key", "{}"),
    "a line": {"document": "Mine"},
}


@pytest.mark.parametrize("line", DAMAGED.values(), ids=DAMAGED)
def test_what_is_damaged_is_kept_and_stops_nothing(line):
    page = upgraded([line, *everything()])
    whole = texts(upgraded(everything()))
    assert whole.items() <= texts(page).items()
    (kept,) = (
        json.loads(text)
        for key, text in texts(page).items()
        if key not in whole and key.kind != "summary"
    )
    *_, last = line.values()
    text = last["text"] if isinstance(last, dict) else last
    assert text in kept.get("damaged", kept.get("text"))
    before = texts(page)
    assert texts(upgraded([line], page.host.profile)) == before


def spoiled(value, depth=2):
    """Copies with one member missing or of another type, also inside texts that are JSON."""
    if isinstance(value, str) and value.startswith("{"):
        yield from map(json.dumps, spoiled(json.loads(value)))
    elif isinstance(value, dict) and depth:
        for key, member in value.items():
            yield {other: value[other] for other in value if other != key}
            for wrong in (None, -7, "x", [[]], {"a": 1}, *spoiled(member, depth - 1)):
                yield value | {key: wrong}
    elif isinstance(value, list) and value and depth:
        for wrong in (None, [], *spoiled(value[0], depth - 1)):
            yield [wrong, *value[1:]]


@pytest.mark.full
@pytest.mark.parametrize("number", range(len(everything()) - 1))
def test_no_wrong_member_stops_the_rest(number):
    last = match_line(text_of("save-1.json"), "last")
    assert "last" in upgraded([*spoiled(everything()[number]), last, END]).go("library").saves


def test_damage_beside_a_save_costs_only_what_can_be_made_again():
    beside = {"fingerprint": 7, "reviews": "x", "scores": [], "diagrams": 3, "queued": {}}
    page = upgraded([match_line(text_of("save-1.json"), **beside)])
    assert ([*sessions(page)], texts(page, "unreadable")) == (["Zoë"], {})


# Identity.


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_shortcut_gives_what_a_replay_gives(variant):
    shortcuts = 0
    for seed in range(8):
        match = random_match(Settings(VARIANTS[variant], length=1 + seed % 2), seed, games=9)
        old = as_save_1(match)
        quick = save_1.upgrading(old, "old", 1, fingerprint(match))
        assert finish(quick) == finish(save_1.upgrading(old, "old", 1))
        shortcuts += not [*save_1.upgrading(old, "old", 1, fingerprint(match))]
    assert shortcuts


def test_the_fingerprint_that_the_release_stored_is_that_of_a_replay():
    (line,) = (line for line in lines_of(SECOND) if "Bob" in line.get("match", {}).get("text", ""))
    assert SAVE.parse(line["match"]["text"])["facts"]["fingerprint"] == line["fingerprint"]


@pytest.mark.parametrize("kind", ["mat", "sgf", "json"])
@pytest.mark.parametrize("is_import_first", [False, True])
def test_an_old_copy_and_a_fresh_import_are_one_match(kind, is_import_first):
    match = replace(random_match(Settings(length=1), 3), players=("Ann", "Bob"))
    line = match_line(json.dumps(as_save_1(match)), fingerprint=fingerprint(match))
    file = write_match(match, kind).text
    if is_import_first:
        page = upgraded([line], Driver().drop_file(file).host.profile)
    else:
        page = upgraded([line]).drop_file(file)
    assert len(page.saves) == 1


def test_a_galaxy_money_game_becomes_one_and_is_reviewed_anew(kernel):  # noqa: F811
    (line,) = (line for line in lines_of(SECOND) if "Gil" in line.get("match", {}).get("text", ""))
    assert json.loads(line["match"]["text"])["record"]["length"] == 16
    page = upgraded([line])
    session = sessions(page)["Gil"]
    assert (session.match.settings.length, session.match.settings.jacoby) == (0, True)
    assert texts(page, "review") == texts(page, "scores") == {}
    assert values(page, QUEUE.name) == {ONLY: {session.id: "complete"}}

    page = upgraded([], page.host.profile, kernel).go("library").wait(5)
    found, moments = reviewed_moments(page, session)
    assert found == moments > 0
    assert Key(session.id, "scores") in texts(page)
    assert len(page.drop_file(text_of("galaxy-money.mat")).saves) == 1


def test_a_kept_position_keeps_its_anki_id(kernel):  # noqa: F811
    (line,) = (each for each in everything() if "Crossover" in json.dumps(each))
    page = upgraded([line], kernel=kernel).go("collection=Races").press("Anki")
    *_headers, card = csv.reader(page.host.downloads[0][1].splitlines(True), delimiter="\t")
    assert card[0] == line["document"]["key"]
